package server_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/server"
)

func TestPagesInABrowser(t *testing.T) {
	chromium := browser.ForTest(t)
	for name, test := range map[string]func(*testing.T, *browser.Page){
		"every node": everyNode, "dialog": everyInput, "keyboard": keyboardAlone, "bad network": badNetwork, "long log": longLog,
		"long collection": longCollection, "French": inFrench, "French inputs": frenchInputs, "faces": facesAlone, "long figure": longFigure,
		"refusal in view": refusalInView,
	} {
		t.Run(name, func(t *testing.T) { test(t, chromium.For(t).NewPage()) })
	}
}

func sitDown(t *testing.T, p *browser.Page) *table {
	tb := atGallery(t)
	p.Go(tb.url + server.Link(tb.ana.token))
	p.See(`.sheet h2 "Ada"`)
	return tb
}

func noMarkup(t *testing.T, p *browser.Page) {
	t.Helper()
	same(t, browser.Eval[int](p, `document.querySelectorAll("body :is(b, u, s, em, img, script, sure, saw), body :not(.pips) > i").length`), 0)
}

func everyNode(t *testing.T, p *browser.Page) {
	tb := sitDown(t, p)
	if weight := p.Weight(); weight >= 100_000 {
		t.Errorf("the table page loads %d bytes of script and style", weight)
	}
	p.DoubleClick(`button "Tick"`, func() { p.See(`.text "The fuse is lit."`) })
	p.Click(`button "Edit Name"`)
	p.Fill("Name", `<img src=x> Ada`+kb.Enter)
	p.See(`.entrant "<img src=x> Ada"`)
	same(t, tb.ana.log(), []string{"Ada ticks <script>", "Ana changes Name (Ada)"})
	same(t, []int{p.Count(".pips i"), p.Count(".pips [data-filled]"), p.Count(".clock path"), p.Count(".clock [data-filled]")}, []int{4, 1, 6, 1})
	same(t, browser.Eval[string](p, `document.querySelector(".track").style.getPropertyValue("--share")`), "0.7")
	p.See(`.track "Too many pips"`)
	p.See(`.collection h2 "<s>Nail</s>"`)

	// A derived field is edited from its stored value, and a child's field through its parent's sheet.
	p.See(`.field "Luck+2"`)
	p.Click(`button "Edit Luck"`)
	same(t, p.Text("dialog input"), "1")
	p.Press(kb.Escape)
	p.Click(`button "Edit Hat's shine"`)
	p.Fill("Shine", "40"+kb.Enter)
	p.Click(`button "Charm 42"`)
	p.See(`.working .sum "Top hat · Shine40"`)
	p.Press(kb.Escape)

	p.Click(`[role=tab] "Papers"`)
	for _, query := range []string{`.items li "<em>bold</em>"`, `th "Sum"`, `td "12"`, `td .flag "No"`, `dt "gold_bits"`, `.field "Third thing–"`, `h1 "<i>Night</i> one<b>Gallery</b>"`} {
		p.See(query)
	}
	noMarkup(t, p)
	p.Resize(320, 640)
	p.Audit(nil)
}

func everyInput(t *testing.T, p *browser.Page) {
	tb := sitDown(t, p)
	p.Click(`button "Ask"`)
	p.See(`dialog .help "Every kind of <input>."`)
	p.See(`.input "How much 1 to 9In coins."`)
	same(t, p.Text(`input "How much"`), "2")
	p.Fill("plain_words", "half a sen")
	tb.gm.act(tb.hero, "tick", "").ok()
	p.See(`.line "ticks"`)
	p.Press("tence" + kb.Enter)
	p.See(`.input .problem "Roll the dice first."`)
	p.Click(`button "Roll 2d6+1"`)
	total := p.Text("dialog .total")

	p.Fill("How much", "12"+kb.Enter)
	p.See(`.input .problem "Enter a number: 1 to 9."`)
	p.Fill("How much", "1.5")
	p.Choose("Tool", "A <saw>")
	for _, choice := range []string{"<i>wild</i>", "Luck", "<s>Nail</s>"} {
		p.Click(`dialog input "` + choice + `"`)
	}
	p.Click(`button "Confirm"`)
	p.See(`dialog .problem "You must be <sure>."`)
	noMarkup(t, p)
	p.Audit(nil)
	p.Click(`input "Sure"`)
	p.DoubleClick(`button "Confirm"`, func() { p.Gone("dialog") })
	p.See(`.line "Ada asks half a sentence 1.5 <i>wild</i> saw luck <s>Nail</s> true ` + total + `"`)
	p.Gone(`.collection h2 "Nail"`)
}

func keyboardAlone(t *testing.T, p *browser.Page) {
	tb := sitDown(t, p)
	tabTo := func(words string) {
		t.Helper()
		for range 60 {
			p.Press(kb.Tab)
			if p.Count(`:is(button, a):focus "`+words+`"`) > 0 {
				return
			}
		}
		t.Fatalf("the Tab key never reaches %s", words)
	}
	tabTo("Tick")
	p.Press(kb.Enter)
	p.See(`.text "The fuse is lit."`)
	p.See(`button:focus "Tick"`)
	tabTo("Bag")
	p.Press(kb.ArrowLeft)
	tabTo("Edit Notes")
	p.Press(" ")
	p.See("textarea:focus")
	p.Press("one" + kb.Enter + "two" + kb.Tab + kb.Enter)
	p.See(`.field "one two"`)

	// An update leaves the open tab, the focus and the scroll where they were.
	p.Resize(1280, 400)
	scrolled := browser.Eval[float64](p, `document.querySelector(".stage").scrollTop = 120`)
	tb.gm.act(tb.hero, "bless", "").ok()
	p.See(`.meter "8 / 10"`)
	p.See(`button:focus "Edit Notes"`)
	same(t, browser.Eval[float64](p, `document.querySelector(".stage").scrollTop`), scrolled)
}

// badNetwork also mounts the pages below a path.
func badNetwork(t *testing.T, p *browser.Page) {
	tb := atGallery(t)
	var down atomic.Bool
	released, streamEnded := context.WithTimeout(t.Context(), time.Minute)
	defer streamEnded()
	pages := server.New(tb.service, server.Options{})
	front := httptest.NewServer(http.StripPrefix("/games", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		pages.ServeHTTP(w, r)
		if r.URL.Query().Get("element") != "" {
			streamEnded()
		}
	})))
	t.Cleanup(front.Close)
	t.Cleanup(pages.EndStreams)
	p.Go(front.URL + "/games" + server.Link(tb.ana.token))
	p.See(`.sheet h2 "Ada"`)
	p.Fill("Dice to roll", "3d")

	// A hidden page gives its connection back. Headless tabs are never hidden, so this one is told that it is.
	const hide = `Object.defineProperty(document, "hidden", {value: %t, configurable: true}).dispatchEvent(new Event("visibilitychange"))`
	browser.Eval[bool](p, fmt.Sprintf(hide, true))
	<-released.Done()
	same(t, errors.Is(released.Err(), context.Canceled), true)
	tb.gm.act(tb.hero, "bless", "").ok()
	browser.Eval[bool](p, fmt.Sprintf(hide, false))
	p.See(`.meter "8 / 10"`)

	down.Store(true)
	front.CloseClientConnections()
	p.See(`.connection "Reconnecting"`)
	tb.gm.act(tb.hero, "tick", "").ok()
	tb.gm.act(tb.hero, "tick", "").ok()
	down.Store(false)
	p.See(`.meter "2 / 4"`)
	p.Gone(`.connection "Reconnecting"`)
	same(t, p.Count(`.line "ticks"`), 2)
	same(t, p.Text(`input:focus "Dice to roll"`), "3d")

	p.Click(`button "Tick"`)
	p.See(`.meter "3 / 4"`)
}

func longLog(t *testing.T, p *browser.Page) {
	tb := sitDown(t, p)
	const lines = 350
	for i := range lines {
		tb.gm.post("/rolls", fmt.Sprintf(`{"dice":"1d1+%d"}`, i)).ok()
	}
	p.See(fmt.Sprintf(`.line "1d1+%d"`, lines-1))
	shown := func() int { return browser.Eval[int](p, `document.querySelectorAll("li.line").length`) }
	if shown() >= lines {
		t.Errorf("the page keeps all %d lines", shown())
	}
	for before := shown(); before < lines; before = shown() {
		p.Click(`button "Show earlier"`)
		p.Until(fmt.Sprintf(`document.querySelectorAll("li.line").length > %d`, before))
	}
	p.Gone(`button "Show earlier"`)
	p.Until(`[...document.querySelectorAll(".log .total")].every((total, i) => total.textContent == i + 1)`)
}

func longCollection(t *testing.T, p *browser.Page) {
	tb := sitDown(t, p)
	tb.ana.create(`{"parameters":{"name":"Hoarder","pebbles":170}}`)
	p.Click(`a "Hoarder"`)
	const whole = `document.querySelectorAll(".collection > .element").length === 172`
	p.Until(whole)
	p.Click(`[role=tab] "Hat"`)
	p.Click(`[role=tab] "Bag"`)
	p.Until(whole)
	p.Click(`.collection > :last-child button "Polish"`)
	p.See(`.collection > :last-child "Pebble 169Shine1"`)
}

func inFrench(t *testing.T, p *browser.Page) {
	tb := seated(t, "../examples/keeper", "mira-scout")
	tb.ana.act(tb.hero, "hurt", `"amount":2`).ok()
	p.Speak("fr-CA")
	p.Go(tb.url + server.Link(tb.ana.token))
	for _, query := range []string{`.sheet h2 "Mira, Éclaireur"`, `.line "JeuAna"`, `.line "Dégâts subis par Mira : 2."`, `h2 "Journal de la table"`} {
		p.See(query)
	}
	for range 2 {
		p.Gone("dialog")
		p.Click(`button "Soigner"`)
		p.Fill("Soins", "9"+kb.Enter)
	}
	p.See(`dialog .problem "il n’y a rien à soigner"`)
	p.Audit(nil)
	p.Press(kb.Escape)
	p.Choose("Langue", "English")
	p.See(`.sheet h2 "Mira, Scout"`)
	p.See(`.line "Mira takes 2 damage."`)
}

func frenchInputs(t *testing.T, p *browser.Page) {
	p.Speak("fr")
	sitDown(t, p)
	p.Click(`button "Ask"`)
	p.Click(`button "Lancer 2d6+1"`)
	p.See("dialog .total")
	p.Fill("How much", "12"+kb.Enter)
	same(t, p.Text(`.problem "de 1"`), "Saisissez un nombre\u00a0: de 1 à 9.")
	p.Fill("How much", "1,5"+kb.Enter)
	p.See(`.input .problem "Choisissez l’une des options."`)
	same(t, p.Text(`input "How much"`), "1,5")
}

func facesAlone(t *testing.T, p *browser.Page) {
	tb := sitDown(t, p)
	tb.ana.act(tb.hero, "gamble", "").ok()
	p.See(`.line .roll "2d4"`)
	same(t, []int{p.Count(".line .roll .die"), p.Count(".line .total"), p.Count(`.roll:has(.total) "2d4"`)}, []int{5, 1, 1})
}

func longFigure(t *testing.T, p *browser.Page) {
	tb := sitDown(t, p)
	p.Resize(320, 640)
	tb.ana.act(tb.hero, "set-luck", `"luck":123456789012`).ok()
	p.See(`.field "+1234567890"`)
	p.Until(`[...document.querySelectorAll(".grid > .field")].every((tile) => {
		const digits = document.createRange();
		digits.selectNodeContents(tile.querySelector(".value span"));
		return digits.getClientRects().length === 1 && digits.getBoundingClientRect().width <= tile.clientWidth;
	})`)
}

func refusalInView(t *testing.T, p *browser.Page) {
	tb := seated(t, "../examples/heist", "magpie")
	p.Resize(375, 360)
	p.Go(tb.url + server.Link(tb.bo.token))
	p.Click(`a "Create: Thief"`)
	p.Click(`button "Next"`)
	p.Fill("Name", "Nobody"+kb.Enter)
	p.See(`h3 "Skills"`)
	p.Click(`button "Next"`)
	p.Click(".chip:nth-child(1) input")
	p.Click(".chip:nth-child(2) input")
	p.Click(`button "Create"`)
	p.Until(`((note, box = note?.getBoundingClientRect()) => note && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === note)(document.querySelector(".wizard > .problem"))`)
}
