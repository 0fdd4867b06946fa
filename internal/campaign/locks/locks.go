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
	named := l.join(name)
	select {
	case named.turn <- struct{}{}:
		return l.unlocker(name, named), nil
	case <-ctx.Done():
		l.leave(name, named)
		return nil, ctx.Err()
	}
}

// TryLock takes a lock only if nobody holds it.
func (l *Set) TryLock(name string) (unlock func(), ok bool) {
	named := l.join(name)
	select {
	case named.turn <- struct{}{}:
		return l.unlocker(name, named), true
	default:
		l.leave(name, named)
		return nil, false
	}
}

func (l *Set) unlocker(name string, named *namedLock) func() {
	return func() {
		<-named.turn
		l.leave(name, named)
	}
}

func (l *Set) join(name string) *namedLock {
	l.mu.Lock()
	defer l.mu.Unlock()
	named := l.held[name]
	if named == nil {
		if l.held == nil {
			l.held = map[string]*namedLock{}
		}
		named = &namedLock{turn: make(chan struct{}, 1)}
		l.held[name] = named
	}
	named.users++
	return named
}

func (l *Set) leave(name string, named *namedLock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	named.users--
	if named.users == 0 {
		delete(l.held, name)
	}
}
