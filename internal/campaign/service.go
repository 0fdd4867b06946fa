// Package campaign runs campaigns on a durable ledger, and decides who may do and see what.
//
// A write works out its effect with no lock held in the store, and commits it in one
// transaction whose constraints fail if what it read has changed. It is then tried again.
// That is what lets any number of servers share one database.
package campaign

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign/locks"
	"fabled.example/fabledc/internal/campaign/lru"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/runtime"
)

// Memory is the address of a store that lasts until it is closed.
const Memory = store.Memory

// Options say how to run campaigns. Only Store must be set.
type Options struct {
	// Store is an SQLite file, a PostgreSQL address (a postgres:// URL, or "host=… dbname=…") or Memory.
	Store string
	// Bundle is the rulebook of new campaigns. Without one they have no elements.
	Bundle []byte
	// OperatorToken, if set, is accepted in place of the one in the store.
	OperatorToken string
	// Trial loads a bundle somewhere safe before this process does, and fails if that fails.
	// Loading cannot be interrupted, so a host of other people's bundles needs one.
	Trial func(ctx context.Context, bundle []byte) error
	// Backups is how many daily backups to keep beside an SQLite file; by default none are taken.
	// One is always taken before a migration of the store, or an upgrade.
	Backups int

	Log  *slog.Logger     // by default, none
	Now  func() time.Time // by default, the system's clock
	Dice dice.Source      // by default cryptographic; one campaign uses it at a time
	IDs  func() string    // by default random; each id is 16 lower-case letters and digits
}

// What a Service keeps in memory, and for how long it remembers an Idempotency-Key.
const (
	treeCacheBytes     = 16 << 20 // of stored state
	bookCacheBytes     = 256 << 20
	recordCacheBytes   = 4 << 20 // of stored entries
	rosterCacheSize    = 100_000 // members
	answerLifetime     = 30 * 24 * time.Hour
	pollInterval       = 5 * time.Second
	forgetInterval     = time.Hour
	forgetBatch        = 200
	idLength           = 16
	idAlphabet         = "abcdefghijklmnopqrstuvwxyz0123456789"
	treeCacheMinimum   = 2048 // what a tree counts for beyond its state
	recordCacheMinimum = 256  // and an entry beyond its text
)

// A Service runs the campaigns of one store. It is safe for concurrent use.
type Service struct {
	options Options
	store   *store.Store
	storeID string
	current *runtime.Rulebook // of new campaigns, or nil

	books   *lru.Cache[*runtime.Rulebook]
	trees   *lru.Cache[*tree]
	rosters *lru.Cache[*roster]
	records *lru.Cache[*record]
	locks   locks.Set
	feeds   feeds

	stop    context.CancelFunc
	running sync.WaitGroup
}

// Open opens the store, creating it and bringing its schema up to date as needed.
func Open(ctx context.Context, options Options) (s *Service, err error) {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	options.Dice = cmp.Or(options.Dice, dice.Crypto())
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.IDs == nil {
		options.IDs = func() string { return strings.ToLower(rand.Text()[:idLength]) }
	}
	s = &Service{
		options: options,
		books:   lru.New[*runtime.Rulebook](bookCacheBytes),
		trees:   lru.New[*tree](treeCacheBytes),
		rosters: lru.New[*roster](rosterCacheSize),
		records: lru.New[*record](recordCacheBytes),
		feeds:   feeds{rounds: map[string]*round{}},
	}
	if options.Bundle != nil {
		if s.current, err = s.loadBundle(ctx, options.Bundle); err != nil {
			return nil, err
		}
	}
	if s.store, err = store.Open(ctx, options.Store, s.feeds.wake); err != nil {
		return nil, err
	}
	if s.storeID, err = store.ID.Get(ctx, s.store); err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	background, stop := context.WithCancel(context.Background())
	s.stop = stop
	// Streams look now and then for commits that nobody announced.
	s.running.Go(func() { every(background, pollInterval, func() { s.feeds.wake("") }) })
	s.running.Go(func() {
		every(background, forgetInterval, func() {
			if err := s.forgetAnswers(background); err != nil && background.Err() == nil {
				s.options.Log.Error("old answers were not removed", "error", err)
			}
		})
	})
	if options.Backups > 0 {
		s.running.Go(func() { s.keepBackups(background) })
	}
	return s, nil
}

// Close closes the store. Calls that are under way should have ended.
func (s *Service) Close() error {
	s.stop()
	s.running.Wait()
	return s.store.Close()
}

// Ping fails if the store cannot be read, or if writing to it has failed and still does.
func (s *Service) Ping(ctx context.Context) error { return s.store.Check(ctx) }

// StoreID tells this store from others. It is no secret.
func (s *Service) StoreID() string { return s.storeID }

// every does a task after each interval, until the context ends.
func every(ctx context.Context, interval time.Duration, task func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
			task()
		}
	}
}

// now is the time as it is stored, in Unix milliseconds.
func (s *Service) now() int64 { return s.options.Now().UnixMilli() }

// IsID reports whether text could be an id. Nothing else from a request reaches a query as text.
func IsID(text string) bool { return len(text) == idLength && strings.Trim(text, idAlphabet) == "" }
