package typescript

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A Group is files that esbuild can compile as one module without changing their meaning:
// none is imported, and no top-level name of one appears in another.
//
// Many files export the same name, such as construct. Where that is safe, all but the first
// rename it to an alias such as constru$1, whose equal length keeps the source map's columns.
type Group struct {
	Files  []*File
	Joined bool // its module is [Group.Text]; otherwise it is one file, as written
	footprint
	imported map[string]*link
	aliases  map[*symbol]string
	bytes    int
}

// A group stays small enough to leave work for every core, and the search for one stays short.
const (
	maxGroupFiles = 128
	maxGroupBytes = 32 << 10
	fullBytes     = maxGroupBytes * 7 / 8 // few files would still fit
	maxGroupTries = 256
)

// aliasMark is in every alias, and in no name of a file that joins a group.
// The sandbox goes by it to keep aliases out of its hints.
const aliasMark = '$'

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
	aliases := map[*symbol]string{}
	firstFree := map[string]int{} // for each export, the first group after all that have it
	open := 0                     // the groups before it are full
	for _, f := range files {
		if imported[f] || f.standalone || !f.HasExports() {
			apart = append(apart, f)
			continue
		}
		for open < len(groups) && groups[open].isFull() {
			open++
		}
		fp, kept := f.assignAliases(firstFree, aliases)
		from := open
		for _, name := range kept {
			from = max(from, firstFree[name])
		}
		i := slices.IndexFunc(groups[from:min(from+maxGroupTries, len(groups))], func(g *Group) bool { return g.admits(f, &fp) })
		if i < 0 {
			from, i = len(groups), 0
			groups = append(groups, &Group{Joined: true, imported: map[string]*link{}, aliases: aliases})
		}
		groups[from+i].add(f, &fp)
		for _, name := range kept {
			firstFree[name] = from + i + 1
		}
	}
	return append(Alone(apart), groups...)
}

// assignAliases renames each export that clashes with an earlier file's, if it is long enough for an alias.
// It returns the file's footprint as it then is, and the exports that keep their names.
func (f *File) assignAliases(taken map[string]int, aliases map[*symbol]string) (fp footprint, kept []string) {
	fp = f.footprint
	for _, name := range f.exportNames {
		if s := f.symbols[name]; s.canAlias(name) {
			end := string(aliasMark) + strconv.FormatInt(int64(len(aliases)), 36)
			if taken[name] > 0 && len(end) <= len(name) && utf8.RuneCountInString(name) == len(name) {
				aliases[s] = name[:len(name)-len(end)] + end
				continue
			}
			fp.declare(name)
		}
		kept = append(kept, name)
	}
	return fp, kept
}

func (g *Group) isFull() bool { return len(g.Files) == maxGroupFiles || g.bytes > fullBytes }

func (g *Group) admits(f *File, fp *footprint) bool {
	return !g.isFull() && g.bytes+len(f.Source.Text) <= maxGroupBytes &&
		!g.declared.overlaps(&fp.used) && !fp.declared.overlaps(&g.used) &&
		!slices.ContainsFunc(f.bindings, func(name string) bool {
			ours, theirs := g.imported[name], f.symbols[name].link
			return ours != nil && (ours.from.Target != theirs.from.Target || ours.name != theirs.name)
		})
}

func (g *Group) add(f *File, fp *footprint) {
	g.Files, g.bytes = append(g.Files, f), g.bytes+len(f.Source.Text)
	g.declared.addAll(&fp.declared)
	g.used.addAll(&fp.used)
	for _, name := range f.bindings {
		if g.imported[name] == nil {
			g.imported[name] = f.symbols[name].link
		}
	}
}

// Name is what the group's module calls an export of one of its files.
func (g *Group) Name(e Export) string { return cmp.Or(g.aliases[e.Owner.symbols[e.Name]], e.Name) }

// Text joins the files. Each starts on the second line after the end of the one
// before, and keeps its columns. Their imports move to the end, where each
// names its file by the number that it is given.
func (g *Group) Text(number func(*File) int) string {
	var text, imports strings.Builder
	text.Grow(g.bytes + 4*len(g.Files))
	for _, f := range g.Files {
		at := int32(0)
		for _, e := range g.edits(f) {
			text.WriteString(f.Source.Text[at:e.offset])
			text.WriteString(e.text)
			at = e.offset + e.length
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

// An edit replaces a stretch of a file with text of as many lines and columns.
type edit struct {
	span
	text string
}

// edits blank a file's imports and put in its aliases, in the order of its text.
func (g *Group) edits(f *File) (edits []edit) {
	for _, from := range f.Imports {
		blank := []byte(";")
		for _, r := range f.text(from.clause)[1:] {
			if r == '\n' {
				blank = append(blank, '\n')
			} else {
				blank = append(blank, "  "[:utf16.RuneLen(r)]...)
			}
		}
		edits = append(edits, edit{from.clause, string(blank)})
	}
	for _, name := range f.exportNames {
		if s := f.symbols[name]; g.aliases[s] != "" {
			edits = append(edits, edit{s.at, g.aliases[s]})
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.offset, b.offset) })
	return edits
}
