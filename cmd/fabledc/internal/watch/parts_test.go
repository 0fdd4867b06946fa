package watch

import (
	"path/filepath"
	"testing"
)

func TestEveryPartIsWatchedOnce(t *testing.T) {
	w := &watched{T: t, dir: filepath.Join(t.TempDir(), "game", "frost")}
	w.write("rules/a.ts", "../rules/a.ts", "packages/lib/tables/a.txt")
	var err error
	w.batches, err = Changes(t.Context(), w.dir, func(name string) bool { return name == "own.json" }, w.abs(".."))
	check(t, err)
	w.write("own.json", "packages/lib/tables/a.txt")
	w.saw("packages/lib/tables/a.txt")
	w.write("../rules/a.ts")
	if batch := receive(t, w.batches); len(batch.Paths) != 1 || batch.Paths[0] != "../rules/a.ts" {
		t.Errorf("got %v", batch)
	}
}
