package dev

import (
	"bytes"
	"context"
	"net/http"
	"sync"

	"fabled.example/fabledc/diag"
)

// A table is the http.Handler of one project. It is safe for concurrent use.
type table struct {
	dir  string
	with []string
	tell func(string, diag.List)
	feed feed

	reads, writes http.ServeMux

	playing sync.Mutex // held for a move, a replay or a save; guards moves, made and broken
	moves   []*move
	made    int  // the moves from here on are held back, as the first of them fails
	broken  bool // the sources have errors, so the stage is of an earlier build

	swap  sync.RWMutex
	stage *stage // set under both locks, and read under either
}

// openTable makes a table for the project in dir, with no rulebook until load.
// tell is as in Options.
func openTable(ctx context.Context, dir string, tell func(string, diag.List)) (*table, error) {
	first, err := openStage(ctx, nil)
	if err != nil {
		return nil, err
	}
	t := &table{dir: dir, tell: tell, stage: first}
	t.route()
	return t, nil
}

// load takes a build's result. With errors there is no bundle, and play stays on the last good one.
func (t *table) load(ctx context.Context, bundle []byte, diags diag.List) error {
	t.playing.Lock()
	defer t.playing.Unlock()
	t.broken = bundle == nil
	changed := !t.broken && !bytes.Equal(bundle, t.stage.bundle)
	if changed {
		if err := t.restage(ctx, bundle); err != nil {
			return err
		}
	}
	t.feed.update(func(s *status) {
		s.Build, s.Broken, s.Crash = listOf(diags), t.broken, ""
		if t.broken {
			s.Tests = nil
		} else if changed {
			s.Fault = nil
		}
	})
	return nil
}

// crashed says why a build came to no end.
func (t *table) crashed(why string) {
	t.playing.Lock()
	defer t.playing.Unlock()
	t.broken = true
	t.tell(why+" The next save starts another.", nil)
	t.feed.update(func(s *status) {
		s.Build, s.Tests = list{}, nil
		s.Broken, s.Crash = true, why
	})
}

// close ends the campaign and its streams.
func (t *table) close() {
	t.playing.Lock()
	defer t.playing.Unlock()
	t.stage.close()
}

// switchTo lets requests reach a new stage, and ends the last one's streams once the status tells of it.
func (t *table) switchTo(next *stage) {
	last := t.stage
	next.number = last.number + 1
	t.swap.Lock()
	t.stage = next
	t.swap.Unlock()
	t.feed.update(t.describePlay)
	go last.close()
}

// visit returns the stage, which stays open until leave.
func (t *table) visit() (s *stage, leave func()) {
	t.swap.RLock()
	defer t.swap.RUnlock()
	t.stage.visitors.Add(1)
	return t.stage, t.stage.visitors.Done
}
