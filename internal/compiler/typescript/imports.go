package typescript

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// resolve links an import: a relative one within the file's own part, and any other in a part that it requires.
func (p *Program) resolve(f *File, from *Import, lookup Lookup) {
	written := norm.NFC.String(strings.ReplaceAll(from.Specifier, `\`, "/"))
	relative := written == "." || written == ".." || strings.HasPrefix(written, "./") || strings.HasPrefix(written, "../")
	own := cmp.Or(f.Source.Root, &source.Root{})
	root, dir, rest := own, path.Dir(f.Source.Local()), written
	if !relative {
		var id string
		id, rest, _ = strings.Cut(written, "/")
		root, dir = own.Requires[id], "."
	}
	if root != nil {
		candidates := candidatePaths(dir, rest)
		// In a build of several parts, such a path would mean whatever happens to lie beside this one.
		if f.Source.Root != nil && strings.HasPrefix(candidates[0], "../") {
			f.Refused = true
			f.diags.Errorf(source.CodeOutside, f.place(from.at), "The path %s leaves the project.", from.Specifier).
				Advise(otherPartAdvice).Near = p.nearImport(f, written)
			return
		}
		if p.link(f, from, root, candidates, lookup) {
			return
		}
	}
	f.Refused = true
	d := f.diags.Errorf(codeImport, f.place(from.at), "There is no rule file %q to import.", from.Specifier)
	d.Near = p.nearImport(f, written)
	switch {
	case root == nil && f.Source.Root != nil:
		d.Advise(otherPartAdvice)
	case root == nil:
		d.Advise("Rules import only the project's own .ts files, by a path that starts with ./ or ../.")
	case path.Ext(written) == ".json":
		d.Advise("Rules import only .ts files; data belongs in a table or in a constant.")
	}
}

const otherPartAdvice = `Import another rulebook's file by its id and its path there, as in "keeper/rules/harm", ` +
	`and list that id under "requires" in the manifest.`

// link reports whether one of the candidates is there, be it only to be refused.
func (p *Program) link(f *File, from *Import, root *source.Root, candidates []string, lookup Lookup) bool {
	for _, name := range candidates {
		if known := p.byPath[root.Bundled+name]; known != nil {
			from.Target = known
			return true
		}
	}
	for _, name := range candidates {
		src, refusal := lookup(root.Shown+name, f.place(from.at))
		if refusal != nil {
			f.Refused, f.diags = true, append(f.diags, refusal)
			return true
		}
		if src == nil {
			continue
		}
		if p.byPath[src.Bundled()] == nil {
			read := readFile(src)
			p.Files, p.byPath[src.Bundled()] = append(p.Files, read), read
		}
		from.Target = p.byPath[src.Bundled()]
		return true
	}
	return false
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
	required := map[*source.Root]string{}
	if f.Source.Root != nil {
		for id, root := range f.Source.Root.Requires {
			required[root] = id
		}
	}
	stem := func(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
	dir := path.Dir(f.Source.Local())
	byStem, folder := map[string]*source.File{}, path.Join(dir, path.Dir(written))
	for _, other := range p.Files {
		name := other.Source.Local()
		reachable := other.Source.Root == f.Source.Root || required[other.Source.Root] != ""
		if other != f && reachable && (byStem[stem(name)] == nil || path.Dir(name) == folder) {
			byStem[stem(name)] = other.Source
		}
	}
	found := byStem[stem(written)]
	if found == nil {
		found = byStem[diag.Nearest(stem(written), slices.Collect(maps.Keys(byStem)))]
	}
	if found == nil {
		return ""
	}
	near := strings.TrimSuffix(found.Local(), ".ts")
	if id := required[found.Root]; id != "" {
		return id + "/" + near
	}
	up := ""
	for ; dir != "." && !strings.HasPrefix(near, dir+"/"); dir = path.Dir(dir) {
		up += "../"
	}
	return cmp.Or(up, "./") + strings.TrimPrefix(near, dir+"/")
}

// UsedImports lists, in order, the functions and constants that the file imports and names in its code.
func (f *File) UsedImports() (names []string) {
	for name, s := range f.symbols {
		if !s.named {
			continue
		}
		origin, typeOnly := s.origin()
		if origin == nil || typeOnly || origin.ambient || origin.isType() || origin.link != nil {
			continue
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}
