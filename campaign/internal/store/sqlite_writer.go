package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"slices"
)

// An sqliteWriter commits on the driver's own connection, since an sql.Tx starts
// a goroutine and parses its BEGIN and COMMIT each time. Only the holder of db's one connection uses it.
type sqliteWriter struct {
	db       *sql.DB
	conn     driver.Conn
	prepared map[string]driver.Stmt // on conn
	args     []driver.NamedValue    // room for a statement's, kept between them
}

func (w *sqliteWriter) hold(work func() error) error {
	conn, err := w.db.Conn(context.Background())
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error {
		if raw != w.conn {
			w.forget()
			w.conn = raw.(driver.Conn)
		}
		return work()
	})
}

func (w *sqliteWriter) commit(statements []Statement) error {
	return w.hold(func() error {
		err := w.exec(SQL("BEGIN IMMEDIATE"))
		for i := 0; i < len(statements) && err == nil; i++ {
			err = w.exec(statements[i])
		}
		if err == nil {
			err = w.exec(SQL("COMMIT"))
		}
		if err != nil {
			_ = w.exec(SQL("ROLLBACK")) // which fails where SQLite has rolled back by itself
		}
		return err
	})
}

func (w *sqliteWriter) exec(statement Statement) (err error) {
	prepared := w.prepared[statement.Text]
	if prepared == nil {
		if prepared, err = w.conn.Prepare(statement.Text); err != nil {
			return err
		}
		w.prepared[statement.Text] = prepared
	}
	w.args = slices.Grow(w.args, len(statement.Args))
	args := w.args[:len(statement.Args)]
	defer clear(args) // which may hold a whole upload
	for i, arg := range statement.Args {
		args[i].Ordinal = i + 1
		if args[i].Value, err = driver.DefaultParameterConverter.ConvertValue(arg); err != nil {
			return err
		}
	}
	_, err = prepared.(driver.StmtExecContext).ExecContext(context.Background(), args)
	return err
}

func (w *sqliteWriter) forget() {
	for _, prepared := range w.prepared {
		_ = prepared.Close() // which only repeats its last error
	}
	w.prepared = map[string]driver.Stmt{}
}

// close lets the connection close, which it does not while it has statements.
func (w *sqliteWriter) close() {
	_ = w.hold(func() error {
		w.forget()
		return nil
	})
}
