package server_test

import (
	"bytes"
	"encoding/base64"
	"regexp"
	"strings"
	"testing"
)

func TestADoubleClickActsOnce(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		ana, bodies := tb.ana.keyed("click"), make([]string, 20)
		same(t, together(20, func(i int) answer {
			a := ana.act(tb.hero, "hurt", `"amount":3`)
			bodies[i] = a.body
			return a
		}), map[int]int{200: 20})
		tb.gm.keyed("click").act(tb.hero, "hurt", `"amount":3`).has("element.fields.hp", 4)
		for _, body := range append(bodies, ana.act(tb.hero, "hurt", ` "amount": 3 `).has("element.fields.hp", 7).body) {
			same(t, body, bodies[0])
		}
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
		must(t, tb.service.Export(t.Context(), tb.id, &file))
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
