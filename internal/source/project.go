package source

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"fabled.example/fabledc/diag"
)

// ManifestPath is the file whose presence makes a folder a project.
const ManifestPath = "manifest/project.json"

// A Project reads the files of one file system and nothing outside it. It lists each
// folder once, so open it anew to see changes. It is safe for concurrent use.
// Paths are relative to the project's root, with forward slashes and composed accents.
// Where a build has several parts, those that it gives and reads start with the part's [Root].
type Project struct {
	FS fs.FS
	// Dir is where the project lies on the disk, if it does: absolute, with no symbolic links.
	// Only within it are links followed.
	Dir string
	// Only, for each top folder that it has, is what List gives in place of all that is there.
	Only map[string][]string
	// With are the projects that were named to be built with this one.
	With []*Project
	// Root is nil for a project that stands alone.
	Root *Root

	family  *family
	folders sync.Map // path to func() folder
}

// OpenProject opens a folder of the disk, and those of the projects to build it with.
func OpenProject(dir string, with ...string) (*Project, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	p := &Project{FS: disk(dir), Dir: dir}
	for _, dir := range with {
		other, err := p.beside(dir)
		if err != nil {
			return nil, err
		}
		p.With = append(p.With, other)
	}
	return p, nil
}

// IsProject reports whether a folder of the disk has a manifest.
func IsProject(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ManifestPath))
	return err == nil
}

// ProjectAbove finds the nearest project that holds an absolute path.
func ProjectAbove(dir string) (root string, ok bool) {
	for !IsProject(dir) {
		if dir == filepath.Dir(dir) {
			return "", false
		}
		dir = filepath.Dir(dir)
	}
	return dir, true
}

// ProjectOf takes any file system as a project. One that is a Project already keeps its place on the disk.
func ProjectOf(files fs.FS) *Project {
	if p, ok := files.(*Project); ok {
		return p
	}
	return &Project{FS: files}
}

// Open makes a Project an fs.FS.
func (p *Project) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return p.FS.Open(p.Stored(name))
}

// Abs gives the system's name for a path.
func (p *Project) Abs(name string) string {
	part, local := p.Owner(name)
	return part.onDisk(local)
}

func (p *Project) onDisk(local string) string {
	return filepath.Join(p.Dir, filepath.FromSlash(p.Stored(local)))
}

// Read reads a text file that List or Resolve gave. It returns nil after a diagnostic.
func (p *Project) Read(name string, limit int, diags *diag.List) *File {
	part, local := p.Owner(name)
	f := readText(part.FS, part.Stored(local), name, limit, diags)
	if f != nil {
		f.Root = part.Root
	}
	return f
}

// Excerpted reads the rule file that a diagnostic names, to show its line. It is nil if that cannot be done.
func (p *Project) Excerpted(written string) *File {
	var unwanted diag.List
	part, local := p.Owner(written)
	name, ok := part.Resolve(local, func() diag.Place { return diag.Place{} }, &unwanted)
	if !ok {
		return nil
	}
	return p.Read(name, MaxRuleBytes, &unwanted)
}

// ReadBytes is Read for a file that is not text.
func (p *Project) ReadBytes(name string, limit int, diags *diag.List) ([]byte, bool) {
	var saved bytes.Buffer
	part, local := p.Owner(name)
	ok := readInto(&saved, part.FS, part.Stored(local), name, limit, diags)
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
	first, ok := p.entry(".", top)
	if !ok {
		if other := p.otherCase(".", top); other != "" {
			diags.Errorf(codeLetterCase, diag.Place{Path: p.shown(other)}, "The folder %s differs in letter case from %s.", other, top).
				Advise("Rename it to %s.", top)
		}
		return nil, false
	}
	seen := map[string]bool{}
	var walk func(name string, e entry)
	walk = func(name string, e entry) {
		mode, target := p.follow(name, e, func() diag.Place { return diag.Place{Path: p.shown(name)} }, diags)
		if mode.IsRegular() && strings.EqualFold(path.Ext(name), extension) {
			names = append(names, p.shown(name))
		}
		if !mode.IsDir() || seen[target] {
			return
		}
		seen[target] = true
		listing := p.folder(name)
		if listing.err != nil {
			unreadable(p.shown(name), listing.err, diags)
		}
		for _, child := range listing.entries {
			if !IsLitter(child.name) {
				walk(name+"/"+child.name, child)
			}
		}
	}
	walk(top, first)
	return names, true
}

// Resolve turns a path as an author wrote it into that of an existing file.
// Otherwise it says why at the place that at gives, which it calls only then.
func (p *Project) Resolve(written string, at func() diag.Place, diags *diag.List) (name string, ok bool) {
	name = path.Clean(norm.NFC.String(strings.ReplaceAll(written, `\`, "/")))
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
		actual = path.Join(dir, entry.name)
		before := len(*diags)
		mode, _ = p.follow(actual, entry, at, diags)
		if len(*diags) > before {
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
		return p.shown(name), true
	}
	return "", false
}

// follow gives the kind and real path of an entry. A link that leads nowhere or
// out of the project is reported, and is neither a file nor a folder.
func (p *Project) follow(name string, e entry, at func() diag.Place, diags *diag.List) (fs.FileMode, string) {
	if e.kind.IsRegular() || e.kind.IsDir() {
		return e.kind, name
	}
	if p.Dir != "" {
		kind, target, err := followLink(p.Dir, p.onDisk(name))
		if err != nil {
			unreadable(p.shown(name), err, diags)
			return fs.ModeIrregular, ""
		}
		if target != "" {
			return kind, norm.NFC.String(target)
		}
	}
	diags.Errorf(CodeOutside, at(), "The link %s leaves the project.", name).
		Advise("Put a copy of the file in the project in place of the link.")
	return fs.ModeIrregular, ""
}
