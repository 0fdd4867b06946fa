package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	poolSize       = 16
	connectTimeout = 10 * time.Second
	commitTimeout  = time.Minute
	migrationWait  = 300                   // seconds, for another server that is migrating
	announcePause  = 10 * time.Millisecond // between rounds of NOTIFY, so that a busy server sends few
	listenPause    = 500 * time.Millisecond
)

type postgresEngine struct {
	db      *sql.DB
	self    string // marks this server's own notifications
	stop    context.CancelFunc
	running sync.WaitGroup

	mu          sync.Mutex
	unannounced map[string]bool
	due         chan struct{}
}

func (s *Store) openPostgres(ctx context.Context, address string) error {
	if err := checkPostgres(address); err != nil {
		return err
	}
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// Its error quotes the address, and cannot always find the password in one that is malformed.
		return errors.New("PostgreSQL's address is malformed, or names a setting or a file that cannot be used")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// The database's own defaults must not weaken durability, or turn waits into failures. Every
	// query has an index, and a plan made while a table was small must not scan it once it is large.
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `SET default_transaction_isolation = 'read committed';
			SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;
			SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`)
		return err
	}))
	db.SetMaxOpenConns(poolSize)
	db.SetMaxIdleConns(poolSize)
	background, stop := context.WithCancel(context.Background())
	e := &postgresEngine{db: db, self: rand.Text(), stop: stop, unannounced: map[string]bool{}, due: make(chan struct{}, 1)}
	s.engine, s.isolation = e, sql.LevelRepeatableRead
	s.reads, s.writes = db, db
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, migrationWait))
	if err != nil {
		return err
	}
	dialect := []string{
		"BLOB", "BYTEA",
		"WITHOUT ROWID", "",
		"TEXT", `TEXT COLLATE "C"`,
		"lower(hex(randomblob(6)))", "substr(md5(random()::text), 1, 12)",
	}
	if err := s.migrate(ctx, goose.DialectPostgres, dialect, goose.WithSessionLocker(locker)); err != nil {
		return err
	}
	e.running.Go(func() { e.keepAnnouncing(background) })
	e.running.Go(func() {
		for background.Err() == nil {
			e.listen(background, config, s.changed)
			pause(background, listenPause)
		}
	})
	return nil
}

func (e *postgresEngine) query(ctx context.Context, query Statement) (*sql.Rows, error) {
	return e.db.QueryContext(ctx, query.Text, query.Args...)
}

// commit sends one batch, which PostgreSQL runs as one transaction in one round trip.
func (e *postgresEngine) commit(statements []Statement) error {
	ctx, cancel := context.WithTimeout(context.Background(), commitTimeout)
	defer cancel()
	conn, err := e.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	var batch pgx.Batch
	for _, statement := range statements {
		batch.Queue(statement.Text, statement.Args...)
	}
	return conn.Raw(func(driver any) error { return driver.(*stdlib.Conn).Conn().SendBatch(ctx, &batch).Close() })
}

func (*postgresEngine) lane(campaign string) string { return campaign }

func (*postgresEngine) isConflict(err error) bool {
	const integrityViolation = "23"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && strings.HasPrefix(failure.Code, integrityViolation)
}

// announce tells the other servers soon. A NOTIFY inside the transaction would take a
// database-wide lock until the commit was on disk. One that is lost only delays their streams.
func (e *postgresEngine) announce(campaign string) {
	e.mu.Lock()
	e.unannounced[e.self+" "+campaign] = true
	e.mu.Unlock()
	select {
	case e.due <- struct{}{}:
	default:
	}
}

func (e *postgresEngine) keepAnnouncing(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-e.due:
		}
		e.mu.Lock()
		payloads := slices.Collect(maps.Keys(e.unannounced))
		clear(e.unannounced)
		e.mu.Unlock()
		if payloads != nil {
			_ = e.commit([]Statement{
				stmt(`SELECT set_config('synchronous_commit', 'off', true)`),
				stmt(`SELECT pg_notify('fabled', payload) FROM unnest($1::text[]) payload`, payloads),
			})
		}
		pause(ctx, announcePause)
	}
}

// listen passes on the other servers' announcements, until its connection fails.
func (e *postgresEngine) listen(ctx context.Context, config *pgx.ConnConfig, changed func(string)) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "LISTEN fabled"); err != nil {
		return
	}
	changed("")
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			return
		}
		if sender, campaign, _ := strings.Cut(notification.Payload, " "); sender != e.self {
			changed(campaign)
		}
	}
}

func (e *postgresEngine) close() {
	e.stop()
	e.running.Wait()
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
