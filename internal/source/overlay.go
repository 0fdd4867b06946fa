package source

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Overlay has the project, and those that it is built with, read texts in place of files. Each text is under
// the system's name for its file, which need not exist. Nothing of the project may have been read.
func (p *Project) Overlay(texts map[string]string) {
	o := overlay{FS: p.FS, texts: map[string]string{}}
	for name, text := range texts {
		if local, err := filepath.Rel(p.Dir, name); err == nil && filepath.IsLocal(local) {
			o.texts[filepath.ToSlash(local)] = text
		}
	}
	p.FS = o
	for _, other := range p.With {
		other.Overlay(texts)
	}
}

type overlay struct {
	fs.FS
	texts map[string]string
}

// byteOrderMark says that a text is UTF-8, whichever encoding its table states for the saved file.
const byteOrderMark = "\ufeff"

func (o overlay) Open(name string) (fs.File, error) {
	if text, ok := o.texts[name]; ok {
		marked := byteOrderMark + strings.TrimPrefix(text, byteOrderMark)
		return textFile{strings.NewReader(marked), textInfo{name: path.Base(name), size: len(marked)}}, nil
	}
	return o.FS.Open(name)
}

// ReadDir adds the files that have not been saved yet, and their folders.
func (o overlay) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.FS, dir)
	for name := range o.texts {
		rest, inside := strings.CutPrefix(name, dir+"/")
		if !inside && dir != "." {
			continue
		}
		first, _, isFolder := strings.Cut(rest, "/")
		if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == first }) {
			entries, err = append(entries, fs.FileInfoToDirEntry(textInfo{name: first, isFolder: isFolder})), nil
		}
	}
	return entries, err
}

type textFile struct {
	*strings.Reader
	info textInfo
}

func (f textFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (textFile) Close() error                 { return nil }

type textInfo struct {
	name     string
	size     int
	isFolder bool
}

func (i textInfo) Name() string     { return i.name }
func (i textInfo) Size() int64      { return int64(i.size) }
func (i textInfo) IsDir() bool      { return i.isFolder }
func (textInfo) ModTime() time.Time { return time.Time{} }
func (textInfo) Sys() any           { return nil }

func (i textInfo) Mode() fs.FileMode {
	if i.isFolder {
		return fs.ModeDir
	}
	return 0
}
