package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/server"
)

// A scorePad is a phone that has opened the link of a server with no bundle.
type scorePad struct {
	*browser.Page
	t *testing.T
}

func openScorePad(t *testing.T, b *browser.Browser, url, language string) scorePad {
	p := scorePad{b.NewPage(), t}
	p.Resize(360, 740)
	p.Speak(language)
	p.Go(url + server.Link(operatorToken))
	return p
}

// Press sends each \r as a real keyboard does: as one event, which a page may keep from submitting its form.
func (p scorePad) Press(keys string) {
	p.t.Helper()
	for i, text := range strings.Split(keys, "\r") {
		if i > 0 {
			_, err := chromedp.Call(p.Context, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 13})
			must(p.t, err)
		}
		p.Page.Press(text)
	}
}

func (p scorePad) Fill(label, keys string) {
	p.t.Helper()
	p.Page.Fill(label, "")
	p.Press(keys)
}

func (p scorePad) importGame(text string) {
	p.t.Helper()
	file := filepath.Join(p.t.TempDir(), "game.json")
	must(p.t, os.WriteFile(file, []byte(text), 0o644))
	p.See("label.import")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{file}))
}

// catchUp spares the test the wait for the page's next look at the server.
func (p scorePad) catchUp() {
	p.t.Helper()
	p.Until(`document.dispatchEvent(new Event("visibilitychange"))`)
}

// ranking waits for the end screen, and gives its lines.
func (p scorePad) ranking() string {
	p.t.Helper()
	p.See(".ranking")
	return browser.Eval[string](p.Page, `[...document.querySelectorAll(".ranking li")].map((line) => line.textContent).join(", ")`)
}

func TestScorePages(t *testing.T) {
	b := browser.ForTest(t)
	for _, play := range []func(*testing.T, *browser.Browser, *host){playWithAReset, playToACustomTarget, playByCategories} {
		play(t, b, startHost(t, campaign.Memory, nil, noLimits))
	}
}

func playWithAReset(t *testing.T, b *browser.Browser, h *host) {
	const hostile = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3" onload="window.ran = true"><script>window.ran = true</script><rect width="9" height="3"/></svg>`
	p := openScorePad(t, b, h.url, "en")
	p.importGame(exampleGame(t, "low-tide", withPictures(hostile)...))
	p.See(`a.game-tile "Low Tide"`)
	p.importGame(exampleGame(t, "low-tide", "Low Tide", "Broken", `"maxPlayers": 6`, `"maxPlayers": 21`, "#0b5d7a", "blue"))
	p.See(`.findings li "line 7maxPlayers"`)
	p.See(`.findings li "line 13colors.primary"`)
	p.Audit(nil)
	p.Press(kb.Escape)
	p.Click(`a.game-tile "Low Tide"`)
	p.Fill("Player 1", "Ana\r<b>Bo")
	p.Click(`button "Start the game"`)

	p.See(`.heading p "Keep your water low"`)
	p.Fill("Ana", "25\r10,5")
	p.DoubleClick(`button "Enter round 1"`, func() { p.See(`h2 "Round 2"`) })
	p.Fill("Ana", "35\r3")
	p.Click(`button "Change the sign of <b>Bo"`)
	p.Press("\r")
	p.See(`p.reset "Ana lands on exactly 60, and goes to 30"`)
	p.Press("31\r\r")
	same(t, p.ranking(), "1 <b>Bo 7.5, 2 Ana 61")

	p.Click(`button "Correct round 1"`)
	p.Press("26\r\r")
	p.See(`td "kept, and not counted"`)
	same(t, []any{p.ranking(), p.Count(".rounds tbody"), p.Count("small.reset")}, []any{"1 <b>Bo 7.5, 2 Ana 61", 3, 0})
	p.Until(`document.querySelector(".ending img").naturalWidth > 0`)
	p.Audit(nil)

	p.Go(browser.Eval[string](p.Page, `document.querySelector(".ending img").src`))
	same(t, browser.Eval[[]any](p.Page, `[document.documentElement.tagName, "ran" in window]`), []any{"svg", false})
	if blocked := p.Errors(); !strings.Contains(strings.Join(blocked, "\n"), "sandboxed") {
		t.Errorf("the browser did not say that it stopped the script: %q", blocked)
	}
}

func playToACustomTarget(t *testing.T, b *browser.Browser, h *host) {
	p := openScorePad(t, b, h.url, "fr")
	p.importGame(exampleGame(t, "summit", "#5b3a9e", "#fe0"))
	p.Click(`a.game-tile "Summit"`)
	p.See(`legend "Peak"`)
	same(t, p.Count(`input "Our height"`), 0)
	p.Click(`label "A height of our own"`)
	p.Fill("Our height", "0\r")
	p.See(`.problem "supérieur à 0"`)
	p.Fill("Our height", "20,5")
	p.Audit(nil)
	p.Press("\r")
	p.See(`li "Fin à 20,5"`)

	// Another phone enters the round that this one is typing, and this one is reloaded.
	p.Fill("Joueur 1", "1,125\r2")
	other := openScorePad(t, b, h.url, "en")
	other.Click(`.games a "Summit"`)
	other.Fill("Joueur 1", "5\r18.5\r")
	other.See(`h2 "Round 2"`)
	p.Go(browser.Eval[string](p.Page, "location.href"))
	p.See(`p.moved "La manche 1 a été enregistrée"`)
	p.Audit(nil)
	p.Click(`button "Valider la manche 2"`)
	p.Click(`dialog button "Non, valider la mienne"`)
	same(t, p.ranking(), "1 Joueur 2 20,5, 2 Joueur 1 6,125")
	other.catchUp()
	other.See(`h2 "Joueur 2 wins"`)
}

// playByCategories uses the keyboard alone once the game is chosen.
func playByCategories(t *testing.T, b *browser.Browser, h *host) {
	p := openScorePad(t, b, h.url, "en")
	p.importGame(exampleGame(t, "orchard"))
	p.Click(`a.game-tile "Orchard"`)
	p.Fill("Player 1", "Ana\rBo\r\rCy\r\t \t\r")
	p.See(`h2 "Final count"`)
	p.Fill("Ana", "10\r7\rx\r"+"2\r5\r\r"+"3\r3\r1\r")
	p.See(`h3 "Lost to crows"`)
	p.Press("-1\r-1\r\r")
	p.See(`.problem "Cy, Apples"`)
	p.Audit(nil)
	p.Press("\b4\r\r\r\r\r\r\r\r\r\r")
	same(t, p.ranking(), "1 Ana 14, 1 Bo 14, 3 Cy 5")
	p.See(`h2 "Ana and Bo share the win"`)

	p.Click(`a "Play again"`)
	p.Click(`button "Start the game"`)
	p.See(`.categories button "Honey"`)
	p.Click(`button "End the game"`)
	p.See(`h2 "No round was played"`)
	p.Click(`a "Games"`)
	p.Click(`a.game-tile "Orchard"`)
	p.Click(`button "Remove this game"`)
	p.Click(`dialog button "Remove this game"`)
	p.See(`.games a "share the win"`)
	same(t, []int{p.Count("a.game-tile"), p.Count(".games a")}, []int{0, 2})
	p.Audit(nil)
}
