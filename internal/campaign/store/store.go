// Package store holds all the SQL of campaigns, and runs it on SQLite or PostgreSQL.
//
// Each table has a file. A read is a function of a [Querier], and a write is a function that gives
// a [Statement] for [Store.Commit]. A write that depends on what was read is phrased to break a
// constraint if that has changed, so nothing is locked while rules run: see [ErrConflict].
//
// Statements number their parameters $1, $2 and so on. Columns are TEXT, BIGINT or BLOB.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
)

// Memory is the address of an SQLite store that lasts until it is closed.
const Memory = ":memory:"

// ErrConflict says that a transaction broke a constraint, and that none of it was written.
// Writers use constraints to find that what they read is out of date.
var ErrConflict = errors.New("the store was changed by another writer")

// A Querier reads from the store, or from a transaction.
type Querier interface {
	// Each scans every row into the same targets, and then calls visit, which must not use the store.
	Each(ctx context.Context, query Statement, targets []any, visit func() error) error
}

// A Statement is SQL with its arguments.
type Statement struct {
	Text string
	Args []any
}

// stmt makes a Statement. The text must not vary with the data, as it is prepared once and kept.
func stmt(text string, args ...any) Statement { return Statement{text, args} }

// A Batch gathers the statements of one commit.
type Batch []Statement

// Add puts statements at the end.
func (b *Batch) Add(statements ...Statement) { *b = append(*b, statements...) }

// get scans a query's only row, and reports whether there was one.
func get(ctx context.Context, from Querier, query Statement, targets ...any) (found bool, err error) {
	err = from.Each(ctx, query, targets, func() error {
		found = true
		return nil
	})
	return found, err
}

// list scans each row of a query into targets, which are parts of row, and collects the rows.
func list[T any](ctx context.Context, from Querier, query Statement, row *T, targets ...any) (rows []T, err error) {
	err = from.Each(ctx, query, targets, func() error {
		rows = append(rows, *row)
		return nil
	})
	return rows, err
}

// texts reads a query's only column.
func texts(ctx context.Context, from Querier, query Statement) ([]string, error) {
	var text string
	return list(ctx, from, query, &text, &text)
}

// An engine is what differs between the databases.
type engine interface {
	query(ctx context.Context, query Statement) (*sql.Rows, error)
	// commit runs the statements as one durable transaction.
	commit(statements []Statement) error
	// lane names the queue that a campaign's commits wait in.
	lane(campaign string) string
	isConflict(err error) bool
	announce(campaign string)
	close()
}

// A Store is an open database at the latest schema. It is safe for concurrent use.
type Store struct {
	engine
	file          string // "" unless it is an SQLite file
	reads, writes *sql.DB
	isolation     sql.IsolationLevel // at which a transaction sees one state throughout
	changed       func(campaign string)

	mu    sync.Mutex
	lanes map[string][]*pending

	failing atomic.Bool // the last commit failed, and not by a conflict
	probing sync.Mutex
}

// Open opens an SQLite file, a PostgreSQL address or Memory, and migrates it. changed is called
// after a commit to a campaign by this server or another, and with "" when any may have been missed.
func Open(ctx context.Context, address string, changed func(campaign string)) (*Store, error) {
	s := &Store{changed: changed, lanes: map[string][]*pending{}}
	open := s.openSQLite
	if !IsFile(address) {
		open = s.openPostgres
	}
	if err := open(ctx, address); err != nil {
		if s.engine != nil {
			s.Close()
		}
		return nil, fmt.Errorf("cannot open the store: %w", err)
	}
	return s, nil
}

// Close releases the store's connections.
func (s *Store) Close() error {
	s.close()
	return errors.Join(s.reads.Close(), s.writes.Close())
}

// Each implements Querier.
func (s *Store) Each(ctx context.Context, query Statement, targets []any, visit func() error) error {
	rows, err := s.query(ctx, query)
	if err != nil {
		return err
	}
	return scan(rows, targets, visit)
}

func scan(rows *sql.Rows, targets []any, visit func() error) error {
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}
