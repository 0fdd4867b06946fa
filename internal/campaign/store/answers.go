package store

import "context"

// An Answer is a row of answers: what became of one Idempotency-Key.
type Answer struct {
	ID      string
	Request string // a hash, or "" for a key that was cancelled before any request used it
	Sealed  []byte
}

// GetAnswer finds a key's answer by its id.
func GetAnswer(ctx context.Context, from Querier, id string) (a Answer, found bool, err error) {
	query := stmt(`SELECT id, request, answer FROM answers WHERE id = $1`, id)
	found, err = get(ctx, from, query, &a.ID, &a.Request, &a.Sealed)
	return a, found, err
}

// AddAnswer conflicts if the key has an answer already.
func AddAnswer(campaign string, a Answer, made int64) Statement {
	return stmt(`INSERT INTO answers (campaign, id, request, made, answer) VALUES ($1, $2, $3, $4, $5)`,
		campaign, a.ID, a.Request, made, a.Sealed)
}

// AnswersBefore lists the ids of some answers that were made before a time.
func AnswersBefore(ctx context.Context, from Querier, time int64, limit int) ([]string, error) {
	return texts(ctx, from, stmt(`SELECT id FROM answers WHERE made < $1 LIMIT $2`, time, limit))
}

// ForgetAnswer frees a key.
func ForgetAnswer(id string) Statement { return stmt(`DELETE FROM answers WHERE id = $1`, id) }
