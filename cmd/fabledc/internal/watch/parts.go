package watch

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fabled.example/fabledc/internal/source"
)

// Changes watches the sources of a project, and of those that it is built with, until ctx ends or a Batch has
// an error. Changes gather while nobody receives. ignore, which may be nil, names further paths to pass over.
func Changes(ctx context.Context, dir string, ignore func(path string) bool, with ...string) (<-chan Batch, error) {
	project, err := source.OpenProject(dir, with...)
	if err != nil {
		return nil, err
	}
	all := []*source.Project{project}
	for _, other := range project.With {
		if !slices.ContainsFunc(all, func(p *source.Project) bool { return p.Dir == other.Dir }) {
			all = append(all, other)
		}
	}
	batches := make(chan Batch)
	for _, p := range all {
		inner := foldersInside(p, all)
		skip := func(name string) bool {
			isInner := slices.ContainsFunc(inner, func(folder string) bool { return strings.HasPrefix(name+"/", folder) })
			return isInner || p == project && ignore != nil && ignore(name)
		}
		if err := start(ctx, p, skip, batches); err != nil {
			return nil, err
		}
	}
	return batches, nil
}

// foldersInside lists the projects that lie in one, which have watchers of their own.
func foldersInside(outer *source.Project, all []*source.Project) (folders []string) {
	for _, p := range all {
		if way, err := filepath.Rel(outer.Dir, p.Dir); err == nil && p != outer && filepath.IsLocal(way) {
			folders = append(folders, filepath.ToSlash(way)+"/")
		}
	}
	return folders
}

// shown gives the changed paths as diagnostics have them, in order.
func (w *watcher) shown() []string {
	var paths []string
	for name := range w.changed {
		if w.project.Root != nil {
			name = path.Join(w.project.Root.Shown, name)
		}
		paths = append(paths, name)
	}
	slices.Sort(paths)
	return paths
}

// withinPackage gives a path from the root of the required rulebook that it lies in, if it lies in one.
func withinPackage(name string) string {
	for {
		inside, isPackage := strings.CutPrefix(name, source.PackagesFolder+"/")
		_, rest, deeper := strings.Cut(inside, "/")
		if !isPackage || !deeper {
			return name
		}
		name = rest
	}
}
