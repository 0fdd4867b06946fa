package campaign

import (
	"context"
	"sync"
)

// locks are this process's, by name. They save wasted work; the store's constraints keep data right.
type locks struct {
	mu   sync.Mutex
	held map[string]*namedLock
}

type namedLock struct {
	turn  chan struct{}
	users int
}

// lock waits its turn, or until the context ends.
func (l *locks) lock(ctx context.Context, name string) (unlock func(), err error) {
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
		if named.users--; named.users == 0 {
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
