// Package whole writes a file whole or not at all.
package whole

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write fills a draft beside the named file, and then puts it in that file's place.
func Write(name string, perm fs.FileMode, fill func(*os.File) error) error {
	draftName := filepath.Join(filepath.Dir(name), ".fabledc-"+rand.Text())
	draft, err := os.OpenFile(draftName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if err = errors.Join(fill(draft), draft.Close()); err == nil {
		err = os.Rename(draftName, name)
	}
	if err != nil {
		_ = os.Remove(draftName) // the first error is the one to tell
	}
	return err
}

// WriteFile is Write for an ordinary file's bytes. It makes the folder if need be.
func WriteFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return Write(name, 0o666, func(draft *os.File) error {
		_, err := draft.Write(data)
		return err
	})
}
