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
	w.changed, w.due = map[string]bool{}, nil // the files that were there are no changes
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

	changed     map[string]bool  // since the last batch
	first, last time.Time        // of those changes
	due         <-chan time.Time // when they may be a whole batch; nil while there are none, and once they are
}

func (w *watcher) run(ctx context.Context, batches chan<- Batch) (err error) {
	var batch Batch
	for err == nil {
		var ready chan<- Batch // nil until the batch is whole
		if len(w.changed) > 0 && w.due == nil {
			ready = batches
		}
		select {
		case <-ctx.Done():
			return nil
		case ready <- batch:
			clear(w.changed)
		case <-w.due:
			rest := slowDebounce - time.Since(w.last)
			if rest > 0 && time.Since(w.first) < longestWait && w.mayBeMidSave() {
				w.due = time.After(rest)
			} else {
				w.due, batch = nil, Batch{Paths: w.shown()}
			}
		case event := <-w.events.Events:
			err = w.note(event)
		case err = <-w.events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				w.change(".")
				err = w.add(".")
			}
		}
	}
	return err
}

// change adds a path to the next batch, and puts that off unless it has waited too long.
func (w *watcher) change(name string) {
	w.last = time.Now()
	if len(w.changed) == 0 {
		w.first = w.last
	}
	w.changed[name] = true
	if w.due == nil || w.last.Sub(w.first) < longestWait {
		w.due = time.After(debounce)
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

func (w *watcher) note(event fsnotify.Event) error {
	name, err := filepath.Rel(w.project.Dir, event.Name)
	name = filepath.ToSlash(name)
	if err != nil || isIgnored(name) {
		return err
	}
	if w.folders[name] && event.Has(fsnotify.Remove|fsnotify.Rename) {
		if name == "." {
			return errors.New("the project's folder was moved or removed")
		}
		w.drop(name)
	}
	if info, err := os.Lstat(event.Name); err != nil || !info.IsDir() {
		w.noteFile(name, err == nil && !info.Mode().IsRegular())
	} else if !w.folders[name] {
		return w.add(name)
	}
	return nil
}

func (w *watcher) noteFile(name string, mayBeFolder bool) {
	if isSource(name, mayBeFolder) && !w.ignore(name) {
		w.change(name)
	}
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
		w.change(top)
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
