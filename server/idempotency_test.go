package server_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/archive"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

func TestADoubleClickActsOnce(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		ana, bodies := tb.ana.keyed("click"), make([]string, 20)
		same(t, together(20, func(i int) answer {
			a := ana.act(tb.hero, "hurt", `"amount":3`)
			bodies[i] = a.body
			return a
		}), map[int]int{200: 20})
		for _, body := range bodies {
			same(t, body, bodies[0])
		}
		tb.gm.keyed("click").act(tb.hero, "hurt", `"amount":3`).has("element.fields.hp", 4)
		ana.act(tb.hero, "hurt", ` "amount": 3 `).has("element.fields.hp", 4)
		ana.act(tb.hero, "hurt", `"amount":4`).fails(422, "another path or body")
		ana.act(tb.hero, "heal", `"amount":3`).fails(422, "another path or body")
		same(t, tb.bo.log(), []string{"Ash takes 3", "Ash takes 3"})
	})
}

func TestEveryPostTakesAKey(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		twice := func(u user, path, body string) answer {
			t.Helper()
			u = u.keyed(path + body)
			first := u.post(path, body)
			seq := tb.gm.get("/log").text("seq")
			again := u.post(path, body)
			same(t, []any{again.status, again.body, tb.gm.get("/log").text("seq")}, []any{first.status, first.body, seq})
			return first
		}
		root := user{t: t, base: tb.url, token: operatorToken}
		twice(root, "/api/campaigns", `{"name":"Another"}`).ok()
		root.get("/api/campaigns").has("campaigns.#", 2)
		twice(tb.operator, "/members", `{"name":"Cy","role":"player"}`).ok()
		twice(tb.gm, "/members/"+tb.bo.id+"/token", "").ok()
		twice(tb.ana, "/elements", `{"preset":"ash"}`).ok()
		twice(tb.ana, "/rolls", `{"dice":"100d100"}`).ok()
		roll := twice(tb.ana, tb.hero+"/actions/check/rolls", `{"input":"roll"}`).ok()
		twice(tb.ana, tb.hero+"/actions/check", `{"rolls":{"roll":"`+roll.text("id")+`"}}`).ok()
		twice(tb.ana, tb.hero+"/actions/gamble", `{"inputs":{"outcome":"refuse"}}`).fails(422, "The house says no")
		item := twice(tb.ana, tb.hero+"/actions/take", `{"inputs":{"name":"Rope"}}`).text("element.collections.pack.0.id")
		twice(tb.ana, "/elements/"+item+"/actions/drop", "").has("element.collections.pack.#", 0)
		twice(tb.ana, tb.hero+"/undo", "").has("element.collections.pack.#", 1)
	})
}

func TestARepeatChecksAccessAgain(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		hit, made := tb.ana.keyed("hit"), tb.ana.keyed("made")
		hit.act(tb.hero, "hurt", `"amount":1`).ok()
		other := made.create(`{"preset":"ash"}`)
		tb.gm.patch(tb.hero, `{"owners":[]}`).ok()
		hit.act(tb.hero, "hurt", `"amount":1`).fails(403)
		tb.gm.patch(tb.hero, `{"readers":[]}`).ok()
		tb.gm.patch(other, `{"owners":[]}`).ok()
		hit.act(tb.hero, "hurt", `"amount":1`).fails(404).lacks("Ash")
		made.post("/elements", `{"preset":"ash"}`).fails(404).lacks("Ash")
		tb.gm.get("/elements").has("elements.#", 2)
	})
}

func TestNoTokenIsStoredInClear(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		cy := tb.gm.keyed("invite").invite("Cy", "player")
		var file bytes.Buffer
		must(t, archive.Export(t.Context(), tb.service, tb.id, &file))
		stored := file.String()
		if !strings.Contains(stored, "Cy") {
			t.Fatal("the export lacks the member")
		}
		for _, blob := range regexp.MustCompile(`"[A-Za-z0-9+/=]{40,}"`).FindAllString(stored, -1) {
			data, _ := base64.StdEncoding.DecodeString(strings.Trim(blob, `"`))
			stored += string(data)
		}
		for _, token := range []string{cy.token, tb.gm.token, operatorToken} {
			if strings.Contains(stored, token) {
				t.Errorf("the store holds the token %s", token)
			}
		}
	})
}

func TestAKeyOutlastsItsMembersToken(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		hit, invite := tb.gm.keyed("hit"), tb.gm.keyed("invite")
		first := hit.act(tb.hero, "hurt", `"amount":3`).ok()
		invite.invite("Cy", "player")
		hit.token = tb.operator.post("/members/"+tb.gm.id+"/token", "").ok().text("token")
		invite.token = hit.token
		same(t, hit.act(tb.hero, "hurt", `"amount":3`).body, first.body)
		invite.post("/members", `{"name":"Cy","role":"player"}`).fails(409, "done-already")
		tb.ana.get(tb.hero).has("fields.hp", 7)
		tb.ana.get("/members").has("members.#", 4)
	})
}

func TestACancelledWriteNeverLands(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		for range 2 {
			tb.ana.do("DELETE", "/keys/late", "").has("outcome", "cancelled")
		}
		tb.ana.keyed("late").act(tb.hero, "hurt", `"amount":3`).fails(409, `"cancelled"`)
		tb.ana.keyed("late").post("/rolls", `{"dice":"1d6"}`).fails(409, `"cancelled"`)
		tb.gm.keyed("late").act(tb.hero, "hurt", `"amount":1`).has("element.fields.hp", 9)
		tb.gm.do("DELETE", "/keys/late", "").has("outcome", "done")
		tb.gm.keyed("late").act(tb.hero, "hurt", `"amount":1`).has("element.fields.hp", 9)

		tb.ana.keyed("bet").act(tb.hero, "gamble", `"outcome":"refuse"`).fails(422)
		tb.ana.do("DELETE", "/keys/bet", "").has("outcome", "refused")

		root := user{t: t, base: tb.url, token: operatorToken}
		root.do("DELETE", "/api/keys/new", "").has("outcome", "cancelled")
		root.keyed("new").post("/api/campaigns", `{"name":"Stray"}`).fails(409, `"cancelled"`)
		root.get("/api/campaigns").has("campaigns.#", 1)
	})
}

func TestAWriteAndItsCancellingAgreeOnWhichCameFirst(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		const races = 30
		answers := make([]answer, 2*races)
		together(2*races, func(i int) answer {
			key := fmt.Sprint(i / 2)
			if i%2 == 0 {
				answers[i] = tb.ana.keyed(key).act(tb.hero, "earn", `"amount":1`)
			} else {
				answers[i] = tb.ana.do("DELETE", "/keys/"+key, "")
			}
			return answers[i]
		})
		landed := 0
		for i := 0; i < len(answers); i += 2 {
			outcome := answers[i+1].ok().text("outcome")
			same(t, answers[i].status, map[string]int{"done": 200, "cancelled": 409}[outcome])
			if outcome == "done" {
				landed++
			}
		}
		same(t, len(tb.bo.log()), landed)
	})
}

func TestAKeyAddsLittleToTheStoreWhateverTheSheetsSize(t *testing.T) {
	t.Parallel()
	hoarder := crypt(t,
		"schemas/hero.json", `, "max": 3`, "",
		"rules/actions.ts", "ledger.attach(", "for (let i = 0; i < 222; i++) ledger.attach(")
	pgtest.EachStore(t, func(t *testing.T, store string) {
		tb := startHost(t, store, hoarder, noLimits).newTable()
		for range 9 {
			tb.ana.act(tb.hero, "take", `"name":"Coin"`).ok()
		}
		tb.ana.get(tb.hero).has("collections.pack.#", 1998) // and the lamp
		notes := strings.Repeat("a long tale ", 300)
		tb.ana.act(tb.hero, "set-notes", `"notes":"`+notes+`"`).ok()
		for _, write := range []struct{ method, path, body string }{
			{"POST", tb.hero + "/actions/earn", `{"inputs":{"amount":1}}`},
			{"POST", tb.hero + "/undo", ""},
			{"PATCH", tb.hero, `{"readers":[]}`},
		} {
			before := len(tb.exported())
			for range 2 {
				tb.ana.keyed(write.path).do(write.method, write.path, write.body).ok().holds(notes)
			}
			if added := len(tb.exported()) - before; added >= 2000 {
				t.Errorf("%s %s stores %d bytes", write.method, write.path, added)
			}
		}
		tb.verify()
	})
}

// Release 0.1.0 wrote testdata/keys. Its answers hold whole sheets, with a field that players no longer get.
func TestAnAnswerOfTheFirstReleaseRepeatsAsTheSheetIsNow(t *testing.T) {
	t.Parallel()
	export, err := os.ReadFile("testdata/keys/keys.campaign")
	must(t, err)
	notes, err := os.ReadFile("testdata/keys/seats.json")
	must(t, err)
	var s seats
	must(t, json.Unmarshal(notes, &s))
	h := startHost(t, campaign.Memory, nil, noLimits)
	must(t, h.imports(string(export)))
	ana := user{t: t, base: h.url + "/api/campaigns/" + s.Campaign, token: s.Ana}

	ana.keyed("hit").act(s.Hero, "hurt", `"amount":3`).has("element.fields.hp", 6).lacks("hidden-doom")
	ana.keyed("made").post("/elements", "{}").has("fields.hp", 6).lacks("hidden-doom")
	ana.get("/elements").has("elements.#", 1)
	ana.do("DELETE", "/keys/hit", "").has("outcome", "done")
}
