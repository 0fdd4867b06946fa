package browser

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/go-json-experiment/json"
)

// patience is how long a Page waits for one thing.
const patience = 30 * time.Second

// narrowestDesktop is the width, in pixels, below which a viewport is a phone's.
const narrowestDesktop = 600

//go:embed find.js
var findScript string

// A Page is a tab. A script error or a breach of its content security policy fails the test.
type Page struct {
	t Reporter
	// Context is for chromedp's own actions.
	Context context.Context

	mu     sync.Mutex
	errors []string
}

// NewPage opens a desktop-sized, light, English tab with cookies of its own.
func (b *Browser) NewPage() *Page { return open(b.t, b.ctx, chromedp.WithNewBrowserContext()) }

// NewTab opens another tab with the same cookies.
func (p *Page) NewTab() *Page { return open(p.t, p.Context) }

func open(t Reporter, parent context.Context, options ...chromedp.ContextOption) *Page {
	t.Helper()
	p := &Page{t: t}
	options = append(options, chromedp.WithNewWindow(true), chromedp.WithListener(p.hear))
	ctx, cancel := chromedp.NewContext(parent, options...)
	p.Context = ctx
	t.Cleanup(func() {
		cancel()
		if errors := p.Errors(); errors != nil {
			t.Fatalf("the page had errors:\n%s", strings.Join(errors, "\n"))
		}
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	p.Resize(1280, 800)
	p.Prefer("light")
	p.Speak("en")
	return p
}

func (p *Page) hear(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		p.errors = append(p.errors, (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error())
	case *log.EventEntryAdded:
		if event.Entry.Source == "security" && event.Entry.Level == "error" {
			p.errors = append(p.errors, event.Entry.Text)
		}
	}
}

// Errors takes the page's errors so far, which then no longer fail the test.
func (p *Page) Errors() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	errors := p.errors
	p.errors = nil
	return errors
}

// Do runs chromedp's own actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.Context, patience)
	defer cancel()
	p.must(chromedp.Do(ctx, actions...))
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("browser: %v", err)
	}
}

// Resize sets the viewport. A narrow one is a phone's.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	if width < narrowestDesktop {
		p.Do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile))
	} else {
		p.Do(chromedp.EmulateViewport(width, height))
	}
}

// Prefer sets the visitor's colour scheme: light or dark. Animations are always off.
func (p *Page) Prefer(scheme string) {
	p.t.Helper()
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme},
		{Name: "prefers-reduced-motion", Value: "reduce"},
	}}
	_, err := chromedp.Call(p.Context, emulation.SetEmulatedMedia, media)
	p.must(err)
}

// Speak sets the browser's language, for the pages that it loads next.
func (p *Page) Speak(language string) {
	p.t.Helper()
	agent := emulation.SetUserAgentOverrideParams{UserAgent: "Chromium", AcceptLanguage: language}
	_, err := chromedp.Call(p.Context, emulation.SetUserAgentOverride, agent)
	p.must(err)
}

// Go loads an address.
func (p *Page) Go(address string) {
	p.t.Helper()
	p.Do(chromedp.Navigate(address))
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.Context, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	p.must(err)
	return value
}

// until returns the expression's first value that is not false or null. It outlasts a navigation.
func until[T any](p *Page, expression, what string) T {
	p.t.Helper()
	script := fmt.Sprintf(`new Promise((resolve) => {
		const look = () => {
			const value = %s;
			value ? resolve(value) : setTimeout(look, 10);
		};
		look();
	})`, expression)
	ctx, cancel := context.WithTimeout(p.Context, patience)
	defer cancel()
	for {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
		if err == nil {
			return value
		}
		if ctx.Err() != nil {
			text := Eval[string](p, "document.body.innerText")
			p.t.Fatalf("gave up waiting for %s (%v). The page reads:\n%.3000s", what, err, text)
		}
	}
}

// Until waits for a JavaScript expression to be true.
func (p *Page) Until(expression string) {
	p.t.Helper()
	until[bool](p, "Boolean("+expression+")", expression)
}

// finder is an expression for the visible elements that a query names, the best match first.
func finder(query string) string {
	selector, words, _ := strings.Cut(query, ` "`)
	arguments, _ := json.Marshal([]string{selector, strings.TrimSuffix(words, `"`)})
	return fmt.Sprintf("(() => {%s; return find(...%s) })()", findScript, arguments)
}

// See waits for something to be visible.
func (p *Page) See(query string) {
	p.t.Helper()
	until[bool](p, finder(query)+".length > 0", query)
}

// Gone waits until nothing visible matches.
func (p *Page) Gone(query string) {
	p.t.Helper()
	until[bool](p, finder(query)+".length === 0", "the end of "+query)
}

// Count says how many visible elements match just now.
func (p *Page) Count(query string) int {
	p.t.Helper()
	return Eval[int](p, finder(query)+".length")
}

// Text waits for an element, and returns its text or, for a control, its value.
func (p *Page) Text(query string) string {
	p.t.Helper()
	return until[[]string](p, finder(query)+`.map((found) =>
		[found.matches("input, textarea, select") ? found.value : found.textContent])[0]`, query)[0]
}

// reach waits until an element is enabled and uncovered, and returns its middle.
func (p *Page) reach(query string) (x, y float64) {
	p.t.Helper()
	point := until[[]float64](p, finder(query)+`.slice(0, 1).map((found) => {
		found.scrollIntoView({block: "center", behavior: "instant"});
		const box = found.getBoundingClientRect(), point = [box.x + box.width / 2, box.y + box.height / 2];
		const hit = document.elementFromPoint(...point);
		return !found.disabled && (found.contains(hit) || found.labels?.[0]?.contains(hit)) && point;
	})[0]`, query)
	return point[0], point[1]
}

// Click clicks with the mouse.
func (p *Page) Click(query string) {
	p.t.Helper()
	p.Do(chromedp.MouseClickXY(p.reach(query)))
}

// ClickOver clicks where an element is seen, though something such as a dialog's backdrop lies over it.
func (p *Page) ClickOver(query string) {
	p.t.Helper()
	point := until[[]float64](p, finder(query)+`.map((found) => found.getBoundingClientRect())
		.map((box) => [box.x + box.width / 2, box.y + box.height / 2])[0]`, query)
	p.Do(chromedp.MouseClickXY(point[0], point[1]))
}

// DoubleClick calls between after the first click, so that the second can come once the page has answered.
func (p *Page) DoubleClick(query string, between func()) {
	p.t.Helper()
	x, y := p.reach(query)
	p.Do(chromedp.MouseClickXY(x, y))
	between()
	p.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// Fill types over the text of the control with that label.
func (p *Page) Fill(label, text string) {
	p.t.Helper()
	query := `input, textarea "` + label + `"`
	until[bool](p, finder(query)+`.slice(0, 1).some((found) => {
		found.focus();
		found.select();
		return document.activeElement === found;
	})`, query)
	p.Press("\b" + text)
}

// Choose picks an option, by its first words, in the list with that label.
func (p *Page) Choose(label, option string) {
	p.t.Helper()
	query := `select "` + label + `"`
	words, _ := json.Marshal(option)
	until[bool](p, finder(query)+fmt.Sprintf(`.slice(0, 1).some((list) => {
		const index = [...list.options].findIndex((option) => option.text.startsWith(%s));
		if (index >= 0) list.selectedIndex = index;
		return index >= 0 && ["input", "change"].every((type) => list.dispatchEvent(new Event(type, {bubbles: true})));
	})`, words), query+" with "+option)
}

// Press types keys into whatever has the focus. Package chromedp/kb names the special ones.
func (p *Page) Press(keys string) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(keys))
}

// Screenshot writes the viewport to a PNG file.
func (p *Page) Screenshot(path string) {
	p.t.Helper()
	image, err := chromedp.Run(p.Context, chromedp.CaptureScreenshot())
	p.must(err)
	p.must(os.WriteFile(path, image, 0o644))
}
