package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
)

// readStore is withStore for a command that only reads. Opening an SQLite file writes beside it, and
// may migrate it, so one that is read-only, or in a read-only folder, is opened as a private copy.
func readStore(address string, work storeWork) error {
	if !store.IsFile(address) || !isReadOnly(address) {
		return withStore(campaign.Options{Store: address}, work)
	}
	dir, err := os.MkdirTemp("", "fabledc-store-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	private := filepath.Join(dir, "store.db")
	if err := copyFile(address, private); err != nil {
		return err
	}
	// The last commits are in the write-ahead log, if the server did not stop cleanly.
	if err := copyFile(address+"-wal", private+"-wal"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return withStore(campaign.Options{Store: private}, work)
}

func isReadOnly(path string) bool {
	const ownerWrites = 0o200
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return true
	}
	file.Close()
	beside, err := os.CreateTemp(filepath.Dir(path), ".fabledc-")
	if err != nil {
		return true
	}
	beside.Close()
	os.Remove(beside.Name())
	return info.Mode()&ownerWrites == 0 // which does not stop root
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
