package store

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
)

const (
	// probeBytes is more than an ordinary commit takes, so a disk that has room for it has room for play.
	probeBytes = 256 << 10

	probe Setting = "probe"
)

// Check fails if the store cannot be read, if an SQLite file's disk is full, or if the last commit failed and
// the store still cannot be written. While commits succeed it leaves the store unchanged, so no backup falls due.
func (s *Store) Check(ctx context.Context) error {
	if _, err := ID.Get(ctx, s); err != nil {
		return err
	}
	s.probing.Lock()
	defer s.probing.Unlock()
	if !s.failing.Load() {
		return s.checkRoom()
	}
	if err := s.Commit("", probe.Set(hex.EncodeToString(noise(probeBytes/2)))); err != nil {
		return err
	}
	return s.Commit("", probe.Set(""))
}

// checkRoom writes a scratch file beside an SQLite file, and removes it before it need reach the disk.
func (s *Store) checkRoom() error {
	if s.file == "" {
		return nil
	}
	scratch, err := os.CreateTemp(filepath.Dir(s.file), filepath.Base(s.file)+"-probe*")
	if err != nil {
		return err
	}
	_, err = scratch.Write(noise(probeBytes))
	return errors.Join(err, scratch.Close(), os.Remove(scratch.Name()))
}

// noise is random, so that neither a database nor a file system can compress it.
func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data)
	return data
}
