package store

import "strings"

// A Window picks the first rows between two numbers, or with Newest the last, which then come last first.
type Window struct {
	After, Before int64 // both left out
	Limit         int
	Newest        bool
}

// Query puts the bounds in $1 and $2, the limit in $3, and the direction in {order}.
func (w Window) Query(text string, args ...any) Statement {
	return SQL(strings.ReplaceAll(text, "{order}", order(w.Newest)), append([]any{w.After, w.Before, w.Limit}, args...)...)
}

func order(newest bool) string {
	if newest {
		return "DESC"
	}
	return "ASC"
}
