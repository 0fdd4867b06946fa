package server_test

import (
	"strings"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
)

// watchShared follows a share link, and returns the stream with its first message.
func (h *host) watchShared(query string) (*stream, answer) {
	s := h.stranger().followPath("/shared/live" + query)
	return s, s.next().ok()
}

func (s *stream) ends() {
	s.t.Helper()
	if event := s.next(); event.status != 0 {
		s.t.Errorf("the stream went on with %s", event.body)
	}
}

func TestOnlyAnOwnerOrAGMHandlesShareLinks(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		made := tb.ana.keyed("once").post(tb.hero+"/links", "").ok()
		same(t, tb.ana.keyed("once").post(tb.hero+"/links", "").body, made.body)
		tb.gm.get(tb.hero+"/links").has("links.#", 1, "links.0.maker.name", "Ana").lacks(made.text("token"))
		one := tb.hero + "/links/" + made.text("id")
		for _, u := range []user{tb.bo, tb.operator} {
			u.post(tb.hero+"/links", "").fails(403)
			u.get(tb.hero + "/links").fails(403)
			u.do("DELETE", one, "").fails(403)
		}
		own := tb.bo.create(`{"preset":"ash"}`)
		tb.ana.post(own+"/links", "").fails(404)
		tb.bo.do("DELETE", own+"/links/"+made.text("id"), "").fails(404)
		user{t: t, base: tb.ana.base, token: made.text("token")}.get(tb.hero).fails(401)
		tb.gm.do("DELETE", one, "").ok()
		tb.ana.get(tb.hero+"/links").has("links.#", 0)
	})
}

func TestAShareLinkYieldsTheDrawnSheetAlone(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		link := tb.link(tb.gm)
		s, first := tb.watchShared(link)
		first.holds("A hero", `"amount":10`).lacks("Ash", "gold", "Lamp", "doom", `"action"`, "derived", tb.id, strings.TrimPrefix(tb.hero, "/elements/"))
		same(t, user{t: t, base: tb.url, token: tb.gm.token}.get("/shared/sheet"+link).at("sheet"), first.at("sheet"))
		user{t: t, base: tb.url, token: tb.gm.token}.get("/shared/sheet?link=x").fails(404)

		tb.ana.act(tb.hero, "earn", `"amount":5`).ok()
		tb.ana.act(tb.hero, "hurt", `"amount":3`).ok()
		s.next().holds(`"amount":7`).lacks("takes", "A hero")
		operator := tb.operator
		if strings.HasPrefix(tb.store, "postgres") {
			operator = operator.at(startHost(t, tb.store, nil, noLimits).url)
		}
		operator.save("/team-skin", `{"day":{"primary":"#00a"}}`).ok()
		s.next().has(primary, "#00a")

		page := tb.stranger().get("/shared" + link).ok()
		same(t, []string{page.header.Get("Referrer-Policy"), page.header.Get("Content-Security-Policy")[:22]}, []string{"no-referrer", "sandbox allow-scripts;"})
		lamp := strings.TrimPrefix(tb.ana.post(tb.hero+"-2/links", "").ok().text("link"), "/shared")
		tb.glance(lamp).holds("Lamp").lacks("A hero")
	})
}

func TestAShareLinkEndsInMidStream(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		owners := func(u user) { tb.gm.patch(tb.hero, `{"owners":["`+u.id+`"]}`).ok() }
		kept := tb.link(tb.gm)
		for _, end := range []func(){
			func() {
				tb.ana.do("DELETE", tb.hero+"/links/"+tb.ana.get(tb.hero+"/links").text("links.-1.id"), "").ok()
			},
			func() { owners(tb.bo); owners(tb.ana) },
			func() { tb.gm.do("DELETE", "/members/"+tb.ana.id, "").ok() },
		} {
			tb.ahead.Add(1e9)
			link := tb.link(tb.ana)
			s, _ := tb.watchShared(link)
			end()
			tb.gm.act(tb.hero, "hurt", `"amount":1`).ok()
			s.ends()
			tb.glance(link).fails(404)
			same(t, tb.stranger().get("/shared"+link).status, 404)
		}
		tb.glance(kept).holds(`"amount":7`)
		tb.gm.get(tb.hero+"/links").has("links.#", 1)
	})
}

func TestATreeHasAtMostSoManyLinks(t *testing.T) {
	t.Parallel()
	tb := startHost(t, campaign.Memory, crypt(t), noLimits).newTable()
	for range display.MaxLinks {
		tb.link(tb.ana)
	}
	tb.ana.post(tb.hero+"/links", "").fails(422, "100 share links")
}
