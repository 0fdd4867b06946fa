package whole

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNoDraft(t *testing.T) {
	name := filepath.Join(t.TempDir(), "dist", "game.fabled")
	if err := WriteFile(name, []byte("old")); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	err := Write(name, 0o666, func(draft *os.File) error {
		_, err := draft.WriteString("half")
		return errors.Join(err, full)
	})
	text, _ := os.ReadFile(name)
	files, _ := os.ReadDir(filepath.Dir(name))
	if !errors.Is(err, full) || string(text) != "old" || len(files) != 1 {
		t.Errorf("the error is %v, the file holds %q, and the folder %v", err, text, files)
	}
}
