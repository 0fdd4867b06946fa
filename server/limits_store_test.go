package server_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/testkit/pgtest"
)

// peek opens a server's store beside it, and returns the way to ask it for one number.
func peek(t *testing.T, driver, store string) (*sql.DB, func(query string) int) {
	db, err := sql.Open(driver, store)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db, func(query string) (n int) {
		t.Helper()
		must(t, db.QueryRow(query).Scan(&n))
		return n
	}
}

// Both limits are on the stored form, so a first try shows how much room there is.
func TestTheWeightOfScoreRulesAndSheets(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "fabled.db")
	ana := startHost(t, file, crypt(t), noLimits).newTable().ana
	_, ask := peek(t, "sqlite", file)

	labelled := func(n int) answer {
		return ana.post(definitions, exampleGame(t, "summit", "Peak", strings.Repeat("x", 1+n)))
	}
	labelled(0).ok()
	room := 1<<20 - ask(`SELECT MAX(octet_length(rules)) FROM score_files`)
	labelled(room).ok()
	labelled(room+1).fails(422, "Without its pictures")

	// The sheet repeats a category's id for each player and round.
	ana.post(definitions, exampleGame(t, "orchard", `"fixedRounds": 1,`, "", `"apples"`, `"`+strings.Repeat("x", 4<<20/8-100)+`"`)).ok()
	seated := func(n int) answer {
		players := fmt.Sprintf(`"A","B","C%s","D%s"`, strings.Repeat("🎲", n/4), strings.Repeat("x", n%4))
		game := "/scores/games/" + ana.post("/scores/games", `{"definition":"orchard","players":[`+players+`]}`).ok().text("id")
		ana.enter(game, 1, `{}, {}, {}, {}`).ok()
		return ana.enter(game, 2, `{}, {}, {}, {}`)
	}
	seated(0).ok()
	room = 4<<20 - ask(`SELECT MAX(octet_length(sheet)) FROM score_games`)
	seated(room).ok()
	seated(room+1).fails(422, "4 MiB")
}

func TestAServerHoldsSeventeenConnections(t *testing.T) {
	t.Parallel()
	store := pgtest.Store(t)
	db, ask := peek(t, "pgx", store)
	visitor := startHost(t, store+"&application_name=counted", nil, noLimits).stranger()
	const held = `SELECT COUNT(*) FROM pg_stat_activity WHERE application_name = 'counted'`
	lock, err := db.Begin()
	must(t, err)
	_, err = lock.Exec(`LOCK TABLE settings`)
	must(t, err)
	statuses := make(chan map[int]int, 1)
	go func() { statuses <- together(64, func(int) answer { return visitor.get("/healthz") }) }()
	eventually(t, func() bool { return ask(held+` AND wait_event_type = 'Lock'`) >= 16 && ask(held) >= 17 })
	same(t, ask(held), 17)
	must(t, lock.Commit())
	same(t, <-statuses, map[int]int{200: 64})
	same(t, ask(held), 17)
}
