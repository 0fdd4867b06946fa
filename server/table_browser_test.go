package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/internal/testkit/flaky"
	"fabled.example/fabledc/server"
)

func TestThePageIsWhatAReloadWouldGive(t *testing.T) {
	inSittings(t, map[string]func(sitting){
		"un-sharing": sitting.unshare, "sharing at once": sitting.shareTogether, "removal": sitting.removeAndRestore,
		"history": sitting.undoInALongHistory, "members": sitting.renameAndRevoke, "seven pages": sitting.openSevenPages,
	})
}

func absent(p *browser.Page, words string) {
	p.Until(fmt.Sprintf(`!document.documentElement.outerHTML.includes(%q)`, words))
}

func (s sitting) unshare() {
	p := s.anaPage
	lich := s.gm.create(`{"parameters":{"name":"Lich"},"readers":"all"}`)
	s.gm.act(lich, "hurt", `"amount":1`).ok()
	p.Click(`a "Lich"`)
	p.See(`.sheet h2 "Lich"`) // until then, the History button may be that of the sheet before
	for _, cut := range []bool{false, true} {
		p.Click(`button "History"`)
		p.See(`dialog .line "Lich takes 1"`)
		if cut {
			s.network.Down()
		}
		s.gm.patch(lich, `{"readers":[]}`).ok()
		s.network.Up()
		absent(p, "Lich")
		p.See(`h2 "not shared with you"`)

		s.gm.patch(lich, `{"readers":"all"}`).ok()
		p.See(`.sheet h2 "Lich"`)
		p.See(`.log .line "Lich takes 1"`)
	}

	p.Click(`a "Ash"`)
	p.See(`.sheet h2 "Ash"`)
	p.Click(`button "Hurt"`)
	p.See("dialog")
	s.gm.patch(s.hero, `{"owners":[]}`).ok()
	p.Gone("dialog")
}

func (s sitting) shareTogether() {
	s.gmPage.Click(`button "Share"`)
	s.gmPage.Click(`dialog input "Bo"`)
	s.ana.patch(s.hero, `{"readers":[]}`).ok()
	s.gmPage.See(`dialog legend "Readers"`)
	s.gmPage.Click(`button "Save"`)
	s.gmPage.Gone("dialog")
	s.gm.get(s.hero).has("readers.#", 0, "owners.#", 2)

	// A page whose stream is behind adds its reader to those that are stored.
	cy := s.gm.invite("Cy", "player")
	s.gm.patch(s.hero, `{"owners":["`+s.ana.id+`"],"readers":["`+s.bo.id+`"]}`).ok()
	s.anaPage.See(`.toolbar "Shared with some"`)
	s.anaPage.Click(`button "Share"`)
	s.anaPage.Click(`dialog input "Cy"`)
	s.network.Next(flaky.Cut, "GET", "/live")
	s.network.Down()
	s.network.Up()
	s.gm.patch(s.hero, `{"readers":[]}`).ok()
	s.anaPage.Click(`button "Save"`)
	s.anaPage.Gone("dialog")
	s.gm.get(s.hero).has("readers", []string{cy.id})

	s.gmPage.Choose("Who sees my tray rolls", "Only me")
	s.gmPage.See(`.tray "A roll from a sheet reaches all who read that sheet."`)
}

func (s sitting) removeAndRestore() {
	lost := s.network.Next(flaky.LoseAnswer, "DELETE", "/elements/")
	s.anaPage.Click(`.toolbar button "Remove"`)
	s.anaPage.Click(`dialog button "Remove"`)
	s.gmPage.See(`h2 "This sheet has been removed."`)
	lost.Lift()
	absent(s.anaPage, "Ash")

	s.gmPage.Click(`a "Removed sheets"`)
	s.gmPage.See(`.rows li "Ash"`)
	s.gmPage.Audit(nil)
	s.gmPage.Click(`button "Restore Ash"`)
	s.gmPage.See(`.sheet h2 "Ash"`)
	s.anaPage.Click(`button "History"`)
	s.anaPage.See(`dialog .line "Restored"`)
}

func (s sitting) undoInALongHistory() {
	for i := range 20 {
		s.ana.act(s.hero, "earn", fmt.Sprintf(`"amount":%d`, i)).ok()
	}
	s.ana.act(s.hero, "hurt", `"amount":2`).ok()
	p := s.anaPage
	p.Resize(375, 600)
	p.Click(`button "History"`)
	p.See(`dialog .line "Ash takes 2"`)
	same(s.t, browser.Eval[float64](p, `document.querySelector("dialog").scrollTop`), 0)
	p.Click(`dialog button "Undo"`)
	s.gmPage.See(`.line[data-undone] "Ash takes 2"`)
	s.gmPage.See(`.line "Ana undoes: Ash takes 2"`)
	same(s.t, s.gmPage.Count(".line[data-undone]"), 1)
}

func (s sitting) renameAndRevoke() {
	s.gmPage.Click(`a "Members"`)
	s.gmPage.Click(`button "Rename Ana"`)
	s.gmPage.Fill("Name", "Anna"+kb.Enter)
	s.anaPage.See(`.me "Anna"`)

	s.anaPage.Click(`button "History"`)
	s.anaPage.See("dialog")
	s.gmPage.Click(`button "Remove: Anna"`)
	s.gmPage.Click(`dialog button "Remove"`)
	for range 2 {
		s.anaPage.See(`.problem "You no longer have a seat at this table"`)
		absent(s.anaPage, "Ash")
		reload(s.anaPage)
	}

	link := s.network.URL + server.Link(s.bo.token)
	for address, wanted := range map[string]string{
		link[:len(link)-4]:                       "cut short",
		strings.Split(link, "#")[0]:              "cut short",
		s.network.URL + server.Link(s.ana.token): "no longer works",
	} {
		s.anaPage.Go(address)
		s.anaPage.See(`.problem "` + wanted + `"`)
	}
	s.anaPage.Go(link + ").")
	s.anaPage.See(`.me "Bo"`)
}

// A browser has six connections to a host.
func (s sitting) openSevenPages() {
	pages := []*browser.Page{s.gmPage}
	address := browser.Eval[string](s.gmPage, "location.href")
	for len(pages) < 7 {
		p := s.gmPage.NewTab()
		p.Go(address)
		p.See(`.sheet h2 "Ash"`)
		pages = append(pages, p)
	}
	s.gmPage.Click(`button "Bless"`)
	for _, p := range pages {
		p.See(`.line "Ash glows"`)
	}
}

func TestNothingIsMadeByHalves(t *testing.T) {
	h := startHost(t, campaign.Memory, compiled(t, "../examples/heist"), noLimits)
	operator := user{t: t, base: h.url, token: operatorToken}
	network := flaky.New(t, h.url)
	p := browser.ForTest(t).NewPage()
	p.Go(network.URL + server.Link(operatorToken))
	start := func(name, gm string) {
		p.Click(`button "Start a campaign"`)
		p.Fill("Name of the campaign", name)
		p.Fill("Your name", gm+kb.Enter)
	}
	start("Stray", "")
	p.See(`.input .problem "Fill this in."`)
	p.Press(kb.Escape)
	operator.get("/api/campaigns").has("campaigns.#", 0)
	start("The Job", "Gwen")

	p.Click(`a "Create: Thief"`)
	p.Click(`button "Next"`)
	p.Fill("Name", "Nobody")
	reload(p)
	same(t, p.Text(`input "Name"`), "Nobody")
	p.Click(`button "Back"`)
	p.Click(`label "Magpie"`)
	p.Click(`input "Let the whole table read"`)
	browser.Eval[any](p, `history.back()`)
	p.See(`h2 "Welcome"`)
	browser.Eval[any](p, `history.forward()`)
	p.See(`input:checked "Let the whole table read"`)

	// A creation that turns out to be done is not offered again.
	lost := network.Next(flaky.LoseAnswer, "POST", "/elements")
	p.Click(`button "Create"`)
	lost.Met()
	reload(p)
	p.See(`.write "was done"`)
	p.See(`input:checked "A blank sheet"`)
	p.Click(`a.entrant "Magpie"`)
	p.See(`.toolbar "Shared with the table"`)
	same(t, p.Count("a.entrant"), 1)

	p.Click(`a "Home"`)
	p.Click(`summary "Rename or erase"`)
	p.Click(`button "Rename The Job"`)
	p.Fill("Name", "The Last Job"+kb.Enter)
	p.See(`a.tile "The Last Job"`)
	p.Audit(nil)
	p.Click(`button "Erase The Last Job"`)
	p.Click(`dialog button "Erase"`)
	p.Gone(`.tile "The Last Job"`)
	operator.get("/api/campaigns").has("campaigns.#", 0)
}
