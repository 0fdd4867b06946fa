package server_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/archive"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

var addFixture = flag.String("add-fixture", "", "store a campaign of this release under that name in testdata/fixtures")

func (tb *table) exported() string {
	tb.t.Helper()
	var file bytes.Buffer
	must(tb.t, archive.Export(tb.t.Context(), tb.service, tb.id, &file))
	return file.String()
}

// playEverything leaves an entry of each kind, on two bundles.
func (tb *table) playEverything() {
	tb.ana.keyed("first").act(tb.hero, "hurt", `"amount":3`).ok()
	tb.ana.roll(tb.hero).ok()
	tb.ana.spend(tb.hero, tb.ana.roll(tb.hero)).ok()
	tb.ana.act(tb.hero, "gamble", `"outcome":"refuse"`).fails(422)
	tb.ana.act(tb.hero, "take", `"name":"Rope\u0000é"`).ok()
	tb.ana.act(tb.hero, "lose", `"item":"pack.0"`).ok()
	tb.ana.post(tb.hero+"/undo", "").ok()
	tb.bo.post("/rolls", `{"dice":"4d6kh3"}`).ok()
	lich := tb.gm.create(`{"parameters":{"name":"Lich"},"readers":"all"}`)
	tb.gm.patch(lich, `{"readers":[]}`).ok()
	tb.gm.act(lich, "hurt", `"amount":1`).ok()
	for _, end := range []string{".", "!"} { // the second is stored as an edit
		tb.gm.act(lich, "set-notes", `"notes":"`+strings.Repeat("Beware. ", 40)+end+`"`).ok()
	}
	tb.gm.do("DELETE", lich, "").ok()
	tb.upgraded(migrated()...)
	tb.gm.post(lich+"/restore", "").ok()
	tb.gm.do("DELETE", lich, "").ok()
	tb.ana.act(tb.hero, "gamble", `"outcome":"win"`).ok()
}

// views gives what the members are answered.
func (tb *table) views() (all []string) {
	for _, u := range []user{tb.gm, tb.ana, tb.bo} {
		for _, path := range []string{"/log", "/elements", "/members", tb.hero, tb.hero + "/history"} {
			all = append(all, u.get(path).ok().body)
		}
	}
	return all
}

// on is the same campaign on another host.
func (tb *table) on(h *host) *table {
	return &table{h, tb.id, tb.operator.at(h.url), tb.gm.at(h.url), tb.ana.at(h.url), tb.bo.at(h.url), tb.hero}
}

func (h *host) imports(file string) error {
	_, err := archive.Import(h.t.Context(), h.service, strings.NewReader(file))
	return err
}

func TestAnExportImportsWholeIntoEitherStore(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.playEverything()
		stranger := tb.newTable()
		file := tb.exported()
		if strings.Contains(file, stranger.id) {
			t.Error("the export holds another campaign")
		}
		pgtest.EachStore(t, func(t *testing.T, store string) {
			moved := tb.on(startHost(t, store, crypt(t), noLimits))
			moved.newTable() // so that the store has one of the bundles already
			must(t, moved.imports(strings.ReplaceAll(file, "\n", "\r\n")))
			same(t, moved.views(), tb.views())
			same(t, moved.exported(), file)
			moved.ana.keyed("first").act(tb.hero, "hurt", `"amount":3`).has("element.fields.hp", 7)
			moved.gm.post(tb.hero+"/undo", "").has("element.fields.hp", 7)
			moved.verify()
			wantError(t, moved.imports(file), "already")
		})
	})
}

func wantError(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("the error is %v, wanted %q", err, says)
	}
}

func TestABadExportImportsNothing(t *testing.T) {
	t.Parallel()
	file := startHost(t, campaign.Memory, crypt(t), noLimits).newTable().exported()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		h := startHost(t, store, nil, noLimits)
		for text, says := range map[string]string{
			"":                 "not a campaign's export",
			`{"format":"zip"}`: "not a campaign's export",
			file[:len(file)/2]: "damaged",
			file[:strings.LastIndex(file, `{"sha256"`)]:             "damaged",
			strings.Replace(file, "Gwen", "Glen", 1):                "damaged",
			strings.Replace(file, `"version":2`, `"version":99`, 1): "newer format",
			file + file: "one campaign at a time",
		} {
			wantError(t, h.imports(text), says)
		}
		user{t: t, base: h.url, token: operatorToken}.get("/api/campaigns").has("campaigns.#", 0)
	})
}

func TestVerifyFindsWhatDiffers(t *testing.T) {
	atTable(t, func(t *testing.T, first *table) {
		for edit, says := range map[string]string{
			`UPDATE trees SET state = replace(state, '"hp":7', '"hp":9')`:                     "state.root.values.hp is stored as 9, and replays as 7",
			`UPDATE trees SET readers = ''`:                                                   "readers is stored as",
			`UPDATE entries SET body = replace(body, '"amount":3', '"amount":2')`:             "(action): changes.0.new is stored as 7, and replays as 8",
			`UPDATE entries SET body = replace(body, '"total":', '"total":10')`:               "(roll): total is stored as",
			`UPDATE entries SET body = replace(body, '"spent":[3]', '"spent":[2]')`:           "did not have open",
			`UPDATE entries SET body = replace(body, '"kind":"action"', '"kind":["action"]')`: "cannot be read",
			`UPDATE trees SET summary = replace(summary, 'Ash', 'Elm')`:                       "summary.name is stored as",
			`UPDATE trees SET rolls = '{"a":{"version":3}}'`:                                  "rolls.a is stored as",
			`UPDATE audiences SET who = '@gm'`:                                                "does not reach all of its audience",
			`INSERT INTO audiences SELECT campaign, 'spy', seq, tree FROM audiences`:          "reaches more than its audience",
			`DELETE FROM entries`: "should have 7 entries",
			`DELETE FROM trees`:   "no stored state",
		} {
			tb := first.newTable()
			tb.ana.act(tb.hero, "hurt", `"amount":3`).ok()
			tb.ana.spend(tb.hero, tb.ana.roll(tb.hero)).ok()
			execSQL(t, tb.store, edit+" WHERE campaign = '"+tb.id+"'")
			v, err := archive.Verify(t.Context(), tb.service, tb.id)
			must(t, err)
			wantError(t, fmt.Errorf("%s", v.Differences), says)
		}
	})
}

// A fixture's seats are what a test needs to play on in its campaign.
type seats struct {
	Campaign, Hero, GM, Ana, Bo string
	Log                         []string
	Gold                        any
}

// Each folder of testdata/fixtures is as some release left it, and never changes. To add this release's:
//
//	go test ./server -run TestWhatEarlierReleasesStoredStillOpens -add-fixture VERSION
func TestWhatEarlierReleasesStoredStillOpens(t *testing.T) {
	t.Parallel()
	if *addFixture != "" {
		writeFixture(t, filepath.Join("testdata", "fixtures", *addFixture))
	}
	folders, _ := filepath.Glob("testdata/fixtures/*")
	if len(folders) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, folder := range folders {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(folder)))
		read := func(name string) []byte {
			data, err := os.ReadFile(filepath.Join(dir, name))
			must(t, err)
			return data
		}
		var s seats
		must(t, json.Unmarshal(read("seats.json"), &s))
		playOn := func(h *host) {
			seat := func(token string) user {
				return user{t: h.t, base: h.url + "/api/campaigns/" + s.Campaign, token: token}
			}
			tb := &table{host: h, id: s.Campaign, hero: s.Hero}
			tb.operator, tb.gm = seat(operatorToken), seat(s.GM)
			tb.ana, tb.bo = seat(s.Ana), seat(s.Bo)
			v, err := archive.Verify(h.t.Context(), h.service, tb.id)
			must(h.t, err)
			same(h.t, append(v.Differences, v.Notes...), nil)
			same(h.t, tb.bo.log(), s.Log)
			if filepath.Base(folder) != "0.1" { // an early store of 0.1, which filed keys otherwise
				tb.ana.keyed("first").act(tb.hero, "hurt", `"amount":3`).has("element.fields.hp", 7) // a repeat
			}
			tb.bo.get("/elements").has("elements.#", 1)
			tb.bo.get(tb.hero).has("fields.gold", s.Gold, "fields.hp", 7, "children.lamp.fields.uses", 100)
			tb.gm.post(tb.hero+"/undo", "").ok()
			tb.ana.act(tb.hero, "hurt", `"amount":1`).has("element.fields.hp", 6)
			tb.verify()
			moved := tb.on(startHost(h.t, campaign.Memory, nil, noLimits))
			must(h.t, moved.imports(tb.exported()))
			moved.verify()
			fresh := h.newTable()
			fresh.ana.act(fresh.hero, "hurt", `"amount":1`).has("element.fields.hp", 9)
		}
		playOn(startHost(t, filepath.Join(dir, "store.db"), read("crypt.fabled"), noLimits))
		pgtest.EachStore(t, func(t *testing.T, store string) {
			h := startHost(t, store, read("crypt.fabled"), noLimits)
			must(t, h.imports(string(read("crypt.campaign"))))
			playOn(h)
		})
	}
}

func writeFixture(t *testing.T, dir string) {
	must(t, os.MkdirAll(filepath.Dir(dir), 0o755))
	must(t, os.Mkdir(dir, 0o755))
	tb := startHost(t, filepath.Join(dir, "store.db"), crypt(t), noLimits).newTable()
	tb.playEverything()
	notes, err := json.Marshal(seats{tb.id, tb.hero, tb.gm.token, tb.ana.token, tb.bo.token, tb.bo.log(), tb.bo.get(tb.hero).at("fields.gold")})
	must(t, err)
	for name, data := range map[string][]byte{"seats.json": notes, "crypt.fabled": crypt(t), "crypt.campaign": []byte(tb.exported())} {
		must(t, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	tb.stop()
}
