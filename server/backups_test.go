package server_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/migration"
)

func backupsOf(store, occasion string) []string {
	found, _ := filepath.Glob(strings.TrimSuffix(store, ".db") + ".backups/*-" + occasion + ".db")
	return found
}

// restore runs the lines that the docs give, in the store's folder.
func restore(t *testing.T, store, backup string) {
	if runtime.GOOS == "windows" {
		t.Skip("the documented lines are for sh")
	}
	page, err := os.ReadFile("../docs/server.md")
	must(t, err)
	lines := regexp.MustCompile("(?s)### Restoring.*?```sh\n(.*?)```").FindSubmatch(page)[1]
	named := regexp.MustCompile(`fabled.backups/\S+`).ReplaceAllString(string(lines), "fabled.backups/"+filepath.Base(backup))
	shell := exec.Command("sh", "-e", "-c", named)
	shell.Dir = filepath.Dir(store)
	if out, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestTheBackupFromBeforeAnUpgradeIsRestored(t *testing.T) {
	t.Parallel()
	store := filepath.Join(t.TempDir(), "fabled.db")
	tb := startHost(t, store, crypt(t), noLimits).newTable()
	tb.ana.act(tb.hero, "hurt", `"amount":3`).ok()
	before := tb.exported()
	tb.refused("charges is removed", renamed()...)
	_, err := tb.upgrade(migration.UpgradeOptions{DryRun: true}, migrated()...)
	must(t, err)
	same(t, backupsOf(store, "upgrade"), nil)

	tb.upgraded(migrated()...)
	tb.ana.act(tb.hero, "hurt", `"amount":1`).ok()
	tb.stop()
	restore(t, store, backupsOf(store, "upgrade")[0])
	tb = tb.on(startHost(t, store, crypt(t), noLimits))
	same(t, tb.exported(), before)
	tb.ana.act(tb.hero, "hurt", `"amount":2`).has("element.fields.hp", 5)
	tb.verify()
}

func TestNothingIsUpgradedOrMigratedWithoutItsBackup(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/fixtures/0.1.0")))
	store, folder := filepath.Join(dir, "store.db"), filepath.Join(dir, "store.backups")
	must(t, os.WriteFile(folder, nil, 0o600))
	_, err := campaign.Open(t.Context(), campaign.Options{Store: store})
	wantError(t, err, "no backup could be written")

	must(t, os.Remove(folder))
	tb := startHost(t, store, crypt(t), noLimits).newTable()
	startHost(t, store, nil, noLimits)
	taken := backupsOf(store, "migration")
	same(t, len(taken), 1)
	_, ask := peek(t, "sqlite", "file:"+taken[0]+"?immutable=1")
	same(t, []int{ask(`SELECT MAX(version_id) FROM fabled_schema`), ask(`SELECT COUNT(*) FROM trees`)}, []int{3, 2})

	must(t, os.RemoveAll(folder))
	must(t, os.WriteFile(folder, nil, 0o600))
	before := tb.exported()
	_, err = tb.upgrade(migration.UpgradeOptions{}, migrated()...)
	wantError(t, err, "no backup could be written")
	same(t, tb.exported(), before)
}

func TestADailyBackupTakenDuringPlayIsWhole(t *testing.T) {
	t.Parallel()
	store := filepath.Join(t.TempDir(), "fabled.db")
	tb := startHost(t, store, crypt(t), noLimits).newTable()
	var earned atomic.Int64
	var stop atomic.Bool
	defer stop.Store(true)
	played := make(chan map[int]int, 1)
	go func() {
		played <- together(3, func(int) (a answer) {
			for a.status = 200; a.status == 200 && !stop.Load(); earned.Add(1) {
				a = tb.ana.act(tb.hero, "earn", `"amount":1`)
			}
			return a
		})
	}()
	eventually(t, func() bool { return earned.Load() >= 10 })
	service, err := campaign.Open(t.Context(), campaign.Options{Store: store, Backups: 5})
	must(t, err)
	eventually(t, func() bool { return backupsOf(store, "daily") != nil })
	must(t, service.Close())
	stop.Store(true)
	same(t, <-played, map[int]int{200: 3})

	tb.stop()
	restore(t, store, backupsOf(store, "daily")[0])
	tb = tb.on(startHost(t, store, nil, noLimits))
	tb.verify()
	if gold := tb.ana.get(tb.hero).at("fields.gold").(float64); gold < 10 {
		t.Errorf("the backup has %v of the first 10 actions", gold)
	}
}
