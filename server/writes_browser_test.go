package server_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/internal/testkit/flaky"
	"fabled.example/fabledc/server"
)

// A sitting is a table in two browsers, with the hero in view. Ana's is behind a bad network.
type sitting struct {
	*table
	network         *flaky.Network
	anaPage, gmPage *browser.Page
}

// cryptWithButtons gives the hero a layout, with a button that asks nothing.
func cryptWithButtons(t *testing.T) []byte {
	return crypt(t,
		"schemas/hero.json", `"editable"`, `"frames": [{"id": "sheet", "source": "layouts/hero.json"}], "editable"`,
		"schemas/hero.json", `"Secret blessing", "source": "rules/actions.ts", "access": "gm"`, `"Bless", "source": "rules/actions.ts"`,
		"layouts/hero.json", "", `{"type": "column", "children": [
			{"type": "text", "text": "{name}", "style": "title"},
			{"type": "field", "field": "hp", "label": "Health"},
			{"type": "field", "field": "notes", "label": "Notes"},
			{"type": "button", "action": "hurt"},
			{"type": "button", "action": "heal"},
			{"type": "button", "action": "bless"}]}`)
}

// inSittings runs each test at a table of its own.
func inSittings(t *testing.T, tests map[string]func(sitting)) {
	chromium := browser.ForTest(t)
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			s := sitting{table: startHost(t, campaign.Memory, cryptWithButtons(t), noLimits).newTable()}
			s.network = flaky.New(t, s.url)
			s.anaPage, s.gmPage = chromium.For(t).NewPage(), chromium.For(t).NewPage()
			s.anaPage.Go(s.network.URL + server.Link(s.ana.token))
			s.gmPage.Go(s.url + server.Link(s.gm.token))
			s.gmPage.Click(`a.entrant "Ash"`)
			s.anaPage.See(`.sheet h2 "Ash"`)
			s.gmPage.See(`.sheet h2 "Ash"`)
			test(s)
		})
	}
}

func reload(p *browser.Page) { p.Do(chromedp.Reload()) }

func (s sitting) hurt(amount string) {
	s.anaPage.Click(`button "Hurt"`)
	s.anaPage.Fill("amount", amount+kb.Enter)
}

// wantLog waits until Ana's page has nothing under way, and then reads the log that the server has.
func (s sitting) wantLog(lines ...string) {
	s.t.Helper()
	s.anaPage.Gone(`[aria-busy], .write:not([data-outcome])`)
	same(s.t, s.bo.log(), append([]string{}, lines...))
}

func TestWritesOnABadNetwork(t *testing.T) {
	inSittings(t, map[string]func(sitting){
		"lost answer": sitting.loseAnAnswer, "reload": sitting.reloadMidway, "slow": sitting.waitForAnswers,
		"two writers": sitting.editTogether,
	})
}

func (s sitting) loseAnAnswer() {
	p := s.anaPage

	// Left alone, the page repeats the write until it is answered.
	lost := s.network.Next(flaky.LoseAnswer, "POST", "/actions/")
	s.hurt("1")
	p.See(`dialog .write "The server does not answer"`)
	s.gmPage.See(`.field "Health9"`)
	lost.Lift()
	p.Gone("dialog")
	s.wantLog("Ash takes 1")

	// Cancelling comes too late, and says so. The same action is then a new one.
	lost = s.network.Next(flaky.LoseAnswer, "POST", "/actions/")
	s.hurt("3")
	lost.Met()
	p.Click(`dialog footer button "Cancel"`)
	lost.Lift()
	s.anaPage.See(`.write "“Hurt” was done"`)
	s.hurt("3")
	s.gmPage.See(`.field "Health3"`)
	s.wantLog("Ash takes 1", "Ash takes 3", "Ash takes 3")
}

func (s sitting) reloadMidway() {
	p := s.anaPage
	lost := s.network.Next(flaky.LoseAnswer, "POST", "/actions/")
	s.hurt("3")
	lost.Met()
	asking := s.network.Next(flaky.Cut, "DELETE", "/keys/")
	reload(p)
	lost.Lift()

	// Until the page knows, it will not send the action again.
	p.See(`.write "Finding out how “Hurt” ended"`)
	s.hurt("3")
	p.See(`dialog .problem "still under way"`)
	p.Click(`dialog footer button "Cancel"`)
	asking.Lift()
	p.See(`.write "“Hurt” was done"`)
	s.wantLog("Ash takes 3")

	// A write that had not arrived never will, and what was typed for it is still there.
	held := s.network.Next(flaky.HoldRequest, "POST", "/actions/")
	s.hurt("2")
	held.Met()
	reload(p)
	p.See(`.write "“Hurt” was cancelled"`)
	held.Lift()
	s.wantLog("Ash takes 3")
	p.Click(`button "Hurt"`)
	same(s.t, p.Text("dialog input"), "2")
	p.Press(kb.Enter)
	p.Gone("dialog")
	s.wantLog("Ash takes 3", "Ash takes 2")
}

func (s sitting) waitForAnswers() {
	p := s.anaPage

	// A correction is neither sent nor lost.
	held := s.network.Next(flaky.HoldRequest, "POST", "/actions/hurt")
	s.hurt("3")
	p.See(`dialog form[aria-busy]`)
	p.See(`dialog .write "Sending “Hurt”"`)
	p.Audit(nil)
	p.Fill("amount", "4"+kb.Enter)
	held.Lift()
	p.See(`dialog .problem "as you had first sent it"`)
	same(s.t, p.Text("dialog input"), "4")
	s.wantLog("Ash takes 3")

	// The page does not say "cancelled" before the server has, and other buttons work meanwhile.
	held = s.network.Next(flaky.HoldRequest, "POST", "/actions/hurt")
	cancelling := s.network.Next(flaky.Cut, "DELETE", "/keys/")
	p.Press(kb.Enter)
	held.Met()
	p.Press(kb.Escape)
	p.See(`.write "Cancelling “Hurt”"`)
	p.Click(`button "Bless"`)
	s.gmPage.See(`.line "Ash glows"`)
	cancelling.Lift()
	p.See(`.write "“Hurt” was cancelled"`)
	held.Lift()
	s.wantLog("Ash takes 3", "Ash glows")

	// A button with no dialog is busy too, and a dialog that is slow to come holds up no other.
	held = s.network.Next(flaky.HoldAnswer, "POST", "/actions/bless")
	slowDialog := s.network.Next(flaky.HoldAnswer, "GET", "/actions/hurt")
	p.Click(`button "Bless"`)
	p.Click(`button[aria-busy] "Bless"`)
	p.Click(`button "Hurt"`)
	p.Click(`button "Heal"`)
	p.See(`dialog h2 "Heal"`)
	held.Lift()
	slowDialog.Lift()
	s.wantLog("Ash takes 3", "Ash glows", "Ash glows")
	same(s.t, p.Count("dialog"), 1)
}

func (s sitting) editTogether() {
	ana, gm := s.anaPage, s.gmPage
	ana.Click(`button "Edit Notes"`)
	ana.Fill("otes", "Ana's tale")
	ana.Press(kb.Escape)
	gm.Click(`button "Edit Notes"`)
	gm.Fill("otes", "Gwen's tale")
	gm.Click(`button "Save"`)
	ana.See(`.field "Gwen's tale"`)

	reload(ana)
	ana.Click(`button "Edit Notes"`)
	ana.See(`dialog .resumed`)
	ana.Click(`button "Save"`)
	ana.See(`dialog .problem .rival "Gwen's tale"`)
	same(s.t, ana.Text("dialog :is(textarea, input)"), "Ana's tale")
	s.bo.get(s.hero).has("fields.notes", "Gwen's tale")
	ana.Click(`button "Save"`)
	gm.See(`.field "Ana's tale"`)

	ana.Gone("dialog")
	ana.Click(`button "Edit Notes"`)
	ana.See("dialog")
	same(s.t, ana.Count(".resumed"), 0)
}
