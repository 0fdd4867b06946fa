package server_test

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/internal/testkit/flaky"
	"fabled.example/fabledc/server"
)

func TestSkinsInABrowser(t *testing.T) {
	chromium := browser.ForTest(t)
	for name, test := range map[string]func(*table, *browser.Page){
		"embedded": embeddedSheet, "origins": allowedOrigins, "tab": skinTab, "team": teamPage, "media": mediaNodes,
	} {
		t.Run(name, func(t *testing.T) {
			test(startHost(t, campaign.Memory, crypt(t, dressed()...), noLimits).newTable(), chromium.For(t).NewPage())
		})
	}
}

func mediaNodes(tb *table, p *browser.Page) {
	p.Go(tb.url + server.Link(tb.ana.token))
	p.Until(`document.querySelector("img.media[alt=Crest]")?.naturalWidth && document.querySelector("img.media").height === 40`)
	same(tb.t, p.Count("audio"), 0) // its slot is unset

	const silence = "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x04\x00\x00\x00\x80\x80\x80\x80"
	tb.gm.save("/skin", `{"day":{"song":"`+tb.gm.upload("/skin", "song", silence)+`"}}`).ok()
	p.See(`audio[controls]:not([autoplay]) "Song"`)
	p.Until(`document.querySelector("audio").duration > 0`)
}

// A site is a server of another origin, which remembers the Referer of each path that it was asked for.
type site struct {
	*httptest.Server
	asked sync.Map
}

// startSite serves https to a page that takes its certificate.
func startSite(t *testing.T, p *browser.Page, serve http.HandlerFunc) *site {
	s := &site{}
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.asked.Store(r.URL.Path, r.Referer())
		serve(w, r)
	}))
	s.Config.ErrorLog = log.New(io.Discard, "", 0) // the browser's first handshake fails
	s.StartTLS()
	t.Cleanup(s.Close)
	_, err := chromedp.Call(p.Context, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
	must(t, err)
	return s
}

// embed opens a page of another origin that holds some markup.
func (tb *table) embed(p *browser.Page, markup string) {
	blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><title>Blog</title><script src="%s/assets/fabled-sheet.js" async></script>%s`, tb.url, markup)
	}))
	tb.t.Cleanup(blog.Close)
	p.Go(blog.URL)
	p.See("fabled-sheet:state(live)")
}

// shows waits for a colour to cover some of the screen, which is the one way to see into a sandboxed frame.
func shows(t *testing.T, p *browser.Page, color uint32) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		shot, err := chromedp.Run(p.Context, chromedp.CaptureScreenshot())
		must(t, err)
		picture, err := png.Decode(bytes.NewReader(shot))
		must(t, err)
		found := 0
		for y := 0; y < picture.Bounds().Dy(); y += 8 {
			for x := 0; x < picture.Bounds().Dx(); x += 8 {
				if r, g, b, _ := picture.At(x, y).RGBA(); r>>8<<16|g>>8<<8|b>>8 == color {
					found++
				}
			}
		}
		if found >= 12 {
			return
		}
	}
	t.Fatalf("the page never showed #%06x", color)
}

const (
	daySurface, duskSurface, sepiaSurface, crestColor = 0xfffff0, 0x101820, 0xf0e0c0, 0xaa8800

	element = `document.querySelector("fabled-sheet")`
)

func embeddedSheet(tb *table, p *browser.Page) {
	t := tb.t
	p.Resize(700, 700)
	p.Go(tb.url + server.Link(tb.ana.token))
	p.Click(`button "Embed"`)
	same(t, p.Count(`a "Skin"`), 0)
	p.Click(`button "Make a share link"`)
	code := p.Text(`input "Code for your page"`)
	same(t, strings.HasPrefix(code, `<script src="`+tb.url+`/assets/fabled-sheet.js"`), true)

	blog := p.NewTab()
	blog.Resize(700, 700)
	tb.embed(blog, `<style>:root { --fabled-skin-background: #123456 }</style>`+code)
	for _, color := range []uint32{daySurface, crestColor, 0x123456} {
		shows(t, blog, color)
	}
	same(t, browser.Eval[string](blog, `getComputedStyle(`+element+`).getPropertyValue("--fabled-skin-text")`), "#54483b")
	same(t, browser.Eval[string](blog, element+`.shadowRoot.querySelector("iframe").sandbox.value`), "allow-scripts")
	blog.Prefer("dark")
	shows(t, blog, duskSurface)
	for _, step := range []struct {
		skin    string
		surface uint32
	}{{`"light"`, daySurface}, {`"sepia"`, sepiaSurface}, {`{surface: "#403020"}`, 0x403020}} {
		browser.Eval[any](blog, element+".skin = "+step.skin)
		shows(t, blog, step.surface)
	}
	height := browser.Eval[int](blog, element+".offsetHeight")
	tb.ana.act(tb.hero, "take", `"name":"Rope"`).ok()
	blog.Until(fmt.Sprint(element, ".offsetHeight > ", height))

	tb.gm.do("DELETE", tb.hero+"/links/"+tb.gm.get(tb.hero+"/links").text("links.0.id"), "").ok()
	blog.Until(element + `.matches(":state(ended)") && !` + element + `.shadowRoot.querySelector("iframe")`)

	// More sheets than a browser has connections for streams.
	tb.embed(blog, strings.Repeat(`<fabled-sheet style="float: left; width: 12%" src="`+tb.url+"/shared"+tb.link(tb.ana)+`"></fabled-sheet>`, 7))
	blog.Until(`document.querySelectorAll("fabled-sheet:state(live)").length === 7`)
}

func allowedOrigins(tb *table, p *browser.Page) {
	t := tb.t
	picture := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "image/svg+xml")
		_, _ = io.WriteString(w, strings.Replace(square, "#a80", "#08a", 1))
	}
	other := startSite(t, p, picture)
	art := startSite(t, p, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved.svg" {
			http.Redirect(w, r, other.URL+"/crest.svg", http.StatusFound)
			return
		}
		picture(w, r)
	})
	loads := func(address string) bool {
		return browser.Eval[bool](p, `Object.assign(new Image(), {src: "`+address+`"}).decode().then(() => true, () => false)`)
	}
	confined := func() {
		t.Helper()
		p.Until(`document.querySelector("img.media")?.src.startsWith("` + art.URL + `") && document.querySelector("img.media").naturalWidth`)
		same(t, []bool{loads(art.URL + "/b.svg"), loads(other.URL + "/b.svg"), loads(art.URL + "/moved.svg")}, []bool{true, false, false})
	}

	p.Resize(700, 700)
	p.Go(tb.url + server.Link(tb.ana.token))
	p.See(".sheet")
	shows(t, p, daySurface)
	p.Prefer("dark")
	shows(t, p, duskSurface)
	tb.gm.save("/skin", `{"day":{"crest":"`+art.URL+`/crest.svg"},"never":{"song":"`+art.URL+`/song.ogg"}}`).ok()
	confined()
	link := tb.url + "/shared" + tb.link(tb.ana)
	p.Go(link)
	confined()
	same(t, browser.Eval[string](p, "origin"), "null")
	other.asked.Range(func(path, _ any) bool { t.Errorf("the other origin was asked for %s", path); return true })

	tb.embed(p, `<fabled-sheet src="`+link+`" skin='{"crest":"`+other.URL+`/inline.svg"}'></fabled-sheet>`)
	shows(t, p, 0x0088aa)
	referrer, _ := other.asked.Load("/inline.svg")
	_, fetched := art.asked.Load("/song.ogg")
	same(t, []any{referrer, fetched}, []any{"", false})

	p.Go(tb.url + "/skin/uploads/" + strings.TrimPrefix(tb.gm.upload("/skin", "crest", scripted), "upload:"))
	same(t, browser.Eval[string](p, `document.documentElement.localName + "#" + document.documentElement.id`), "svg#")
	for _, breach := range p.Errors() {
		if !strings.Contains(breach, "img-src") && !strings.Contains(breach, "sandboxed") {
			t.Error(breach)
		}
	}
}

func skinTab(tb *table, p *browser.Page) {
	t := tb.t
	tb.operator.save("/team-skin", `{"day":{"radius":9}}`).ok()
	p.Go(tb.url + server.Link(tb.gm.token))
	p.Click(`a "Skin"`)
	p.See(`[data-slot=radius] "Inherited from day (server)"`)
	same(t, []int{p.Count(`.modes button "sepia"`), p.Count(`[type=color]`), p.Count(`[type=file]`), p.Count(`[type=range]`), p.Count(`[role=switch]`), p.Count(`[name=layer]`)},
		[]int{2, 4, 3, 1, 1, 0})
	shows(t, p, daySurface)

	p.Fill("Surface", "grey"+kb.Enter)
	p.See(`[data-slot=surface] .problem "Write a colour"`)
	p.See(`.saving .problem "Nothing was saved"`)
	p.Fill("Surface", "#303850")
	p.See(`.contrast "Text on Surface (1.6)"`)
	shows(t, p, 0x303850)
	p.Audit(nil)
	p.Click(`button "Reset Surface"`)
	p.Gone(`.contrast p`)

	p.Click(`button "New preset"`)
	p.Fill("Name", "__proto__")
	p.Click(`dialog label "Both modes"`)
	p.Click(`button "Add"`)
	p.See(`.setting h3 "__proto__"`)
	p.Click(`input "Dark default: sepia"`)
	p.Click(`input "Dark default: __proto__"`)
	p.Click(`input "Ornate"`)
	p.Choose("Font", "</style>")
	p.Fill("Corners, as a number", "2"+kb.Tab)
	file := filepath.Join(t.TempDir(), "crest.svg")
	must(t, os.WriteFile(file, []byte(strings.Replace(square, "#a80", "#08a", 1)), 0o600))
	p.Do(chromedp.SetUploadFiles("[data-slot=crest] [type=file]", []string{file}))
	p.See(`[data-slot=crest] "Set here"`)
	shows(t, p, 0x0088aa)
	p.Fill("Crest size", "64"+kb.Enter)
	p.See(`.state "Everything is saved"`)
	tb.gm.get("/skin").has("version", 1, "presets.__proto__._default", "dark", "presets.__proto__._theme", "any", "presets.__proto__._extends", "day",
		"presets.__proto__.ornate", true, "presets.__proto__.font", "</style>", "presets.__proto__.radius", 2, "presets.__proto__.crest_size", 64).
		holds("upload:").lacks("sepia", "surface")

	p.Click(`a "Table"`)
	p.Click(`a "Ash"`)
	p.Prefer("dark")
	p.See(`.sheet .text "Flourish"`)
	p.Until(`document.querySelector("img.media").height === 64`)
}

func teamPage(tb *table, p *browser.Page) {
	p.Speak("fr")
	p.Resize(360, 740)
	network := flaky.New(tb.t, tb.url)
	p.Go(network.URL + server.Link(operatorToken))
	p.Click(`a "Skin du serveur"`)
	p.Click(`.modes button "dusk"`)
	p.See(`.setting h3 "dusk"`)
	p.See(`[data-slot=radius] "Hérité de day (jeu)"`)
	p.Audit(nil)
	p.Fill("Couleur principale", "#ffd")
	tb.operator.save("/team-skin", `{}`).ok()
	slowPreview := network.Next(flaky.HoldAnswer, "POST", "/preview")
	p.Press(kb.Enter)
	p.See(`.problem "Quelqu’un d’autre"`)
	p.Press(kb.Enter)
	p.See(`.state "Tout est enregistré"`)
	slowPreview.Lift()
	tb.glance(tb.link(tb.ana)+"&mode=dark").has(primary, "#ffd")
}
