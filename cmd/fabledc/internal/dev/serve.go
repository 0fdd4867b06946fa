// Package dev serves a project from source, on a throw-away campaign that outlives rebuilds.
//
// A table keeps each write that the author makes as a move: it observes the campaign.Move that the
// server asks for, with its dice, ids and time. Each new bundle gets a new stage, which is a campaign in
// memory with the same ids, and the moves are made again on it through the campaign's Go API.
// A move's origin says how to ask it once names have changed.
package dev

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"sync"
	"time"

	"fabled.example/fabledc/cmd/fabledc/internal/watch"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
)

// Options say how to build, and whom to tell. Child and Tell must be set.
type Options struct {
	// With names the folders of the projects that the child builds this one with.
	With []string
	// Child prepares a process that serves a [Builder]. A build may hang or crash, and that process is then replaced.
	Child func() *exec.Cmd
	// Tell hears each piece of news, one at a time: a sentence, and any diagnostics behind it.
	Tell func(string, diag.List)
}

// Serve runs the project in dir on a loopback listener, and follows each save, until the context ends.
func Serve(ctx context.Context, dir string, listener net.Listener, options Options) error {
	if err := CheckAddress(listener.Addr().String()); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	changes, err := watch.Changes(ctx, dir, nil, options.With...)
	if err != nil {
		return err
	}
	var telling sync.Mutex
	t, err := openTable(ctx, dir, func(news string, diags diag.List) {
		telling.Lock()
		defer telling.Unlock()
		options.Tell(news, diags)
	})
	if err != nil {
		return err
	}
	defer t.close()
	t.with = options.With
	host := &http.Server{Handler: t, ReadHeaderTimeout: time.Minute}
	defer host.Close()

	// Visitors wait for the first build, so that none meets a table with no rulebook and no reason.
	failed := make(chan error, 1)
	admit := sync.OnceFunc(func() {
		go func() {
			failed <- host.Serve(listener)
			stop()
		}()
	})
	hear := func(m message) {
		t.hear(ctx, m)
		admit()
	}
	err = watch.Loop[message]{
		Child: options.Child, Started: func([]string) {}, Hear: hear,
		Ended: func(crash error) {
			if crash != nil {
				hear(message{Failure: fmt.Sprintf("its process ended early (%v); the terminal has what it said", crash)})
			}
		},
	}.Run(ctx, changes)
	select {
	case err = <-failed:
	default:
	}
	return err
}

// hear takes one message of a build, for the terminal and the page.
func (t *table) hear(ctx context.Context, m message) {
	switch {
	case m.Failure != "":
		t.crashed("The build failed: " + m.Failure + ".")
	case len(m.Typed) > 0:
		t.tell("Types: "+prose.Count(len(m.Typed), "warning")+".", m.Typed)
		t.feed.update(func(s *status) { s.Build = listOf(m.Diagnostics) })
	case m.Tested:
		t.tell(fmt.Sprintf("Scenarios: %d passed, %d failed.", m.Passed, m.Failed), m.Diagnostics)
		t.feed.update(func(s *status) { s.Tests = &tests{m.Passed, m.Failed, listOf(m.Diagnostics)} })
	default:
		news := "Built."
		if m.Bundle == nil {
			news = prose.Count(m.Diagnostics.Count(diag.Error), "error") + ". Save a fix, and the page follows."
		}
		t.tell(time.Now().Format(time.TimeOnly)+" "+news, m.Diagnostics)
		if err := t.load(ctx, m.Bundle, m.Diagnostics); err != nil && ctx.Err() == nil {
			t.crashed(fmt.Sprintf("The build failed: %v.", err))
		}
	}
}
