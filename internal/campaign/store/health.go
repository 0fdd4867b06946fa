package store

import (
	"context"
	"crypto/rand"
	"encoding/hex"
)

const (
	// probeBytes is more than an ordinary commit takes, so a disk that has room for it has room for play.
	probeBytes = 256 << 10

	probe Setting = "probe"
)

// Check fails if the store cannot be read, or if the last commit failed and it still cannot be written.
// While commits succeed, it writes nothing.
func (s *Store) Check(ctx context.Context) error {
	if _, err := ID.Get(ctx, s); err != nil {
		return err
	}
	s.probing.Lock()
	defer s.probing.Unlock()
	if !s.failing.Load() {
		return nil
	}
	noise := make([]byte, probeBytes/2) // random, so that PostgreSQL cannot compress it
	_, _ = rand.Read(noise)
	if err := s.Commit("", probe.Set(hex.EncodeToString(noise))); err != nil {
		return err
	}
	return s.Commit("", probe.Set(""))
}
