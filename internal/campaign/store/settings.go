package store

import "context"

// A Setting names one text that belongs to the whole store.
type Setting string

// The settings.
const (
	ID            Setting = "id"       // random, and made with the store
	OperatorToken Setting = "operator" // a hash
)

// Get returns "" for a setting that has no value.
func (s Setting) Get(ctx context.Context, from Querier) (value string, err error) {
	_, err = get(ctx, from, stmt(`SELECT value FROM settings WHERE name = $1`, string(s)), &value)
	return value, err
}

// Add gives the setting a value, and conflicts if it has one.
func (s Setting) Add(value string) Statement {
	return stmt(`INSERT INTO settings (name, value) VALUES ($1, $2)`, string(s), value)
}

// Set gives the setting a value, in place of any that it has.
func (s Setting) Set(value string) Statement {
	return stmt(`INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2`,
		string(s), value)
}

// Remove leaves the setting with no value.
func (s Setting) Remove() Statement { return stmt(`DELETE FROM settings WHERE name = $1`, string(s)) }
