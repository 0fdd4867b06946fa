package server_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/archive"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

func isPostgres(store string) bool { return strings.HasPrefix(store, "postgres://") }

// execSQL goes behind the server's back.
func execSQL(t *testing.T, store, statements string) {
	t.Helper()
	if isPostgres(store) {
		must(t, pgtest.Exec(store, statements))
		return
	}
	db, err := sql.Open("sqlite", store+"?_pragma=busy_timeout(30000)")
	must(t, err)
	defer db.Close()
	_, err = db.Exec(statements)
	must(t, err)
}

// What PostgreSQL does in failWrites.
const (
	diskFull       = `RAISE EXCEPTION 'No space left on device' USING ERRCODE = 'disk_full'`
	connectionLost = `PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60)`
)

// failWrites makes a transaction fail after it has written its entry, when it comes to a tree that meets a condition.
func failWrites(t *testing.T, store, condition, failure string) (repair func()) {
	if !isPostgres(store) {
		execSQL(t, store, `CREATE TRIGGER failure AFTER UPDATE ON trees WHEN `+condition+` BEGIN SELECT json('broken'); END`)
		return func() { execSQL(t, store, `DROP TRIGGER failure`) }
	}
	execSQL(t, store, `CREATE FUNCTION failure() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN `+failure+`; END $$;
		CREATE CONSTRAINT TRIGGER failure AFTER UPDATE ON trees INITIALLY DEFERRED FOR EACH ROW WHEN (`+condition+`) EXECUTE FUNCTION failure()`)
	return func() { execSQL(t, store, `DROP FUNCTION failure CASCADE`) }
}

func TestAFailedWriteLeavesNoPartialEntry(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		for i, failure := range []string{diskFull, connectionLost} {
			ana, roll := tb.ana.keyed(fmt.Sprint(i)), tb.ana.roll(tb.hero).ok()
			before, stored := tb.views(), tb.exported()
			repair := failWrites(t, tb.store, "true", failure)
			ana.spend(tb.hero, roll).fails(500, "server-failure").lacks("SQL")
			repair()
			same(t, tb.views(), before)
			same(t, tb.exported(), stored)
			ana.spend(tb.hero, roll).ok()
		}
	})
}

func TestDroppedConnectionsLoseAndRepeatNothing(t *testing.T) {
	t.Parallel()
	store := pgtest.Store(t)
	tb := startHost(t, store, crypt(t), noLimits).newTable()
	other := startHost(t, store, nil, noLimits)
	events := tb.bo.at(other.url).follow()
	const n = 120
	same(t, together(4, func(client int) (a answer) {
		for i := client; i < n; i += 4 {
			if i%20 == 0 {
				err := pgtest.Exec(store, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
					WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid() AND query NOT LIKE '%terminate%' AND query <> ''`)
				if err != nil {
					t.Error(err)
				}
			}
			for a.status = 500; a.status == 500; {
				a = tb.ana.keyed(fmt.Sprint(i)).act(tb.hero, "earn", `"amount":1`)
			}
		}
		return a
	}), map[int]int{200: 4})
	eventually(t, func() bool { return tb.ana.get(tb.hero).text("fields.gold") == fmt.Sprint(n) })
	eventually(t, func() bool { _, err := archive.Verify(t.Context(), tb.service, tb.id); return err == nil })
	tb.verify()
	// A stream ends if its read fails, and its client then resumes it.
	last := "0"
	for gold := 1; gold <= n; {
		if event := events.next(); event.status == 0 {
			eventually(t, func() bool { return canFollow(tb.bo.at(other.url)) })
			events = tb.bo.at(other.url).with("Last-Event-ID", last).follow()
		} else if last = event.text("seq"); event.at("line") != nil {
			event.has("line.text", fmt.Sprintf("Ash has %d gold", gold))
			gold++
		}
	}
}

func TestTwoServersShareOneStore(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		both := []*table{tb, tb.on(startHost(t, tb.store, nil, noLimits))}
		for range 5 {
			roll := tb.ana.roll(tb.hero).ok()
			same(t, together(8, func(i int) answer { return both[i%2].ana.spend(tb.hero, roll) }), map[int]int{200: 1, 409: 7})
		}
		gold := tb.ana.get(tb.hero).at("fields.gold").(float64)
		same(t, together(60, func(i int) answer { return both[i%2].ana.keyed(fmt.Sprint(i/2)).act(tb.hero, "earn", `"amount":1`) }), map[int]int{200: 60})
		both[1].ana.get(tb.hero).has("fields.gold", gold+30)

		// Each server's cache is out of date in turn: for a refusal, for a roll, and for access.
		tb.ana.act(tb.hero, "earn", `"amount":1000`).ok()
		both[1].ana.act(tb.hero, "earn", `"amount":-1000`).ok()
		tb.ana.spend(tb.hero, both[1].ana.roll(tb.hero)).ok()
		both[1].gm.patch(tb.hero, `{"owners":[],"readers":[]}`).ok()
		tb.ana.act(tb.hero, "cast", "").fails(404)
		tb.gm.patch(tb.hero, `{"owners":["`+tb.bo.id+`"]}`).ok()
		both[1].bo.act(tb.hero, "hurt", `"amount":1`).ok()
	})
}

func TestEventsCrossBetweenServers(t *testing.T) {
	t.Parallel()
	store := pgtest.Store(t)
	tb := startHost(t, store, crypt(t), noLimits).newTable()
	events := tb.bo.at(startHost(t, store, nil, noLimits).url).follow()
	// Were it left to polling, this many turns would outlast the test's patience.
	turns := 0
	eventually(t, func() bool {
		turns++
		tb.ana.act(tb.hero, "earn", `"amount":1`).ok()
		events.next().has("line.text", fmt.Sprintf("Ash has %d gold", turns))
		return turns == 20
	})
	tb.gm.do("DELETE", "/members/"+tb.bo.id, "").ok()
	same(t, events.next().status, 0)
}

func TestServersMayStartTogetherOnAnEmptyStore(t *testing.T) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		var all sync.WaitGroup
		for range 3 {
			all.Go(func() {
				service, err := campaign.Open(t.Context(), campaign.Options{Store: store})
				if err == nil {
					err = service.Close()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
	})
}

func TestAStoreFromALaterReleaseIsRefused(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		execSQL(t, tb.store, `INSERT INTO fabled_schema (version_id, is_applied) VALUES (9999, true)`)
		_, err := campaign.Open(t.Context(), campaign.Options{Store: tb.store})
		wantError(t, err, "a later release")
	})
}

func TestOnlyItsOwnerMayReadAnSQLiteStore(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("files have no modes")
	}
	dir := t.TempDir()
	startHost(t, filepath.Join(dir, "my game #1?%41.db"), crypt(t), noLimits).newTable()
	files, err := os.ReadDir(dir)
	must(t, err)
	same(t, len(files), 3)
	for _, file := range files {
		info, err := file.Info()
		must(t, err)
		same(t, info.Mode().Perm(), 0o600)
	}
}
