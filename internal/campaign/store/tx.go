package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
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

// Exec runs a statement.
func (t Tx) Exec(ctx context.Context, statement Statement) error {
	_, err := t.tx.ExecContext(ctx, statement.Text, statement.Args...)
	return err
}

// A Column is one of a table's. Its Type is TEXT, BIGINT or BLOB.
type Column struct{ Name, Type string }

// Columns describes a table, whose name must be trusted.
func (t Tx) Columns(ctx context.Context, table string) ([]Column, error) {
	rows, err := t.tx.QueryContext(ctx, "SELECT * FROM "+table+" LIMIT 0")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	columns := make([]Column, len(types))
	for i, c := range types {
		columns[i] = Column{c.Name(), strings.NewReplacer("INT8", "BIGINT", "BYTEA", "BLOB").Replace(c.DatabaseTypeName())}
	}
	return columns, err
}

// Insert adds rows to a table. The names, and the clause that ends the statement, must be trusted.
func (t Tx) Insert(ctx context.Context, table string, columns []string, rows [][]any, clause string) error {
	var args []any
	tuples := make([]string, len(rows))
	for i, row := range rows {
		marks := make([]string, len(row))
		for j, value := range row {
			args = append(args, value)
			marks[j] = fmt.Sprint("$", len(args))
		}
		tuples[i] = "(" + strings.Join(marks, ",") + ")"
	}
	text := fmt.Sprintf("INSERT INTO %s (%s) VALUES %s %s", table, strings.Join(columns, ","), strings.Join(tuples, ","), clause)
	_, err := t.tx.ExecContext(ctx, text, args...)
	return err
}
