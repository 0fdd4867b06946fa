package source

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// An entry is a file or a folder. Its name has composed accents, as people type them,
// while the tools of macOS store them decomposed.
type entry struct {
	name, stored string
	kind         fs.FileMode
}

type folder struct {
	entries []entry // sorted by name
	err     error
}

func (p *Project) folder(name string) folder {
	read, ok := p.folders.Load(name)
	if !ok {
		read, _ = p.folders.LoadOrStore(name, sync.OnceValue(func() folder { return p.readFolder(name) }))
	}
	return read.(func() folder)()
}

func (p *Project) readFolder(name string) folder {
	listed, err := fs.ReadDir(p.FS, p.Stored(name))
	entries := make([]entry, len(listed))
	for i, e := range listed {
		entries[i] = entry{name: norm.NFC.String(e.Name()), stored: e.Name(), kind: e.Type()}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return folder{entries, err}
}

// Stored gives a path as the file system spells it. What does not exist keeps its spelling.
func (p *Project) Stored(name string) string {
	if norm.NFD.IsNormalString(name) {
		return name
	}
	dir, base := path.Dir(name), path.Base(name)
	if e, ok := p.entry(dir, base); ok {
		base = e.stored
	}
	return path.Join(p.Stored(dir), base)
}

func (p *Project) entry(dir, name string) (entry, bool) {
	entries := p.folder(dir).entries
	i, ok := slices.BinarySearchFunc(entries, name, func(e entry, name string) int { return strings.Compare(e.name, name) })
	if !ok {
		return entry{}, false
	}
	return entries[i], true
}

func (p *Project) names(dir string) []string {
	var names []string
	for _, e := range p.folder(dir).entries {
		names = append(names, e.name)
	}
	return names
}

func (p *Project) otherCase(dir, name string) string {
	for _, other := range p.names(dir) {
		if strings.EqualFold(other, name) {
			return other
		}
	}
	return ""
}
