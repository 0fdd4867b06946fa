package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// disk is the file system below a folder. The empty one takes the system's own paths.
type disk string

// Open spares each file the four system calls with which os.Open tries to make it pollable.
func (d disk) Open(name string) (fs.File, error) {
	return os.OpenFile(filepath.Join(string(d), filepath.FromSlash(name)), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// followLink gives the kind and the real path of what a link leads to. The path is "" if it lies outside dir.
func followLink(dir, link string) (fs.FileMode, string, error) {
	target, err := filepath.EvalSymlinks(link)
	if err != nil {
		return 0, "", err
	}
	info, err := os.Stat(target)
	if err != nil {
		return 0, "", err
	}
	inside, err := filepath.Rel(dir, target)
	if err != nil || !filepath.IsLocal(inside) {
		return 0, "", nil
	}
	return info.Mode().Type(), filepath.ToSlash(inside), nil
}
