// Package locks holds mutexes by name, which are taken in the order asked for and can be given up waiting for.
package locks

import (
	"context"
	"sync"
)

// A Set is ready to use as its zero value. Its locks hold within one process, so they can
// only save wasted work: it is the store's constraints that keep data right.
type Set struct {
	mu   sync.Mutex
	held map[string]*namedLock
}

type namedLock struct {
	turn  chan struct{}
	users int
}

// Lock waits its turn, or until the context ends.
func (l *Set) Lock(ctx context.Context, name string) (unlock func(), err error) {
	l.mu.Lock()
	named := l.held[name]
	if named == nil {
		if l.held == nil {
			l.held = map[string]*namedLock{}
		}
		named = &namedLock{turn: make(chan struct{}, 1)}
		l.held[name] = named
	}
	named.users++
	l.mu.Unlock()
	leave := func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		named.users--
		if named.users == 0 {
			delete(l.held, name)
		}
	}
	select {
	case named.turn <- struct{}{}:
		return func() {
			<-named.turn
			leave()
		}, nil
	case <-ctx.Done():
		leave()
		return nil, ctx.Err()
	}
}
