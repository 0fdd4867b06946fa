// Package typescript reads the top level of rule files: their imports, their
// exports and the types in their signatures. It skips function bodies, and
// refuses beforehand what would make esbuild or goja hang.
package typescript

import (
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/source"
)

// A Lookup fetches a file that the import at a place may mean. The path is
// clean, ends in .ts and starts with ../ if it leaves the project. The answer
// is the file, the reason why it may not be read, or neither if there is none.
type Lookup func(path string, at diag.Place) (*source.File, *diag.Diagnostic)

// A Program is a project's rule files, linked by their imports. It does not
// change once loaded, and is safe for concurrent use.
type Program struct {
	Files  []*File // in the order of their paths in a bundle, which are the keys of byPath
	byPath map[string]*File
}

// Load reads the files and all that they import. It reports every mistake that
// it finds except those of syntax, for which see [File.Syntax].
func Load(sources []*source.File, lookup Lookup) (*Program, diag.List) {
	p := &Program{Files: make([]*File, len(sources)), byPath: make(map[string]*File, len(sources))}
	parallel.Each(len(sources), func(i int) { p.Files[i] = readFile(sources[i]) })
	for _, f := range p.Files {
		p.byPath[f.Source.Bundled()] = f
	}
	for i := 0; i < len(p.Files); i++ {
		for _, from := range p.Files[i].Imports {
			p.resolve(p.Files[i], from, lookup)
		}
	}
	slices.SortFunc(p.Files, func(a, b *File) int { return strings.Compare(a.Source.Bundled(), b.Source.Bundled()) })
	var diags diag.List
	for _, f := range p.Files {
		f.checkLinks()
		diags = append(diags, f.diags...)
	}
	return p, diags
}

// File returns the file that has a path in the bundle, or nil.
func (p *Program) File(path string) *File { return p.byPath[path] }

// WithImporters returns the files that match, and all that import one of them, directly or not.
func WithImporters(files []*File, matches func(*File) bool) map[*File]bool {
	importers := map[*File][]*File{}
	for _, f := range files {
		for _, from := range f.Imports {
			importers[from.Target] = append(importers[from.Target], f)
		}
	}
	found := map[*File]bool{}
	queue := slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return !matches(f) })
	for ; len(queue) > 0; queue = queue[1:] {
		if f := queue[0]; !found[f] {
			found[f] = true
			queue = append(queue, importers[f]...)
		}
	}
	return found
}
