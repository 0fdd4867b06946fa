// Package dev serves a project from source, on a throw-away campaign that outlives rebuilds.
//
// Every write that the author makes is noted as a move. A new bundle gets a new campaign in
// memory, with the same ids, on which the moves are made again with the dice that they had.
package dev

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"sync"

	"fabled.example/fabledc/diag"
)

// A Table is the http.Handler of one project. It is safe for concurrent use.
type Table struct {
	dir  string
	tell func(string, diag.List)
	mux  http.ServeMux
	feed feed

	playing sync.Mutex // held for a move, a replay or a save; guards moves, made and broken
	moves   []*move
	made    int  // the moves from here on are held back, as the first of them fails
	broken  bool // the sources have errors, so the stage is of an earlier build

	swap  sync.RWMutex
	stage *stage // set under both locks, and read under either
}

// Open makes a table for the project in dir, with no rulebook until Load.
// tell hears what goes wrong in play: a sentence, and any diagnostics behind it.
func Open(ctx context.Context, dir string, tell func(string, diag.List)) (*Table, error) {
	first, err := openStage(ctx, nil)
	if err != nil {
		return nil, err
	}
	t := &Table{dir: dir, tell: tell, stage: first}
	t.route()
	return t, nil
}

// Load takes a build's result. With errors there is no bundle, and play stays on the last good one.
func (t *Table) Load(ctx context.Context, bundle []byte, diags diag.List) error {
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
		t.describePlay(s)
	})
	return nil
}

// Tested takes what came of the scenarios of the last build.
func (t *Table) Tested(passed, failed int, diags diag.List) {
	t.feed.update(func(s *status) { s.Tests = &tests{passed, failed, listOf(diags)} })
}

// Crashed says why a build came to no end.
func (t *Table) Crashed(why error) {
	t.playing.Lock()
	defer t.playing.Unlock()
	t.broken = true
	t.feed.update(func(s *status) { s.Build, s.Tests, s.Broken, s.Crash = list{}, nil, true, why.Error() })
}

// Close ends the campaign and its streams.
func (t *Table) Close() {
	t.playing.Lock()
	defer t.playing.Unlock()
	t.stage.close()
}

// restage makes the moves on a new campaign, and only then lets requests reach it.
func (t *Table) restage(ctx context.Context, bundle []byte) error {
	next, err := openStage(ctx, bundle)
	if err != nil {
		return fmt.Errorf("the campaign cannot be started: %w", err)
	}
	last := t.stage
	next.number, t.made = last.number+1, 0
	t.advance(ctx, next)
	t.swap.Lock()
	t.stage = next
	t.swap.Unlock()
	go last.close()
	return nil
}

// enter returns the stage, which stays open until leave.
func (t *Table) enter() (s *stage, leave func()) {
	t.swap.RLock()
	defer t.swap.RUnlock()
	t.stage.visitors.Add(1)
	return t.stage, t.stage.visitors.Done
}
