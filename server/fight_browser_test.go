package server_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/internal/testkit/flaky"
	"fabled.example/fabledc/server"
)

// A skirmish is two knights and three beasts, of which one lurks unseen, in three browsers.
// Bo's is a phone's, behind a bad network.
type skirmish struct {
	*table
	network                     *flaky.Network
	gmPage, anaPage, boPage     *browser.Page
	birch, goblin, wolf, lurker string
	battle                      string
}

func newSkirmish(t *testing.T) *skirmish {
	source, err := os.ReadFile("testdata/skirmish.txtar")
	must(t, err)
	book := compilertest.Build(t, compilertest.Write(t, string(source))).Bundle
	s := &skirmish{table: startHost(t, campaign.Memory, book, noLimits).newTable()}
	s.birch = s.bo.create(`{"parameters":{"name":"Birch"},"readers":"all"}`)
	s.goblin = s.gm.create(`{"framework":"beast","parameters":{"name":"Goblin"}}`)
	s.wolf = s.gm.create(`{"framework":"beast","parameters":{"name":"Wolf"}}`)
	s.lurker = s.gm.create(`{"framework":"beast","parameters":{"name":"Lurker","revealed":false}}`)
	s.battle = s.gm.create(`{"framework":"battle","parameters":{"name":"The Ford"},"readers":"all"}`)
	return s
}

func inSkirmishes(t *testing.T, tests map[string]func(*skirmish)) {
	chromium := browser.ForTest(t)
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			s := newSkirmish(t)
			s.network = flaky.New(t, s.url)
			s.gmPage, s.anaPage, s.boPage = chromium.For(t).NewPage(), chromium.For(t).NewPage(), chromium.For(t).NewPage()
			s.boPage.Resize(375, 667)
			s.gmPage.Go(s.url + server.Link(s.gm.token))
			s.anaPage.Go(s.url + server.Link(s.ana.token))
			s.boPage.Go(s.network.URL + server.Link(s.bo.token))
			s.gmPage.Click(`.party a "The Ford"`)
			s.gmPage.See(`.party a[aria-current=true] "The Ford"`)
			s.anaPage.See(`.sheet h2 "Ash"`)
			s.boPage.See(`.sheet h2 "Birch"`)
			test(s)
		})
	}
}

// sheetIDs lists sheets as a target input takes them.
func sheetIDs(paths ...string) string {
	return `"` + strings.ReplaceAll(strings.Join(paths, `","`), "/elements/", "") + `"`
}

func (s *skirmish) begin() {
	fighters := sheetIDs(s.hero, s.goblin, s.lurker, s.wolf, s.birch)
	s.gm.act(s.battle, "begin", `"fighters":[`+fighters+`]`).ok()
	for _, p := range []*browser.Page{s.gmPage, s.anaPage, s.boPage} {
		p.See(".order")
	}
}

// effort gives how many times the mouse and the keys were pressed on a page during some play.
func effort(p *browser.Page, play func()) int {
	browser.Eval[any](p, `window.presses = 0, onpointerdown = onkeydown = () => { presses++ }, null`)
	play()
	return browser.Eval[int](p, "presses")
}

func texts(p *browser.Page, selector string) []string {
	return browser.Eval[[]string](p, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((each) => each.textContent)`, selector))
}

func TestAFightInThreeBrowsers(t *testing.T) {
	inSkirmishes(t, map[string]func(*skirmish){
		"targets": (*skirmish).pickTargets, "turns": (*skirmish).takeTurns, "history": (*skirmish).undoAcrossSheets,
	})
}

func TestAnAttackInDelverIsThreeTapsOnAPhone(t *testing.T) {
	p := browser.ForTest(t).NewPage()
	tb := seated(t, "../examples/delver", "brannoch")
	expedition := tb.gm.create(`{"framework":"expedition","readers":"all"}`)
	tb.gm.act(expedition, "gather", `"heroes":[`+sheetIDs(tb.hero)+`]`).ok()
	tb.gm.act(expedition, "add-foes", `"monster":"bridge-ogre"`).ok()
	p.Resize(375, 667)
	p.Go(tb.url + server.Link(tb.ana.token))
	p.See(`.order a "Bridge ogre"`)
	same(t, effort(p, func() {
		p.Click(`button "Attack"`)
		p.Click(`dialog input "Bridge ogre"`)
		p.Click(`button "Confirm"`)
		p.Until(`/Brannoch (hits|misses) Bridge ogre/.test(document.querySelector(".notice")?.textContent)`)
	}), 3)
	p.Gone("dialog")
	p.Audit(skinFollows(p))
}

func (s *skirmish) pickTargets() {
	ana, bo := s.anaPage, s.boPage
	s.begin()
	same(s.t, effort(ana, func() {
		ana.Click(`button "Strike"`)
		ana.Click(`dialog input "Goblin"`)
		ana.Click(`button "Confirm"`)
		s.gmPage.See(`.party a "Goblin15 / 17"`)
		ana.See(`.party a "GoblinBeastBloodied"`)
		bo.See(`.order a "GoblinBloodied"`)
	}), 3)
	absent(bo, "/ 17")

	// The last target is remembered, through a reload too.
	reload(ana)
	ana.See(`.sheet h2 "Ash"`)
	same(s.t, effort(ana, func() {
		ana.Click(`button "Strike"`)
		ana.Click(`button "Confirm"`)
		s.gmPage.See(`.party a "Goblin13 / 17"`)
	}), 2)

	// The roster picks one before the dialog opens, and while it is open.
	ana.Gone("dialog")
	ana.Click(`button "Target Wolf"`)
	ana.Click(`button "Strike"`)
	ana.See(`dialog input:checked "Wolf"`)
	ana.ClickOver(`.party a "Birch"`)
	ana.See(`dialog input:checked "Birch"`)
	ana.Audit(nil)
	ana.Press(kb.Enter)
	bo.See(`.meter "8 / 10"`)
	ana.See(`.party a "Birch8 / 10"`)
	ana.Gone(`dialog, .aim[aria-pressed=true]`)

	// Several stay within their bounds, and the list follows play.
	bo.Click(`button "Sweep"`)
	bo.Click(`dialog input "Wolf"`)
	bo.Click(`button "Confirm"`)
	bo.See(`dialog .problem "Choose 2."`)
	bo.Click(`dialog input "Goblin"`)
	s.gm.act(s.lurker, "lurk", "").ok()
	bo.See(`dialog input:disabled "Lurker"`)
	bo.Audit(nil)
	s.gm.act(s.wolf, "lurk", "").ok()
	bo.Gone(`dialog input "Wolf"`)
	bo.Click(`dialog input "Lurker"`)
	lost := s.network.Next(flaky.LoseAnswer, "POST", "/actions/")
	bo.Click(`button "Confirm"`)
	bo.See(`dialog .write "The server does not answer"`)
	lost.Lift()
	bo.Gone("dialog")
	s.gm.get(s.lurker).has("fields.hp", 16)
	s.gm.get(s.goblin).has("fields.hp", 12)

	// A page that is behind may aim at one who has gone.
	s.network.Next(flaky.Cut, "GET", "/live")
	s.network.Down()
	s.network.Up()
	s.gm.act(s.lurker, "lurk", "").ok()
	bo.Click(`button "Strike"`)
	bo.Click(`dialog input "Lurker"`)
	bo.Click(`button "Confirm"`)
	bo.See(`dialog .problem "Choose a target"`)
}

func (s *skirmish) takeTurns() {
	gm, ana, bo := s.gmPage, s.anaPage, s.boPage
	s.begin()
	ana.See(`[role=status] a "Your turn: Ash"`)
	ana.Until(`document.title.startsWith("● Your turn: Ash")`)
	bo.See(`.order [aria-current=step] "Ash"`)
	bo.See(`.fight a "The Ford · Round 1"`)
	same(s.t, texts(bo, ".order strong"), []string{"Ash", "Goblin", "Wolf", "Birch"})
	same(s.t, bo.Count(".call")+gm.Count(".call"), 0)

	s.gm.patch(s.battle, `{"readers":[]}`).ok()
	gm.See(`.fight .tag "Not shared with players"`)
	bo.Gone(".order")
	s.gm.patch(s.battle, `{"readers":"all"}`).ok()
	gm.Gone(`.fight .tag "Not shared with players"`)

	// A frame's buttons act on its own sheet, and it follows play.
	gm.Click(`button "Next turn"`)
	gm.See(`.call "Your turn: Goblin"`)
	gm.See(`.ref[aria-current=true] a "Goblin"`)
	ana.Gone(".call")
	gm.Click(`.ref.framed button "Strike"`)
	gm.See(`dialog h2 "Goblin · Strike"`)
	gm.Click(`dialog input "Birch"`)
	gm.Click(`button "Confirm"`)
	gm.See(`.ref a "Birch8 / 10"`)
	s.ana.act(s.hero, "strike", `"target":`+sheetIDs(s.goblin)).ok()
	gm.See(`.ref.framed .meter "15 / 17"`)
	gm.Audit(nil)

	// An onlooker has a row in place of the frame, and a page with what all can see.
	ana.Click(`.fight a "The Ford"`)
	ana.See(`.ref a "GoblinBloodied"`)
	same(s.t, ana.Count(".ref.framed"), 0)
	absent(ana, "Lurker")
	s.gm.act(s.lurker, "lurk", "").ok()
	ana.See(`.order a "Lurker"`)
	ana.Click(`.ref a "Lurker"`)
	ana.See(`.sheet .field "Unhurt"`)
	same(s.t, ana.Count(".stage button"), 0)
	s.gm.act(s.lurker, "lurk", "").ok()
	absent(ana, "Lurker")

	// The order stays through an unseen creature's turn. A hidden page still learns of its own.
	bo.Click(`.panes button "Log"`)
	gm.Click(`button "Next turn"`)
	bo.Gone(`.order [aria-current=step]`)
	bo.See(`.order a "Birch"`)
	browser.Eval[bool](bo, `Object.defineProperty(document, "hidden", {value: true}).dispatchEvent(new Event("visibilitychange"))`)
	s.gm.act(s.battle, "next", "").ok()
	s.gm.act(s.battle, "next", "").ok()
	bo.Until(`document.title.startsWith("● Your turn: Birch")`)
	bo.Until(`document.querySelector(".order [aria-current=step]").getBoundingClientRect().right <= innerWidth`)
	gm.Click(`.ref.framed h2 "Birch"`)
	gm.See(`.toolbar "Knight"`)

	// A save outlasts the fight, and a cut network.
	s.network.Down()
	s.gm.act(s.goblin, "breathe", `"target":`+sheetIDs(s.birch)).ok()
	s.network.Up()
	bo.See(`.call "Waiting for Birch: Fiery breath"`)
	bo.Audit(nil)
	s.gm.patch(s.hero, `{"owners":["`+s.bo.id+`"]}`).ok()
	s.gm.act(s.goblin, "breathe", `"target":`+sheetIDs(s.hero)).ok()
	bo.See(`.call "Waiting for Ash and 1 more: Fiery breath"`)
	s.gm.post(s.goblin+"/undo", "").ok()
	bo.See(`.call "Waiting for Birch"`)
	s.gm.act(s.battle, "end", "").ok()
	bo.Gone(".order")
	bo.Click(`.call "Fiery breath"`)
	bo.Click(`button "Resist"`)
	bo.Gone(".call")
	bo.Until(`document.title.startsWith("Birch")`)
}

func (s *skirmish) undoAcrossSheets() {
	gm, ana, bo := s.gmPage, s.anaPage, s.boPage
	s.begin()
	gm.Click(`button "History"`)
	gm.See(`dialog .change "AshGoblinLurkerWolfBirch"`)

	s.gm.act(s.lurker, "strike", `"target":`+sheetIDs(s.birch)).ok()
	s.ana.act(s.hero, "strike", `"target":`+sheetIDs(s.birch)).ok()
	bo.Click(`button "History"`)
	bo.See(`dialog .line "Something that you did not see"`)
	bo.See(`dialog .line "Someone strikes Birch."`)
	bo.See(`dialog .line strong "Ash · Strike"`)
	absent(bo, "Lurker")

	// Undo is offered only while every sheet is as the action left it.
	ana.Click(`button "History"`)
	ana.See(`dialog button "Undo"`)
	s.gm.act(s.goblin, "strike", `"target":`+sheetIDs(s.birch)).ok()
	ana.Gone(`dialog button "Undo"`)
	s.gm.post(s.goblin+"/undo", "").ok()
	ana.Click(`dialog button "Undo"`)
	bo.See(`dialog .line[data-undone] "Ash strikes Birch."`)
	s.gm.get(s.birch).has("fields.hp", 8)

	s.bo.act(s.birch, "strike", `"target":`+sheetIDs(s.wolf)).ok()
	bo.See(`dialog button "Undo"`)
	held := s.network.Next(flaky.HoldRequest, "POST", "/undo")
	bo.Click(`dialog button "Undo"`)
	held.Met()
	s.ana.act(s.hero, "strike", `"target":`+sheetIDs(s.wolf)).ok()
	held.Lift()
	bo.See(`dialog .problem "another sheet too, which has since been changed"`)
	bo.Audit(nil)
}
