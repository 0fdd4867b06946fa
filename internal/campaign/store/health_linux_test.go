package store

import (
	"errors"
	"path/filepath"
	"syscall"
	"testing"
)

// A limit on the size of files stands in for a full disk. It binds the whole process, so the test is not parallel.
func TestAnIdleStoreFailsTheCheckWhileItsDiskHasNoRoom(t *testing.T) {
	file := filepath.Join(t.TempDir(), "store.db")
	s := open(t, file)
	must(t, s.Check(t.Context()))

	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: probeBytes - 1, Max: usual.Max}))
	err := s.Check(t.Context())
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("with no room, the check gives %v", err)
	}

	must(t, s.Check(t.Context()))
	if left, _ := filepath.Glob(file + "-probe*"); left != nil {
		t.Errorf("the checks left %s", left)
	}
}
