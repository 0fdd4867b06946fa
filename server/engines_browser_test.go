package server_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/server"
)

func TestOtherBrowsers(t *testing.T) {
	for name, start := range map[string]func(*testing.T) *browser.Remote{
		"WebKit": browser.WebKit, "Firefox": browser.Firefox,
	} {
		t.Run(name, func(t *testing.T) {
			tb := seated(t, "../examples/keeper", "mira-scout")
			link := tb.url + "/shared" + tb.link(tb.ana)
			blog := serveBlog(t, tb.url, link, "")
			b := start(t)

			b.Go(tb.url + server.Link(tb.ana.token))
			b.Click(`button "Take damage"`)
			b.Fill("Damage", "2,0")
			b.Click(`button "Confirm"`)
			b.Until(`document.querySelector("li.line p")?.textContent === "Mira takes 2 damage."`)
			b.Until(`!document.querySelector("dialog")`)

			s := newSkirmish(t)
			s.gm.act(s.battle, "begin", `"fighters":[`+sheetIDs(s.hero, s.goblin)+`]`).ok()
			b.Go(s.url + server.Link(s.ana.token))
			b.See(`.call "Your turn: Ash"`)
			b.Click(`button "Target Goblin"`)
			b.Click(`button "Strike"`)
			b.Click(`button "Confirm"`)
			b.See(`.order a "Bloodied"`)

			b.Go(link)
			b.See(`.sheet h2 "Mira, Scout"`)

			b.Go(blog)
			b.Until(element + `.matches(":state(live)") && ` + element + `.offsetHeight > 200`)
			b.Enter(element + `.shadowRoot.querySelector("iframe")`)
			b.Until(`getComputedStyle(document.querySelector(".sheet")).borderTopWidth === "4px"`)
			before := b.Until(`document.querySelector("[role=meter]").ariaValueNow`)
			tb.ana.act(tb.hero, "hurt", `"amount":1`).ok()
			b.Until(fmt.Sprintf(`document.querySelector("[role=meter]").ariaValueNow == %s - 1`, before))
		})
	}
}

// serveBlog returns the address of a page, of another origin, that runs a script and embeds a share link.
func serveBlog(t *testing.T, origin, link, script string) string {
	blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><title>Blog</title><script>%s</script>
			<script src="%s/assets/fabled-sheet.js"></script><fabled-sheet src="%s"></fabled-sheet>`, script, origin, link)
	}))
	t.Cleanup(blog.Close)
	return blog.URL
}

func TestAnEmbedWhoseFirstLoadFailsTriesAgain(t *testing.T) {
	chromium := browser.ForTest(t)
	for name, failing := range map[string]string{"page": "/shared", "script": "/assets/embed/frame.js"} {
		t.Run(name, func(t *testing.T) {
			tb := atGallery(t)
			pages := server.New(tb.service, server.Options{})
			var isUp atomic.Bool
			front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == failing && !isUp.Load() {
					http.Error(w, "restarting", http.StatusBadGateway)
					return
				}
				pages.ServeHTTP(w, r)
			}))
			t.Cleanup(front.Close)
			t.Cleanup(pages.EndStreams)

			p := chromium.For(t).NewPage()
			p.Go(serveBlog(t, front.URL, front.URL+"/shared"+tb.link(tb.ana), ""))
			p.See("fabled-sheet:state(lost)")
			isUp.Store(true)
			p.See("fabled-sheet:state(live)")
		})
	}
}

func TestAnEmbedDoesWithoutWhatIOS16Lacks(t *testing.T) {
	p := browser.ForTest(t).NewPage()
	tb := atGallery(t)
	const older = `delete Document.prototype.adoptedStyleSheets;
		delete ShadowRoot.prototype.adoptedStyleSheets;
		delete HTMLElement.prototype.attachInternals;
		delete URL.parse;
		CSS.supports = () => false;`
	p.Go(serveBlog(t, tb.url, tb.url+"/shared"+tb.link(tb.ana), older))
	p.Until(element + `.shadowRoot.textContent.includes("Live") && ` + element + `.offsetHeight > 200`)
	const background = `getComputedStyle(` + element + `.shadowRoot.querySelector("div")).backgroundColor`
	same(t, browser.Eval[string](p, background), "rgb(244, 238, 224)")
}
