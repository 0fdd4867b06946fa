package source

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
)

// Overlay has the project, and those that it is built with, read texts in place of files. Each text is under
// the system's name for its file, which need not exist. Nothing of the project may have been read.
func (p *Project) Overlay(texts map[string]string) {
	o := overlay{FS: p.FS, texts: fstest.MapFS{}}
	for name, text := range texts {
		if local, err := filepath.Rel(p.Dir, name); err == nil && filepath.IsLocal(local) {
			marked := byteOrderMark + strings.TrimPrefix(text, byteOrderMark)
			o.texts[filepath.ToSlash(local)] = &fstest.MapFile{Data: []byte(marked)}
		}
	}
	p.FS = o
	for _, other := range p.With {
		other.Overlay(texts)
	}
}

type overlay struct {
	fs.FS
	texts fstest.MapFS
}

// byteOrderMark says that a text is UTF-8, whichever encoding its table states for the saved file.
const byteOrderMark = "\ufeff"

func (o overlay) Open(name string) (fs.File, error) {
	if o.texts[name] != nil {
		return o.texts.Open(name)
	}
	return o.FS.Open(name)
}

// ReadDir adds the files that have not been saved yet, and their folders.
func (o overlay) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.FS, dir)
	overlaid, _ := o.texts.ReadDir(dir) // most folders hold no text
	for _, entry := range overlaid {
		if !slices.ContainsFunc(entries, func(saved fs.DirEntry) bool { return saved.Name() == entry.Name() }) {
			entries, err = append(entries, entry), nil
		}
	}
	return entries, err
}
