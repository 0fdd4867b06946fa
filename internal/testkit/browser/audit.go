package browser

import (
	"os"
	"path/filepath"
	"strings"
)

// Audit fails if the page scrolls sideways, or if axe-core finds anything serious in light or in dark.
// settle, which may be nil, waits for the page to follow each change of scheme.
func (p *Page) Audit(settle func(scheme string)) {
	p.t.Helper()
	if !Eval[bool](p, `"axe" in window`) {
		Eval[bool](p, p.axe()+";true")
	}
	if Eval[bool](p, "document.documentElement.scrollWidth > document.documentElement.clientWidth") {
		p.t.Fatalf("the page is wider than the screen")
	}
	// Only the colours differ between the schemes.
	for _, run := range []struct{ scheme, only string }{{"dark", `runOnly: ["color-contrast"]`}, {"light", ""}} {
		p.Prefer(run.scheme)
		if settle != nil {
			settle(run.scheme)
		}
		options := `{preload: false, resultTypes: ["violations"], ` + run.only + `}`
		findings := Eval[[]string](p, `axe.run(`+options+`).then(({violations}) => violations
			.filter(({impact}) => impact === "serious" || impact === "critical")
			.flatMap(({id, nodes}) => nodes.slice(0, 5).map((node) => id + ": " + node.html + "\n" + node.failureSummary)))`)
		if len(findings) > 0 {
			p.t.Fatalf("axe-core, in %s:\n%s", run.scheme, strings.Join(findings, "\n"))
		}
	}
}

// axe reads axe-core from the nearest node_modules above the working directory.
func (p *Page) axe() string {
	p.t.Helper()
	dir, err := os.Getwd()
	p.must(err)
	for ; ; dir = filepath.Dir(dir) {
		if script, err := os.ReadFile(filepath.Join(dir, "node_modules", "axe-core", "axe.min.js")); err == nil {
			return string(script)
		}
		if dir == filepath.Dir(dir) {
			p.t.Fatalf("axe-core is not installed: run npm ci")
		}
	}
}

// Weight adds up the bytes of the scripts and styles that the page has loaded, whether or not they were cached.
func (p *Page) Weight() int {
	p.t.Helper()
	return Eval[int](p, `Promise.all(performance.getEntriesByType("resource")
		.filter(({name}) => /\.(js|css)$/.test(name))
		.map(({name}) => fetch(name).then((file) => file.blob()))
	).then((files) => files.reduce((sum, {size}) => sum + size, 0))`)
}
