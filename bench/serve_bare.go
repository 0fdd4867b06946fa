package main

import (
	"database/sql"
	"errors"
	"strconv"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib"
	"modernc.org/sqlite"
)

// A bareStore does the least that an action could: one durable transaction of prepared statements
// that updates two rows and inserts two, of an action's sizes, from this process and with no HTTP.
type bareStore struct {
	db         *sql.DB
	statements [4]*sql.Stmt
	tableSize  int
	counts     []int64 // of each client's transactions
	text       string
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
	for i, text := range []string{
		`UPDATE counters SET n = n + 1 WHERE id = $1`, `UPDATE states SET state = $2 WHERE id = $1`,
		`INSERT INTO entries VALUES ($1, $2)`, `INSERT INTO readers VALUES ($1, '*')`,
	} {
		if err == nil {
			b.statements[i], err = b.db.Prepare(text)
		}
	}
	return b, err
}

func (b *bareStore) transact(client int) error {
	b.counts[client]++
	id := int64(client/b.tableSize)<<40 | b.counts[client]<<8 | int64(client)
	tx, err := b.db.Begin()
	if err != nil {
		return err
	}
	state := b.text[:300] + strconv.FormatInt(id, 10)
	for i, args := range [][]any{{client / b.tableSize}, {client, state}, {id, b.text}, {id}} {
		if _, err := tx.Stmt(b.statements[i]).Exec(args...); err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	return tx.Commit()
}
