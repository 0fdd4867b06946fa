// Package browser drives a real Chromium, for the tests and benchmarks of the pages, and WebKit and Firefox
// for smoke tests.
//
// A Page's methods act as a person would, and wait for what they need. They find things
// by a CSS selector, which may end in words that the element must show: `button "Roll"`.
// A control is found by its label's words, and anything by its aria-label.
package browser

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// startPatience is how long a browser may take to start, on a busy machine.
const startPatience = 2 * time.Minute

var chromiumNames = []string{"chromium", "chromium-browser", "google-chrome"}

// A Reporter hears of failures and ends the work in hand. A *testing.T is one.
type Reporter interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// A Browser is one running Chromium.
type Browser struct {
	t   Reporter
	ctx context.Context
}

// ForTest starts a Chromium that ends with the test. It skips the test under -short,
// and where there is no Chromium unless FABLED_REQUIRE_SERVICES is 1.
func ForTest(t *testing.T) *Browser {
	t.Helper()
	require(t, chromiumNames...)
	return Start(t)
}

// require returns the path of a program that goes by one of the names, or skips or fails the test as ForTest says.
func require(t *testing.T, names ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("drives a browser")
	}
	path := find(names)
	if path == "" && os.Getenv("FABLED_REQUIRE_SERVICES") == "1" {
		t.Fatalf("no %s on the PATH", names[0])
	}
	if path == "" {
		t.Skipf("no %s on the PATH", names[0])
	}
	return path
}

func find(names []string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// Start runs the Chromium that is on the PATH, until t cleans up.
func Start(t Reporter) *Browser {
	t.Helper()
	path := find(chromiumNames)
	if path == "" {
		t.Fatalf("no Chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("ignore-certificate-errors", true), // those of the tests are self-signed
		chromedp.StartTimeout(startPatience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, feature := range []string{"quic", "background-networking", "component-update", "sync"} {
		options = append(options, chromedp.Flag("disable-"+feature, true))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, cancel := chromedp.NewContext(allocator)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	return &Browser{t, ctx}
}

// For is the same Chromium, whose pages report to a subtest and end with it.
func (b *Browser) For(t Reporter) *Browser { return &Browser{t, b.ctx} }
