package server_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/server"
)

// An evening is a game of Delver, played with nothing but three browsers.
type evening struct {
	*testing.T
	gm, ana, bo *browser.Page
}

func TestAnEveningOfDelver(t *testing.T) {
	chromium := browser.ForTest(t)
	h := startHost(t, campaign.Memory, compiled(t, "../examples/delver"), noLimits)
	e := evening{t, chromium.NewPage(), chromium.NewPage(), chromium.NewPage()}
	e.bo.Resize(375, 740)
	e.gather(h.url + server.Link(operatorToken))
	e.makeHeroes()
	e.fight()
	e.whisper()
	e.shop()
	e.takeItBack()
	e.leave()
}

func (e evening) gather(link string) {
	e.gm.Go(link)
	e.gm.See(`button "Start a campaign"`)
	e.gm.Until(`!location.href.includes("#")`)
	e.gm.Audit(nil)
	e.gm.Click(`button "Start a campaign"`)
	e.gm.Fill("Name of the campaign", "The Salt Stair")
	e.gm.Fill("Your name", "Gwen"+kb.Enter)
	e.gm.Click(`a "Invite players"`)
	for _, guest := range []struct {
		name string
		page *browser.Page
	}{{"Ana", e.ana}, {"Bo", e.bo}} {
		e.gm.Fill("Name", guest.name+kb.Enter)
		link = e.gm.Text(`input "Invite link for ` + guest.name + `"`)
		e.gm.Press(kb.Escape)
		guest.page.Go(link)
		guest.page.See(`h2 "Welcome to the table, ` + guest.name + `"`)
	}
	e.gm.See(`.rows li "Bo"`)
	e.gm.Audit(nil)

	// Trying a player's link does not cost the GM their seat.
	e.gm.Go(link)
	e.gm.See(`dialog "Play as Bo"`)
	e.gm.Click(`button "Cancel"`)
	e.gm.Click(`a "Gwen · GM"`)
}

func (e evening) makeHeroes() {
	e.ana.Click(`a "Create: Hero"`)
	e.ana.Click(`button "Next"`)
	e.ana.Fill("Name", "Ilse"+kb.Enter)
	e.ana.Fill("Might", "40"+kb.Enter)
	e.ana.See(`.input .problem "Enter a number: 8 to 16."`)
	e.ana.Audit(nil)
	e.ana.Fill("Might", "16"+kb.Enter)
	e.ana.See(`.summary .problem "add up to 76"`)
	// The summary follows the typing, so it may come before the answer to Enter.
	const answered = `.wizard:not([aria-busy])`
	e.ana.See(answered)
	// A refusal leaves the focus with one who has gone on to another box.
	browser.Eval[bool](e.ana, `((form) => {
		form.requestSubmit();
		form.querySelector("input").focus();
		return true;
	})(document.querySelector(".wizard"))`)
	e.ana.See(answered)
	e.ana.See(`input:focus "Might"`)
	e.ana.Fill("Charm", "10")
	e.ana.See(`.summary "Points left: 0."`)
	e.ana.Click(`button "Next"`)
	for _, skill := range []string{"Climbing", "Lore", "Swimming"} {
		e.ana.Click(`input "` + skill + `"`)
	}
	e.ana.See(`input:checked "Let the whole table read"`)
	e.ana.Click(`button "Back"`)
	same(e, e.ana.Text(`input "Might"`), "16")
	e.ana.Click(`button "Next"`)
	e.ana.Click(`button "Create"`)
	e.ana.See(`.sheet h2 "Ilse"`)

	e.bo.Click(`a "Create: Hero"`)
	e.bo.Click(`label "Issak"`)
	e.bo.Click(`input:checked "Let the whole table read"`)
	e.bo.Click(`button "Create"`)
	e.bo.See(`.sheet h2 "Issak"`)
	e.gm.See(`.entrant "Issak"`)
	e.bo.Click(`button "Share"`)
	e.bo.See(`dialog`)
	e.ana.See(`.entrant "Issak"`)
	same(e, e.ana.Count(`.entrant:has(.health) "Issak"`), 0)
	e.bo.Click(`input "Ana"`)
	e.bo.Click(`button "Save"`)
	e.ana.See(`.entrant:has(.health) "Issak"`)
}

func (e evening) fight() {
	e.gm.Click(`.party a "Create"`)
	e.gm.Click(`.wizard input "Expedition"`)
	e.gm.See(`h2 "Expedition"`)
	e.gm.Click(`button "Next"`)
	e.gm.Click(`button "Create"`)
	e.gm.Click(`button "Lay an ambush"`)
	e.gm.Choose("Monster", "Cellar rat")
	e.gm.Click(`button "Confirm"`)
	e.gm.See(`.collection [role=meter] "Hit points"`)

	e.bo.Click(`.panes button "Party"`)
	e.bo.Click(`a "Ilse"`)
	e.bo.See(`.sheet h2 "Ilse"`)
	var most int
	_, err := fmt.Sscan(e.bo.Text(".meter .value"), &most)
	must(e, err)
	same(e, e.bo.Count("button.action"), 0)
	e.ana.Click(`button "Take damage"`)
	e.ana.Fill("Damage", "5"+kb.Enter)
	e.bo.See(`.notice "Ilse takes 5 damage."`)
	wounded := fmt.Sprint(most-5, " / ", most)
	same(e, e.bo.Text(".meter .value"), wounded)
	e.gm.See(`.entrant .health "` + wounded + `"`)
	e.bo.Audit(skinFollows(e.bo))
	e.gm.Audit(skinFollows(e.gm))

	e.ana.Click(`button "Take damage"`)
	e.ana.Fill("Damage", "99"+kb.Enter)
	e.ana.Click(`button "Death save"`)
	e.ana.Click(`button "Roll 1d20"`)
	e.ana.Click(`button "Roll again"`)
	e.ana.See(`dialog .tag "Rolls set aside: 1"`)
	same(e, e.ana.Count("dialog input"), 0)
	total := e.ana.Text("dialog .total")
	e.ana.Press(kb.Enter)
	e.gm.See(`.line:has(.game) .tag "Rolls set aside: 1"`)
	same(e, e.gm.Text(".line:has(.game):has(.warning) .die"), total)
}

// skinFollows waits until the sheet is drawn in the skin's preset for a scheme.
func skinFollows(p *browser.Page) func(scheme string) {
	return func(scheme string) {
		p.Until(`document.querySelector(".sheet").dataset.theme === "` + scheme + `"`)
	}
}

func (e evening) whisper() {
	e.ana.Choose("Who sees my rolls", "The GMs and me")
	e.ana.Click(`button "with 8 sides"`)
	e.ana.Click(`button "with 8 sides"`)
	e.ana.Click(`.tray button "Roll"`)
	e.gm.See(`.line.whisper "2d8"`)
	e.gm.Fill("Dice to roll", "2d"+kb.Enter)
	e.gm.See(`.tray .problem "cannot be rolled"`)
	e.gm.Fill("Dice to roll", "4d6kh3"+kb.Enter)
	e.bo.Click(`.panes button "Log"`)
	e.bo.See(`.log .line "4d6kh3"`)
	same(e, []int{e.bo.Count(".log .line:last-child .die"), e.bo.Count(".log .line:last-child .dropped"), e.bo.Count(`.line "2d8"`)}, []int{4, 1, 0})
	e.bo.Audit(nil)
}

func (e evening) shop() {
	e.ana.Click(`[role=tab] "Pack"`)
	e.ana.Click(`button "Edit Gold"`)
	e.ana.Fill("Gold", "0"+kb.Enter)
	e.ana.Gone("dialog")
	e.ana.Click(`button "Get a weapon"`)
	e.ana.See(`dialog input "Found or given"`)
	same(e, e.ana.Count(`dialog input "Sling"`), 0)
	e.ana.Click(`input "Found or given"`)
	e.ana.Click(`dialog input "Sling"`)
	e.ana.Click(`button "Confirm"`)
	e.ana.See(`.collection .text "Sling"`)

	e.ana.Click(`button "Defence"`)
	e.ana.Click(`dialog button "1"`)
	e.ana.See(`.working .working .result "Half of the score above 10"`)
	e.ana.Audit(nil)
	e.ana.Press(kb.Escape)

	e.ana.Click(`[role=tab] "Story"`)
	e.ana.See(`.field "Experience"`)
	same(e, e.ana.Count(`button "Award experience"`), 0)
	e.gm.Click(`a "Ilse"`)
	e.gm.Click(`[role=tab] "Story"`)
	e.gm.Click(`button "Award experience"`)
	e.gm.Fill("Experience", "77"+kb.Enter)
	e.ana.See(`.field "Experience77"`)
}

func (e evening) takeItBack() {
	e.ana.Click(`button "History"`)
	e.ana.See(`dialog .change "77"`)
	same(e, []int{e.ana.Count(`dialog button "Undo"`), e.ana.Count(`dialog .line "Award"`)}, []int{0, 0})
	e.gm.Click(`button "History"`)
	e.gm.Click(`dialog button "Undo"`)
	e.ana.See(`dialog .tag "Undone"`)
	e.ana.Audit(nil)
	e.ana.Click(`dialog button "Undo"`)
	e.gm.See(`dialog .change "losesSling"`)
	e.gm.Press(kb.Escape)
	e.ana.Press(kb.Escape)
	e.ana.See(`.field "Experience0"`)
}

func (e evening) leave() {
	e.gm.Click(`a "Members"`)
	e.gm.Click(`button "Remove: Bo"`)
	e.gm.Click(`dialog button "Remove"`)
	e.bo.See(`.problem "You no longer have a seat"`)
	e.gm.Gone(`.rows li "Bo"`)

	e.gm.Click(`button "New link: Gwen"`)
	e.gm.Click(`dialog button "New link"`)
	link := e.gm.Text(`input "Invite link for Gwen"`)
	e.bo.Go(link)
	e.bo.See(`.sheet h2 "The Salt Stair"`)
	e.gm.Press(kb.Escape)
	e.gm.Fill("Dice to roll", "7d4"+kb.Enter)
	e.gm.See(`.line "7d4"`)
	e.bo.Go(link[:len(link)-4])
	e.bo.See(`.problem "cut short"`)
}
