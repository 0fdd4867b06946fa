package store

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"fabled.example/fabledc/internal/testkit/pgtest"
)

func TestMain(m *testing.M) {
	defer pgtest.Shutdown()
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustConflict(t *testing.T, err error) {
	t.Helper()
	if !errors.Is(err, ErrConflict) {
		t.Fatalf("the error is %v, wanted a conflict", err)
	}
}

func open(t *testing.T, address string) *Store {
	t.Helper()
	s, err := Open(t.Context(), address, func(string) {})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// onBoth runs a test on each database, which has the campaign "c" on the bundle "b".
func onBoth(t *testing.T, test func(t *testing.T, s *Store, address string)) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, address string) {
		s := open(t, address)
		must(t, s.Commit("", AddCampaign("c", "Crypt", "b", 0)))
		test(t, s, address)
	})
}

var crypt = Campaign{ID: "c", Bundle: "b"}

// entry is the commit of one entry to "c", as the given version of a tree.
func entry(tree string, version int) []Statement {
	return append(Advance(crypt, 1, 1), stmt(`INSERT INTO entries (campaign, seq, tree, version, kind, body)
		VALUES ('c', (SELECT seq FROM campaigns WHERE id = 'c'), $1, $2, 'action', '{}')`, tree, version))
}

// ledger lists the entries of "c" as "tree version", and checks that their seqs have no gap.
func ledger(t *testing.T, from Querier) (entries []string) {
	t.Helper()
	var seq, version int
	var tree string
	query := stmt(`SELECT seq, tree, version FROM entries WHERE campaign = 'c' ORDER BY seq`)
	must(t, from.Each(t.Context(), query, []any{&seq, &tree, &version}, func() error {
		entries = append(entries, fmt.Sprint(tree, " ", version))
		if seq != len(entries) {
			return fmt.Errorf("entry %d has the seq %d", len(entries), seq)
		}
		return nil
	}))
	return entries
}

func wantLedger(t *testing.T, from Querier, want ...string) {
	t.Helper()
	if found := ledger(t, from); !slices.Equal(found, want) {
		t.Errorf("the ledger is %q, wanted %q", found, want)
	}
}

func TestAConflictWritesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store, _ string) {
		must(t, s.Commit("c", entry("a", 1)...))
		mustConflict(t, s.Commit("c", append(entry("b", 1), entry("a", 1)...)...))
		must(t, s.Commit("c", entry("a", 2)...))
		wantLedger(t, s, "a 1", "a 2")
	})
}

func TestACommitConflictsWithWhatChangedItsCampaign(t *testing.T) {
	for name, change := range map[string]Statement{
		"members": NextRoster("c"),
		"upgrade": ChangeBundle("c", "next", 0, 0),
		"import":  MarkImported("c", 1),
		"hold":    Hold("c", 2),
		"erasure": stmt(`DELETE FROM campaigns`),
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(t *testing.T, s *Store, _ string) {
				must(t, s.Commit("c", Advance(crypt, 1, 0)...))
				must(t, s.Commit("c", change))
				mustConflict(t, s.Commit("c", entry("a", 1)...))
				mustConflict(t, s.Commit("c", Advance(crypt, 1, 0)...))
			})
		})
	}
}

func TestAnUpgradeConflictsWithALaterEntry(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store, _ string) {
		must(t, s.Commit("c", entry("a", 1)...))
		mustConflict(t, s.Commit("c", ChangeBundle("c", "next", 0, 0)))
		must(t, s.Commit("c", ChangeBundle("c", "next", 1, 0)))
	})
}

func TestAGroupIsRetriedWithoutItsConflictsAndKeepsItsOrder(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store, _ string) {
		trees := []string{"a", "b", "a", "c", "d", "c", "e"}
		var group []*pending
		for _, tree := range trees {
			group = append(group, &pending{entry(tree, 1), make(chan error, 1)})
		}
		s.write(group)
		for i, p := range group {
			if slices.Index(trees, trees[i]) < i {
				mustConflict(t, <-p.done)
			} else {
				must(t, <-p.done)
			}
		}
		wantLedger(t, s, "a 1", "b 1", "c 1", "d 1", "e 1")
	})
}

func TestAGroupThatFailsOtherwiseIsNotRetried(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store, _ string) {
		sound := &pending{entry("a", 1), make(chan error, 1)}
		broken := &pending{[]Statement{stmt(`DELETE FROM nowhere`)}, make(chan error, 1)}
		s.write([]*pending{sound, broken})
		if err := <-sound.done; err == nil || errors.Is(err, ErrConflict) {
			t.Errorf("the error is %v, wanted a failure", err)
		}
		wantLedger(t, s)
	})
}

func TestRivalWritersEachWinAVersionOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store, address string) {
		const writers, each = 6, 8
		servers := []*Store{s, open(t, address)}
		var all sync.WaitGroup
		for i := range writers {
			all.Go(func() {
				for version, won := 1, 0; won < each; version++ {
					if err := servers[i%2].Commit("c", entry("a", version)...); err == nil {
						won++
					} else if !errors.Is(err, ErrConflict) {
						t.Error(err)
						return
					}
				}
			})
		}
		all.Wait()
		var want []string
		for i := range writers * each {
			want = append(want, fmt.Sprint("a ", i+1))
		}
		wantLedger(t, s, want...)
	})
}

func TestASnapshotSeesOneStateAndHoldsUpNoWriter(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store, _ string) {
		must(t, s.Commit("c", entry("a", 1)...))
		must(t, s.Snapshot(t.Context(), func(tx Tx) error {
			wantLedger(t, tx, "a 1")
			must(t, s.Commit("c", entry("a", 2)...))
			wantLedger(t, tx, "a 1")
			return nil
		}))
		wantLedger(t, s, "a 1", "a 2")
	})
}

func TestAFullDiskFailsTheCheckUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	s := open(t, filepath.Join(t.TempDir(), "store.db"))
	limit := func(pages int) {
		_, err := s.writes.Exec(fmt.Sprint("PRAGMA max_page_count = ", pages))
		must(t, err)
	}
	limit(1) // which SQLite raises to the file's size
	if s.Commit("", KeepBundle("b", make([]byte, 1<<16))) == nil || s.Check(t.Context()) == nil {
		t.Error("a full store took a commit, or passed its check")
	}
	limit(1 << 20)
	must(t, s.Check(t.Context()))
}

func TestAnAddressWithAPasswordNeverNamesAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, address := range []string{
		"Host=db;Password=hunter2", "Server=db; Pwd=hunter2", "fabled:hunter2@db/fabled", "postgres:/fabled:hunter2@db",
		"jdbc:postgresql://db/fabled?password=hunter2", "mysql://fabled:hunter2@db", "password=hunter2 port='x",
	} {
		if _, err := Open(t.Context(), address, nil); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: the error is %v", address, err)
		}
	}
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("it made %s", files[0].Name())
	}
	for _, path := range []string{"fabled.db", "a=b.db", "./host=db", `C:\games\me@home.db`, "/srv/port=1/a.db", Memory} {
		if !IsFile(path) {
			t.Errorf("%s is not taken as a file", path)
		}
	}
}

func TestPostgresIsReachedByItsSettings(t *testing.T) {
	t.Parallel()
	address := pgtest.Store(t)
	u, err := url.Parse(address)
	must(t, err)
	password, _ := u.User.Password()
	settings := fmt.Sprintf("host=%s port=%s user=%s password=%s dbname='%s' search_path=%s",
		u.Hostname(), u.Port(), u.User.Username(), password, strings.TrimPrefix(u.Path, "/"), u.Query().Get("search_path"))
	must(t, open(t, settings).Commit("", AddCampaign("c", "Crypt", "", 0)))
	if _, found, err := GetCampaign(t.Context(), open(t, address), "c"); !found {
		t.Errorf("the campaign is not in the database: %v", err)
	}
}

func TestEveryTableOfACampaignIsExportedAndErased(t *testing.T) {
	t.Parallel()
	var name string
	tables, err := list(t.Context(), open(t, Memory), stmt(`SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND c.name = 'campaign'`), &name, &name)
	must(t, err)
	tables = append(tables, "campaigns")
	var listed []string
	for _, table := range CampaignTables {
		listed = append(listed, table.Name)
	}
	slices.Sort(tables)
	slices.Sort(listed)
	if !slices.Equal(listed, tables) {
		t.Errorf("CampaignTables has %q, and the schema %q", listed, tables)
	}
}

func TestAPageEndsWithTheEntryThatFillsIt(t *testing.T) {
	s := open(t, Memory)
	for size, wanted := range map[int]int{512<<10 - 1: 2, 512 << 10: 1} {
		first := "{}" + strings.Repeat(" ", size-2)
		var page Page
		err := page.read(t.Context(), s, stmt(`SELECT 1, $1 UNION ALL SELECT 2, '{}'`, first))
		if err != nil || len(page.Entries) != wanted || page.Cut != (wanted == 1) {
			t.Errorf("after an entry of %d bytes the page has %d, cut %v (%v)", size, len(page.Entries), page.Cut, err)
		}
	}
}
