// Package watch runs a project's build again each time that one of its files is saved.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"

	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/skin"
)

const (
	// One save is several events, which come closer together than this.
	debounce = time.Millisecond
	// A file that is gone or empty may be in the middle of a save, and so waits longer.
	slowDebounce = 50 * time.Millisecond
	// Many files at once are a checkout or a formatter at work, and wait longer too.
	manyFiles = 4
	// Changes that never pause are still reported this often.
	longestWait = time.Second
)

// A Batch is the changes of one save, or of one burst of them.
type Batch struct {
	Paths []string // sorted, from the project's root; "." stands for anything
	Err   error    // why watching has ended
}

// start watches one project, and sends its changes.
func start(ctx context.Context, project *source.Project, ignore func(path string) bool, batches chan<- Batch) error {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return unwatchable(err)
	}
	w := &watcher{project: project, events: events, ignore: ignore, folders: map[string]bool{}, changed: map[string]bool{}}
	if err := w.add("."); err != nil {
		return errors.Join(err, events.Close())
	}
	clear(w.changed)
	go func() {
		defer events.Close()
		if err := w.run(ctx, batches); err != nil {
			select {
			case batches <- Batch{Err: err}:
			case <-ctx.Done():
			}
		}
	}()
	return nil
}

func unwatchable(err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EMFILE) {
		return fmt.Errorf("the system allows no more files to be watched (%w). "+
			"Close other programs that watch files, or raise the limit", err)
	}
	return fmt.Errorf("the project cannot be watched: %w", err)
}

// A watcher watches folders and never files, since an atomic save puts a new file in the old one's place.
type watcher struct {
	project *source.Project
	events  *fsnotify.Watcher
	ignore  func(string) bool
	folders map[string]bool // being watched
	changed map[string]bool // since the last batch
}

func (w *watcher) run(ctx context.Context, batches chan<- Batch) error {
	var first, last time.Time // of the changes that are gathered
	var due <-chan time.Time
	var ready chan<- Batch // nil until the batch is whole
	var batch Batch
	for {
		var err error
		noted := false
		select {
		case <-ctx.Done():
			return nil
		case ready <- batch:
			ready, first = nil, time.Time{}
			clear(w.changed)
		case <-due:
			if rest := slowDebounce - time.Since(last); rest > 0 && time.Since(first) < longestWait && w.mayBeMidSave() {
				due = time.After(rest)
			} else {
				batch = Batch{Paths: w.shown()}
				due, ready = nil, batches
			}
		case event := <-w.events.Events:
			noted, err = w.note(event)
		case err = <-w.events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				w.changed["."] = true
				noted, err = true, w.add(".")
			}
		}
		if err != nil {
			return err
		}
		if !noted {
			continue
		}
		last = time.Now()
		if first.IsZero() {
			first = last
		}
		if due == nil || last.Sub(first) < longestWait {
			due, ready = time.After(debounce), nil
		}
	}
}

func (w *watcher) mayBeMidSave() bool {
	if len(w.changed) >= manyFiles {
		return true
	}
	for name := range w.changed {
		if info, err := os.Stat(w.abs(name)); err != nil || info.Size() == 0 || info.IsDir() {
			return true
		}
	}
	return false
}

// note reports whether an event changed a source.
func (w *watcher) note(event fsnotify.Event) (bool, error) {
	name, err := filepath.Rel(w.project.Dir, event.Name)
	name = filepath.ToSlash(name)
	if err != nil || isIgnored(name) {
		return false, err
	}
	before := len(w.changed)
	if w.folders[name] && event.Has(fsnotify.Remove|fsnotify.Rename) {
		if name == "." {
			return false, errors.New("the project's folder was moved or removed")
		}
		w.drop(name)
	}
	info, err := os.Lstat(event.Name)
	if err != nil || !info.IsDir() {
		return w.noteFile(name, err == nil && !info.Mode().IsRegular()) || len(w.changed) > before, nil
	}
	if !w.folders[name] {
		if err := w.add(name); err != nil {
			return false, err
		}
	}
	return len(w.changed) > before, nil
}

func (w *watcher) noteFile(name string, mayBeFolder bool) bool {
	if !isSource(name, mayBeFolder) || w.ignore(name) {
		return false
	}
	w.changed[name] = true
	return true
}

// add watches a folder and those below it. Files that came before their watch did are changes.
func (w *watcher) add(top string) error {
	return fs.WalkDir(os.DirFS(w.project.Dir), top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // it has gone again or cannot be read, and the build says so if that matters
		case isIgnored(name) && entry.IsDir():
			return fs.SkipDir
		case isIgnored(name):
		case !entry.IsDir():
			w.noteFile(name, !entry.Type().IsRegular())
		default:
			w.folders[name] = true
			w.noteFile(name, true) // that golden/ exists is itself a change
			err := w.events.Add(w.abs(name))
			if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
				return unwatchable(err)
			}
		}
		return nil
	})
}

// drop forgets a folder that has gone, and those that were below it.
func (w *watcher) drop(top string) {
	for name := range w.folders {
		if name == top || strings.HasPrefix(name, top+"/") {
			_ = w.events.Remove(w.abs(name)) // the system may have done it
			delete(w.folders, name)
		}
	}
	if !w.ignore(top) {
		w.changed[top] = true
	}
}

// isIgnored reports editors' leftovers, and what is not the author's work.
func isIgnored(name string) bool {
	base := path.Base(name)
	return name != "." && source.IsLitter(base) || base == "node_modules" || withinPackage(name) == "dist"
}

// isSource reports whether a build may read a path. Rules, layouts and sheets may be named anywhere in a project.
func isSource(name string, mayBeFolder bool) bool {
	top, _, _ := strings.Cut(withinPackage(name), "/")
	switch top {
	case "manifest", "schemas", "traits", "rules", "layouts", "scenarios", "golden", "tables", "locales", "skins", "scores":
		if mayBeFolder {
			return true
		}
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".ts", ".json", ".csv", ".tsv", ".xlsx", ".xlsm":
		return true
	case ".txt":
		return top == "golden" || top == "tables"
	}
	return top == "skins" && skin.FormatOf(name).MediaType != ""
}

func (w *watcher) abs(name string) string {
	return filepath.Join(w.project.Dir, filepath.FromSlash(name))
}
