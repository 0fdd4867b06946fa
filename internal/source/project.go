package source

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"fabled.example/fabledc/diag"
)

// ManifestPath is the file whose presence makes a folder a project.
const ManifestPath = "manifest/project.json"

// A Project reads the files of one folder and nothing outside it. It lists each
// folder once, so open it anew to see changes. It is safe for concurrent use.
// Paths are relative to the project's root, with forward slashes.
type Project struct {
	Dir string // absolute, with no symbolic links
	// Only, for each top folder that it has, is what List gives in place of all that is there.
	Only map[string][]string

	folders sync.Map // path to func() folder
	read    atomic.Uint64
}

type folder struct {
	entries []fs.DirEntry // sorted by name
	err     error
}

// OpenProject opens a folder.
func OpenProject(dir string) (*Project, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	dir, err = filepath.EvalSymlinks(dir)
	return &Project{Dir: dir}, err
}

// Abs gives the system's name for a path.
func (p *Project) Abs(name string) string { return filepath.Join(p.Dir, filepath.FromSlash(name)) }

// Read reads a text file that List or Resolve gave. It returns nil after a diagnostic.
func (p *Project) Read(name string, limit int, diags *diag.List) *File {
	f := readText(p.Abs(name), name, limit, diags)
	if f != nil {
		p.read.Add(uint64(len(f.Text)))
	}
	return f
}

// BytesRead is the size of all the text that Read has given.
func (p *Project) BytesRead() uint64 { return p.read.Load() }

// ReadBytes is Read for a file that is not text.
func (p *Project) ReadBytes(name string, limit int, diags *diag.List) ([]byte, bool) {
	var saved bytes.Buffer
	ok := readInto(&saved, p.Abs(name), name, limit, diags)
	return saved.Bytes(), ok
}

// IsLitter reports whether a file's name is that of an editor's leftovers.
func IsLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".swp")
}

// List returns the files below a top folder whose names end in extension, in a stable order.
// exists is false when the project has no such folder.
func (p *Project) List(top, extension string, diags *diag.List) (names []string, exists bool) {
	if names, narrowed := p.Only[top]; narrowed {
		return names, len(names) > 0
	}
	entry, ok := p.entry(".", top)
	if !ok {
		if other := p.otherCase(".", top); other != "" {
			diags.Errorf(codeLetterCase, diag.Place{Path: other}, "The folder %s differs in letter case from %s.", other, top).
				Advise("Rename it to %s.", top)
		}
		return nil, false
	}
	seen := map[string]bool{}
	var walk func(name string, entry fs.DirEntry)
	walk = func(name string, entry fs.DirEntry) {
		mode, target := p.follow(name, entry, func() diag.Place { return diag.Place{Path: name} }, diags)
		if mode.IsRegular() && strings.EqualFold(path.Ext(name), extension) {
			names = append(names, name)
		}
		if !mode.IsDir() || seen[target] {
			return
		}
		seen[target] = true
		listing := p.folder(name)
		if listing.err != nil {
			unreadable(name, listing.err, diags)
		}
		for _, child := range listing.entries {
			if !IsLitter(child.Name()) {
				walk(name+"/"+child.Name(), child)
			}
		}
	}
	walk(top, entry)
	return names, true
}

// Resolve turns a path as an author wrote it into that of an existing file.
// Otherwise it says why at the place that at gives, which it calls only then.
func (p *Project) Resolve(written string, at func() diag.Place, diags *diag.List) (name string, ok bool) {
	name = path.Clean(strings.ReplaceAll(written, `\`, "/"))
	if name == ".." || strings.HasPrefix(name, "../") || path.IsAbs(name) || len(name) > 1 && name[1] == ':' {
		diags.Errorf(CodeOutside, at(), "The path %s leaves the project.", written).
			Advise("Move the file into the project, and write its path from the project's root.")
		return "", false
	}
	dir, mode, actual := ".", fs.ModeDir, ""
	for part := range strings.SplitSeq(name, "/") {
		entry, found := p.entry(dir, part)
		if !found {
			entry, found = p.entry(dir, p.otherCase(dir, part))
		}
		if !found {
			missing := diags.Errorf(CodeMissingFile, at(), "There is no file %s.", name).
				Advise("Paths start at the project's root, the folder that holds manifest/.")
			if near := diag.Nearest(part, p.names(dir)); near != "" {
				missing.Near, missing.Hint = path.Join(dir, near)+name[min(len(name), len(path.Join(dir, part))):], ""
			}
			return "", false
		}
		actual = path.Join(dir, entry.Name())
		before := len(*diags)
		if mode, _ = p.follow(actual, entry, at, diags); len(*diags) > before {
			return "", false
		}
		dir = actual
	}
	switch {
	case !mode.IsRegular():
		diags.Errorf(CodeMissingFile, at(), "%s is not a file.", name).Advise("Write the path of one file.")
	case actual != name:
		diags.Errorf(codeLetterCase, at(), "The path %s differs in letter case from the file %s.", name, actual).
			Advise("Write %s: on Linux, which servers and CI run, letter case matters.", actual)
	default:
		return name, true
	}
	return "", false
}

// follow gives the kind and real path of an entry. A link that leads nowhere or
// out of the project is reported, and is neither a file nor a folder.
func (p *Project) follow(name string, entry fs.DirEntry, at func() diag.Place, diags *diag.List) (fs.FileMode, string) {
	if entry.Type().IsRegular() || entry.IsDir() {
		return entry.Type(), name
	}
	target, err := filepath.EvalSymlinks(p.Abs(name))
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(target)
	}
	if err != nil {
		unreadable(name, err, diags)
		return fs.ModeIrregular, ""
	}
	inside, err := filepath.Rel(p.Dir, target)
	if err != nil || !filepath.IsLocal(inside) {
		diags.Errorf(CodeOutside, at(), "The link %s leaves the project.", name).
			Advise("Put a copy of the file in the project in place of the link.")
		return fs.ModeIrregular, ""
	}
	return info.Mode().Type(), filepath.ToSlash(inside)
}

func (p *Project) folder(name string) folder {
	read, ok := p.folders.Load(name)
	if !ok {
		read, _ = p.folders.LoadOrStore(name, sync.OnceValue(func() folder {
			entries, err := os.ReadDir(p.Abs(name))
			return folder{entries, err}
		}))
	}
	return read.(func() folder)()
}

func (p *Project) entry(dir, name string) (fs.DirEntry, bool) {
	entries := p.folder(dir).entries
	i, ok := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
	if !ok {
		return nil, false
	}
	return entries[i], true
}

func (p *Project) names(dir string) []string {
	var names []string
	for _, entry := range p.folder(dir).entries {
		names = append(names, entry.Name())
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
