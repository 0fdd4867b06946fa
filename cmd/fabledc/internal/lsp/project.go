package lsp

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"fabled.example/fabledc/cmd/fabledc/internal/watch"
	"fabled.example/fabledc/cmd/fabledc/internal/worker"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// typingPause is how long a large project must rest before the whole of it is checked.
const typingPause = 400 * time.Millisecond

// A project is a rulebook of which the editor has opened a file. The server's lock guards it.
type project struct {
	*server
	dir      string
	knownDir string // as the editor names it, perhaps through a link
	with     []string

	outline  *compiler.Outline // of the last whole check that found no error, if the project is large
	changed  map[string]bool   // since the last look at a part
	outdated chan struct{}     // closed and replaced at each change
	settled  chan struct{}     // the value of outdated when a whole check was last shown

	nearDue, wholeDue chan struct{}
	pause             *time.Timer

	checks, tests map[string]diag.List // by path
}

// startProject checks a project from now on. opened is one of its files, as the editor names it.
func (s *server) startProject(dir, opened string) *project {
	p := &project{
		server: s, dir: dir, knownDir: dir, with: s.With, changed: map[string]bool{}, outdated: make(chan struct{}),
		nearDue: make(chan struct{}, 1), wholeDue: make(chan struct{}, 1),
		checks: map[string]diag.List{}, tests: map[string]diag.List{},
	}
	if known, ok := source.ProjectAbove(filepath.Dir(opened)); ok && realPath(known) == dir {
		p.knownDir = known
	}
	if slices.Contains(s.With, dir) && s.Home != "" {
		p.with = append(slices.Clone(s.With), realPath(s.Home))
	}
	p.pause = time.AfterFunc(typingPause, func() { signal(p.wholeDue) })
	s.busy.Go(func() { p.whenDue(p.nearDue, p.checkNear) })
	s.busy.Go(func() { p.whenDue(p.wholeDue, p.checkWhole) })
	s.busy.Go(p.watchDisk)
	return p
}

func signal(due chan struct{}) {
	select {
	case due <- struct{}{}:
	default:
	}
}

func (p *project) whenDue(due chan struct{}, check func()) {
	for {
		select {
		case <-due:
			check()
		case <-p.ctx.Done():
			return
		}
	}
}

// watchDisk follows the files that the editor does not have open.
func (p *project) watchDisk() {
	batches, err := watch.Changes(p.ctx, p.dir, nil, p.with...)
	for err == nil {
		select {
		case <-p.ctx.Done():
			return
		case batch := <-batches:
			p.mu.Lock()
			for _, name := range batch.Paths {
				if p.documents[p.abs(name)] == nil {
					p.edited(p.abs(name))
				}
			}
			p.mu.Unlock()
			err = batch.Err
		}
	}
	p.tell(severityWarning, "Changes outside the editor will show only after an edit: "+err.Error()+".")
}

// abs gives the real path of a file that diagnostics name.
func (p *project) abs(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(p.dir, name)
}

// shown gives the path that diagnostics have for a file.
func (p *project) shown(abs string) string {
	if name, err := filepath.Rel(p.dir, abs); err == nil {
		abs = name
	}
	return norm.NFC.String(filepath.ToSlash(abs))
}

func (p *project) uri(name string) string {
	if doc := p.documents[p.abs(name)]; doc != nil {
		return doc.uri
	} else if filepath.IsLocal(name) {
		return uriOf(filepath.Join(p.knownDir, name))
	}
	return uriOf(p.abs(name))
}

// edited starts the checks that follow a change to a file, if the project may read it.
func (p *project) edited(abs string) {
	holds := func(dir string) bool {
		return strings.HasPrefix(abs+string(filepath.Separator), dir+string(filepath.Separator))
	}
	if !holds(p.dir) && !slices.ContainsFunc(p.with, holds) {
		return
	}
	close(p.outdated)
	p.outdated = make(chan struct{})
	p.pause.Stop()
	if p.outline == nil {
		signal(p.wholeDue)
		return
	}
	p.changed[p.shown(abs)] = true
	signal(p.nearDue)
}

func (p *project) job() job { return job{Dir: p.dir, With: p.with, Unsaved: p.unsaved()} }

// checkNear shows a first look at the part around the latest changes, and has the whole check follow.
func (p *project) checkNear() {
	p.mu.Lock()
	j, outline, outdated, settledBefore := p.job(), p.outline, p.outdated, p.settled
	changed := slices.Collect(maps.Keys(p.changed))
	clear(p.changed)
	p.mu.Unlock()
	if len(changed) == 0 {
		return
	}

	var covered []string
	j.Only, covered = outline.Around(changed)
	covered = append(covered, changed...)
	misleads := j.Only == nil
	if !misleads {
		err := p.near.Do(p.ctx, j, outdated, func(r reply) {
			p.mu.Lock()
			defer p.mu.Unlock()
			misleads = misleads || outline.Misleads(r.Diagnostics)
			if !misleads && p.settled == settledBefore {
				p.show(r, covered)
			}
		})
		misleads = misleads || err != nil
	}
	if misleads {
		signal(p.wholeDue)
	} else {
		p.pause.Reset(typingPause)
	}
}

func (p *project) checkWhole() {
	p.mu.Lock()
	j, outdated := p.job(), p.outdated
	p.mu.Unlock()

	hear := func(r reply) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if r.Sound {
			p.outline = r.Outline
		}
		if outdated == p.outdated {
			p.settled = outdated
			p.show(r, nil)
		}
	}
	err := p.whole.Do(p.ctx, j, outdated, hear)
	if err != nil && !errors.Is(err, worker.ErrOutdated) && p.ctx.Err() == nil {
		var failed diag.List
		failed.Errorf("", diag.Place{Path: source.ManifestPath}, "The project could not be checked: %v.", cause(err)).
			Advise("The next edit starts another check.")
		hear(reply{Diagnostics: failed})
	}
}
