package store

import (
	"context"
	"database/sql"
)

// A Tx is a long transaction, for work on a whole campaign.
type Tx struct{ tx *sql.Tx }

// Snapshot calls read with one unchanging state of the store. It holds up no writer.
func (s *Store) Snapshot(ctx context.Context, read func(Tx) error) error {
	return transact(ctx, s.reads, &sql.TxOptions{Isolation: s.isolation, ReadOnly: true}, read)
}

// Transact commits what write does, unless it fails. On SQLite it holds up every other writer.
func (s *Store) Transact(ctx context.Context, write func(Tx) error) error {
	return s.classify(transact(ctx, s.writes, nil, write))
}

func transact(ctx context.Context, db *sql.DB, options *sql.TxOptions, work func(Tx) error) error {
	tx, err := db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := work(Tx{tx}); err != nil {
		return err
	}
	return tx.Commit()
}

// Each implements Querier.
func (t Tx) Each(ctx context.Context, query Statement, targets []any, visit func() error) error {
	rows, err := t.tx.QueryContext(ctx, query.Text, query.Args...)
	if err != nil {
		return err
	}
	return scan(rows, targets, visit)
}

// Exec runs statements, until one fails.
func (t Tx) Exec(ctx context.Context, statements ...Statement) error {
	for _, statement := range statements {
		if _, err := t.tx.ExecContext(ctx, statement.Text, statement.Args...); err != nil {
			return err
		}
	}
	return nil
}
