package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	setUpTries = 20
	setUpPause = 10 * time.Millisecond // times the tries so far
)

// sqliteEngine has one connection that writes, and a pool that reads beside it.
type sqliteEngine struct {
	reader, writer *preparer
}

func (s *Store) openSQLite(ctx context.Context, path string) (err error) {
	// fdatasync is as durable as fsync, and does not write the file's timestamps. Not every system has it.
	_, _ = sqlite.Fdatasync(true)
	source := Memory
	if path != Memory {
		// Made here so that only its owner may read it. SQLite gives its journals the same mode.
		file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if err == nil {
			err = file.Close()
		}
		if err != nil && !errors.Is(err, os.ErrExist) {
			return err
		}
		s.file, source = path, sqliteSource(path)
	}
	if s.writes, err = sql.Open("sqlite", source); err != nil {
		return err
	}
	s.writes.SetMaxOpenConns(1)
	s.reads = s.writes
	if path != Memory {
		if s.reads, err = sql.Open("sqlite", source+"&_pragma=query_only(ON)"); err != nil {
			return errors.Join(err, s.writes.Close())
		}
		readers := min(2*runtime.GOMAXPROCS(0), poolSize)
		s.reads.SetMaxOpenConns(readers)
		s.reads.SetMaxIdleConns(readers)
	}
	s.engine = &sqliteEngine{&preparer{db: s.reads}, &preparer{db: s.writes}}
	// When several processes set up one file at once, SQLite fails all but one. The others then find the work done.
	for try := 1; ; try++ {
		err := s.migrate(ctx, goose.DialectSQLite3, nil)
		code := resultCode(err)
		raced := code == sqlite3.SQLITE_BUSY || code == sqlite3.SQLITE_ERROR || code == sqlite3.SQLITE_CONSTRAINT
		if !raced || try == setUpTries {
			return err
		}
		pause(ctx, time.Duration(try)*setUpPause)
	}
}

func sqliteSource(path string) string {
	return "file:" + (&url.URL{Path: filepath.ToSlash(filepath.Clean(path))}).EscapedPath() +
		"?_txlock=immediate&_pragma=busy_timeout(30000)" +
		"&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(ON)"
}

// resultCode is SQLite's primary code for an error, or 0 for one that is not SQLite's.
func resultCode(err error) int {
	const primaryBits = 0xff
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & primaryBits
	}
	return 0
}

func (e *sqliteEngine) query(ctx context.Context, query Statement) (*sql.Rows, error) {
	prepared, err := e.reader.prepare(query.Text)
	if err != nil {
		return nil, err
	}
	// Reads are short, and watching a context would cost each of them two goroutines.
	return prepared.QueryContext(context.WithoutCancel(ctx), query.Args...)
}

func (e *sqliteEngine) commit(statements []Statement) (err error) {
	// Preparing needs the one connection, so it comes before the transaction takes that.
	prepared := make([]*sql.Stmt, len(statements))
	for i, statement := range statements {
		if prepared[i], err = e.writer.prepare(statement.Text); err != nil {
			return err
		}
	}
	return transact(context.Background(), e.writer.db, nil, func(t Tx) error {
		for i, statement := range statements {
			if _, err := t.tx.Stmt(prepared[i]).Exec(statement.Args...); err != nil {
				return err
			}
		}
		return nil
	})
}

func (*sqliteEngine) close() {}

func (*sqliteEngine) lane(string) string { return "" }

func (*sqliteEngine) isConflict(err error) bool {
	return resultCode(err) == sqlite3.SQLITE_CONSTRAINT
}

func (*sqliteEngine) announce(string) {}

// A preparer keeps a prepared statement for each text, until its database is closed.
type preparer struct {
	db   *sql.DB
	kept sync.Map
}

func (p *preparer) prepare(text string) (*sql.Stmt, error) {
	if kept, ok := p.kept.Load(text); ok {
		return kept.(*sql.Stmt), nil
	}
	prepared, err := p.db.Prepare(text)
	if err == nil {
		p.kept.Store(text, prepared)
	}
	return prepared, err
}
