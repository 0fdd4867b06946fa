package main

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"modernc.org/sqlite"
)

// A bareStore makes durable transactions from this process, with no HTTP and no rule. Like an action,
// each updates two rows and inserts two, of an action's sizes, and on SQLite writes to six B-trees.
type bareStore struct {
	db            *sql.DB
	statements    [4]*sql.Stmt
	begin, commit *sql.Stmt // on SQLite only
	writer        sync.Mutex
	tableSize     int
	counts        []int64 // of each client's transactions
	text          string
}

var bareTexts = [4]string{
	`UPDATE counters SET n = n + 1 WHERE id = $1`, `UPDATE states SET state = $2 WHERE id = $1`,
	`INSERT INTO entries VALUES ($1, $2)`, `INSERT INTO readers VALUES ($1, '*')`,
}

func openBare(s servedStore, clients, tableSize int) (*bareStore, error) {
	address, err := s.empty()
	if err != nil {
		return nil, err
	}
	driver, connections := "pgx", clients
	if !strings.Contains(address, "://") {
		driver, connections = "sqlite", 1
		_, _ = sqlite.Fdatasync(true) // as the server does, where the system has it
		address += "?_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(ON)"
	}
	b := &bareStore{tableSize: tableSize, counts: make([]int64, clients), text: strings.Repeat("x", 450)}
	if b.db, err = sql.Open(driver, address); err != nil {
		return nil, err
	}
	b.db.SetMaxOpenConns(connections)
	b.db.SetMaxIdleConns(connections)
	_, err = b.db.Exec(`CREATE TABLE counters (id INTEGER PRIMARY KEY, n BIGINT); CREATE TABLE states (id INTEGER PRIMARY KEY, state TEXT);
		CREATE TABLE entries (id BIGINT PRIMARY KEY, body TEXT); CREATE TABLE readers (id BIGINT PRIMARY KEY, who TEXT)`)
	for i := range clients {
		_, counterErr := b.db.Exec(`INSERT INTO counters VALUES ($1, 0)`, i)
		_, stateErr := b.db.Exec(`INSERT INTO states VALUES ($1, '')`, i)
		err = errors.Join(err, counterErr, stateErr)
	}
	prepare := func(text string) *sql.Stmt {
		prepared, failure := b.db.Prepare(text)
		err = errors.Join(err, failure)
		return prepared
	}
	for i, text := range bareTexts {
		b.statements[i] = prepare(text)
	}
	if driver == "sqlite" {
		b.begin, b.commit = prepare("BEGIN IMMEDIATE"), prepare("COMMIT")
	}
	return b, err
}

// next gives the arguments of each statement.
func (b *bareStore) next(client int) [4][]any {
	b.counts[client]++
	id := int64(client/b.tableSize)<<40 | b.counts[client]<<8 | int64(client)
	return [4][]any{{client / b.tableSize}, {client, b.text[:300] + strconv.FormatInt(id, 10)}, {id, b.text}, {id}}
}

// transact is an ordinary transaction of prepared statements.
func (b *bareStore) transact(client int) error {
	tx, err := b.db.Begin()
	if err != nil {
		return err
	}
	for i, args := range b.next(client) {
		if _, err := tx.Stmt(b.statements[i]).Exec(args...); err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	return tx.Commit()
}

// transactTuned takes the server's short cuts: no sql.Tx, and on PostgreSQL one round trip.
func (b *bareStore) transactTuned(client int) error {
	if b.begin == nil {
		return b.sendBatch(client)
	}
	b.writer.Lock()
	defer b.writer.Unlock()
	_, err := b.begin.Exec()
	for i, args := range b.next(client) {
		_, failure := b.statements[i].Exec(args...)
		err = errors.Join(err, failure)
	}
	_, failure := b.commit.Exec()
	return errors.Join(err, failure)
}

func (b *bareStore) sendBatch(client int) error {
	ctx := context.Background()
	conn, err := b.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	var batch pgx.Batch
	for i, args := range b.next(client) {
		batch.Queue(bareTexts[i], args...)
	}
	return conn.Raw(func(driver any) error { return driver.(*stdlib.Conn).Conn().SendBatch(ctx, &batch).Close() })
}
