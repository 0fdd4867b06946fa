package source

import (
	"io/fs"
	"path/filepath"
	"strings"

	"fabled.example/fabledc/diag"
)

// PackagesFolder is where a project keeps the rulebooks that it requires, each under its id.
const PackagesFolder = "packages"

// A Root places one of several projects that are built together: a game, and its supplements. Each file of
// such a part has two names. Authors are shown its path from the project that is built, wherever that leads.
// A bundle has the one that it would have if the part lay in the game's packages folder.
type Root struct {
	Shown, Bundled string // what those two names start with: nothing, or a path that ends in a slash

	// Requires has the parts whose rules this one's may import, by id.
	Requires map[string]*Root
	// Altered says that other parts build on this one, so that its scenarios may no longer hold.
	Altered bool
	// Whole says that the build has only this part and those that it requires, as its goldens assume.
	Whole bool
}

// BundledRoot is what the paths of a supplement's files start with, in a bundle.
func BundledRoot(id string) string { return PackagesFolder + "/" + id + "/" }

// A family is the parts of one build.
type family struct {
	order              []*Project
	byShown, byBundled map[string]*Project
}

// beside opens another project, whose files are shown by their path from this one.
func (p *Project) beside(dir string) (*Project, error) {
	other, err := OpenProject(dir)
	if err != nil {
		return nil, err
	}
	way, err := filepath.Rel(p.Dir, other.Dir)
	if err != nil {
		way = other.Dir // it is on another drive
	}
	other.Root = &Root{Shown: filepath.ToSlash(way) + "/"}
	return other, nil
}

// Package opens the project in packages/<id>/. Where there is none, or after a diagnostic, it is nil.
func (p *Project) Package(id string, at func() diag.Place, diags *diag.List) *Project {
	folder := PackagesFolder + "/" + id
	var found diag.List
	if _, ok := p.Resolve(folder+"/"+ManifestPath, at, &found); !ok {
		switch found[0].Code {
		case CodeMissingFile:
		case CodeOutside:
			*diags = append(*diags, found[0].Advise("Put a copy there in place of the link, or name the folder with --with."))
		default:
			*diags = append(*diags, found...)
		}
		return nil
	}
	files, _ := fs.Sub(p.FS, p.Stored(folder)) // Resolve has found the path valid
	part := &Project{FS: files, Root: &Root{Shown: p.shown(folder + "/")}}
	if p.Dir != "" {
		part.Dir, _ = filepath.EvalSymlinks(p.onDisk(folder))
	}
	return part
}

// Join makes the projects parts of one build, in the order in which they apply.
// Each has its Root. From then on, any of them reads the files of all.
func Join(parts []*Project) {
	f := &family{order: parts, byShown: map[string]*Project{}, byBundled: map[string]*Project{}}
	for _, part := range parts {
		part.family = f
		f.byShown[part.Root.Shown], f.byBundled[part.Root.Bundled] = part, part
	}
}

// Parts lists the projects of the build, in order. A project that stands alone is its only part.
func (p *Project) Parts() []*Project {
	if p.family == nil {
		return []*Project{p}
	}
	return p.family.order
}

// ListAll is List for each part in turn.
func (p *Project) ListAll(top, extension string, diags *diag.List) (all []string) {
	for _, part := range p.Parts() {
		names, _ := part.List(top, extension, diags)
		all = append(all, names...)
	}
	return all
}

// Owner finds the part that a shown path lies in, and the path from that part's root.
func (p *Project) Owner(name string) (part *Project, local string) {
	if p.family == nil {
		return p, strings.TrimPrefix(name, p.shown(""))
	}
	return innermost(p.family.byShown, name)
}

// innermost finds the longest root that a path starts with. One of the roots is empty.
func innermost(roots map[string]*Project, name string) (part *Project, local string) {
	for end := len(name); ; {
		end = strings.LastIndexByte(name[:end], '/')
		if part := roots[name[:end+1]]; part != nil {
			return part, name[end+1:]
		}
	}
}

// Bundled turns a path that authors are shown into the one that a bundle has.
func (p *Project) Bundled(name string) string {
	if p.family == nil || name == "" {
		return name
	}
	part, local := p.Owner(name)
	return part.Root.Bundled + local
}

// Shown is the inverse of Bundled.
func (p *Project) Shown(bundled string) string {
	if p.family == nil || bundled == "" {
		return bundled
	}
	part, local := innermost(p.family.byBundled, bundled)
	return part.Root.Shown + local
}

// shown is the path by which authors know one of the project's own files.
func (p *Project) shown(local string) string {
	if p.Root == nil {
		return local
	}
	return p.Root.Shown + local
}

// Local is the file's path from the root of its part.
func (f *File) Local() string {
	if f.Root == nil {
		return f.Path
	}
	return f.Path[len(f.Root.Shown):]
}

// Bundled is the file's path in a bundle.
func (f *File) Bundled() string {
	if f.Root == nil {
		return f.Path
	}
	return f.Root.Bundled + f.Local()
}
