// Package typescript reads the top level of rule files: their imports, their
// exports and the types in their signatures. It skips function bodies, and
// refuses beforehand what would make esbuild or goja hang.
package typescript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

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
	Files  []*File // by path
	byPath map[string]*File
}

// Load reads the files and all that they import. It reports every mistake that
// it finds except those of syntax, for which see [File.Syntax].
func Load(sources []*source.File, lookup Lookup) (*Program, diag.List) {
	p := &Program{Files: readFiles(sources), byPath: make(map[string]*File, len(sources))}
	for _, f := range p.Files {
		p.byPath[f.Source.Path] = f
	}
	for i := 0; i < len(p.Files); i++ {
		for _, from := range p.Files[i].Imports {
			p.resolve(p.Files[i], from, lookup)
		}
	}
	slices.SortFunc(p.Files, func(a, b *File) int { return strings.Compare(a.Source.Path, b.Source.Path) })
	var diags diag.List
	for _, f := range p.Files {
		f.checkLinks()
		diags = append(diags, f.diags...)
	}
	return p, diags
}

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

// batch is how many files share one lexer's memory and one turn on a core.
const batch = 64

func readFiles(sources []*source.File) []*File {
	files := make([]*File, len(sources))
	parallel.Each((len(files)+batch-1)/batch, func(n int) {
		var l lexer
		for i := n * batch; i < min((n+1)*batch, len(files)); i++ {
			files[i] = readFile(sources[i], &l)
		}
	})
	return files
}

func (p *Program) resolve(f *File, from *Import, lookup Lookup) {
	dir := path.Dir(f.Source.Path)
	written := norm.NFC.String(strings.ReplaceAll(from.Specifier, `\`, "/"))
	relative := written == "." || written == ".." || strings.HasPrefix(written, "./") || strings.HasPrefix(written, "../")
	if relative {
		candidates := candidatePaths(dir, written)
		for _, name := range candidates {
			if known := p.byPath[name]; known != nil {
				from.Target = known
				return
			}
		}
		for _, name := range candidates {
			src, refusal := lookup(name, f.place(from.at))
			if refusal != nil {
				f.Refused, f.diags = true, append(f.diags, refusal)
				return
			}
			if src != nil {
				from.Target = readFile(src, &lexer{})
				p.Files, p.byPath[name] = append(p.Files, from.Target), from.Target
				return
			}
		}
	}
	f.Refused = true
	d := f.diags.Errorf(codeImport, f.place(from.at), "There is no rule file %q to import.", from.Specifier)
	d.Near = p.nearImport(f, written)
	if !relative {
		d.Advise("Rules import only the project's own .ts files, by a path that starts with ./ or ../.")
	} else if path.Ext(written) == ".json" {
		d.Advise("Rules import only .ts files; data belongs in a table or in a constant.")
	}
}

func candidatePaths(dir, written string) []string {
	name := path.Join(dir, written)
	switch {
	case strings.HasSuffix(written, "/") || path.Base(written) == "." || path.Base(written) == "..":
		return []string{path.Join(name, "index.ts")}
	case path.Ext(name) == ".ts" || path.Ext(name) == ".js":
		return []string{name[:len(name)-len(".ts")] + ".ts"}
	}
	return []string{name + ".ts", name + ".d.ts", name + "/index.ts"}
}

// nearImport finds the file whose name is most like the written one, and spells the way to it from f.
func (p *Program) nearImport(f *File, written string) string {
	stem := func(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
	byStem, folder := map[string]string{}, path.Join(path.Dir(f.Source.Path), path.Dir(written))
	for _, other := range p.Files {
		if name := other.Source.Path; other != f && (byStem[stem(name)] == "" || path.Dir(name) == folder) {
			byStem[stem(name)] = name
		}
	}
	near := byStem[stem(written)]
	if near == "" {
		near = byStem[diag.Nearest(stem(written), slices.Collect(maps.Keys(byStem)))]
	}
	if near == "" {
		return ""
	}
	up, dir := "", path.Dir(f.Source.Path)
	for ; dir != "." && !strings.HasPrefix(near, dir+"/"); dir = path.Dir(dir) {
		up += "../"
	}
	if up == "" {
		up = "./"
	}
	return up + strings.TrimSuffix(strings.TrimPrefix(near, dir+"/"), ".ts")
}
