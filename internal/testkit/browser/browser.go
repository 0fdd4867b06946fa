// Package browser drives a real Chromium, for the tests and benchmarks of the pages.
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
	if testing.Short() {
		t.Skip("drives a browser")
	}
	if find() == "" && os.Getenv("FABLED_REQUIRE_SERVICES") != "1" {
		t.Skip("no Chromium on the PATH")
	}
	return Start(t)
}

func find() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// Start runs the Chromium that is on the PATH, until t cleans up.
func Start(t Reporter) *Browser {
	t.Helper()
	path := find()
	if path == "" {
		t.Fatalf("no Chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(2*time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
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
