package typescript

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A nameSet holds names by a hash of each, so two sets may seem to overlap where they do not.
type nameSet [32]uint64

func (s *nameSet) add(name string) {
	hash := uint32(2166136261)
	for i := range len(name) {
		hash = (hash ^ uint32(name[i])) * 16777619
	}
	hash ^= hash >> 16
	s[hash/64%uint32(len(s))] |= 1 << (hash % 64)
}

func (s *nameSet) addAll(other *nameSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *nameSet) overlaps(other *nameSet) bool {
	for i := range s {
		if s[i]&other[i] != 0 {
			return true
		}
	}
	return false
}

// A footprint is what decides whether files can share one top level.
type footprint struct {
	declared nameSet // values at the top level, imports included, and exports
	used     nameSet // every name in the text but those of imported values
}

// measure takes the footprint of a file whose declarations are read.
func (f *File) measure(tokens []token) {
	for name, s := range f.symbols {
		if s.value != nil || s.isEnum || s.link != nil {
			f.declared.add(name)
		}
		if s.importsValue() {
			f.bindings = append(f.bindings, name)
		}
	}
	slices.Sort(f.bindings)
	for _, name := range f.exportNames {
		f.declared.add(name)
	}
	for i := range tokens {
		if t := &tokens[i]; t.kind == tokenName && !t.property && (f.bindings == nil || !f.symbols[t.text].importsValue()) {
			f.used.add(t.text)
			f.solitary = f.solitary || strings.Contains(t.text, `\`)
		}
	}
	f.solitary = f.solitary || strings.Contains(f.Source.Text, "\u2028") || strings.Contains(f.Source.Text, "\u2029")
}

func (s *symbol) importsValue() bool { return s != nil && s.link != nil && !s.link.typeOnly }

// A Group is files that mean the same as one module as they do apart: none is
// imported, and no name at the top of one appears in another.
type Group struct {
	Files []*File
	footprint
	imported map[string]*link
	bytes    int
}

// A group stays small enough to leave work for every core, and the search for one stays short.
const (
	maxGroupFiles = 16
	maxGroupBytes = 32 << 10
	maxGroupTries = 256
)

// Alone puts each file in a group of its own.
func Alone(files []*File) []*Group {
	groups := make([]*Group, len(files))
	for i := range files {
		groups[i] = &Group{Files: files[i : i+1]}
	}
	return groups
}

// Together puts sound files in few groups, as esbuild spends more on a small module than on its text.
func Together(files []*File) []*Group {
	imported := map[*File]bool{}
	for _, f := range files {
		for _, from := range f.Imports {
			imported[from.Target] = true
		}
	}
	var apart []*File
	var groups []*Group
	open, taken := 0, map[string]int{} // the groups before these are full, or have that export
	for _, f := range files {
		if imported[f] || f.solitary || !f.HasExports() {
			apart = append(apart, f)
			continue
		}
		for open < len(groups) && len(groups[open].Files) == maxGroupFiles {
			open++
		}
		from := max(open, taken[f.exportNames[0]])
		i := slices.IndexFunc(groups[from:min(from+maxGroupTries, len(groups))], func(g *Group) bool { return g.admits(f) })
		if i < 0 {
			from, i, groups = len(groups), 0, append(groups, &Group{imported: map[string]*link{}})
		}
		groups[from+i].add(f)
		taken[f.exportNames[0]] = from + i + 1
	}
	return append(Alone(apart), groups...)
}

func (g *Group) admits(f *File) bool {
	return len(g.Files) < maxGroupFiles && g.bytes+len(f.Source.Text) <= maxGroupBytes &&
		!g.declared.overlaps(&f.used) && !f.declared.overlaps(&g.used) &&
		!slices.ContainsFunc(f.bindings, func(name string) bool {
			ours, theirs := g.imported[name], f.symbols[name].link
			return ours != nil && (ours.from.Target != theirs.from.Target || ours.name != theirs.name)
		})
}

func (g *Group) add(f *File) {
	g.Files, g.bytes = append(g.Files, f), g.bytes+len(f.Source.Text)
	g.declared.addAll(&f.declared)
	g.used.addAll(&f.used)
	for _, name := range f.bindings {
		if g.imported[name] == nil {
			g.imported[name] = f.symbols[name].link
		}
	}
}

// Text joins the files. Each starts on the second line after the end of the one
// before, and keeps its columns. Their imports move to the end, where each
// names its file by the number that it is given.
func (g *Group) Text(number func(*File) int) string {
	var text, imports strings.Builder
	text.Grow(g.bytes + 4*len(g.Files))
	for _, f := range g.Files {
		at := int32(0)
		for _, from := range f.Imports {
			text.WriteString(f.Source.Text[at:from.clause.offset] + ";")
			for _, r := range f.text(from.clause)[1:] {
				if r == '\n' {
					text.WriteByte('\n')
				} else {
					text.WriteString("  "[:utf16.RuneLen(r)])
				}
			}
			at = from.clause.offset + from.clause.length
		}
		text.WriteString(f.Source.Text[at:])
		text.WriteString("\n;\n")
		for _, name := range f.bindings {
			if l := f.symbols[name].link; g.imported[name] == l {
				clause := "{" + strconv.Quote(l.name) + " as " + name + "}"
				if l.name == "*" {
					clause = "* as " + name
				}
				imports.WriteString("import " + clause + ` from "` + strconv.Itoa(number(l.from.Target)) + "\";\n")
			}
		}
	}
	text.WriteString(imports.String())
	return text.String()
}
