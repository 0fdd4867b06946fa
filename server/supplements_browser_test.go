package server_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/server"
)

func TestASupplementsTabComesAndGoesInABrowser(t *testing.T) {
	p := browser.ForTest(t).NewPage()
	tb := startHost(t, campaign.Memory, withFrost(t), noLimits).newTable()
	p.Resize(390, 800)
	p.Go(tb.url + server.Link(tb.ana.token))
	p.See(`h3 "Winter"`)
	tb.ana.act(tb.hero, "freeze", "").ok()

	operator := p.NewTab()
	operator.Resize(390, 800)
	operator.Go(tb.url + server.Link(operatorToken))
	operator.Click(`summary "Download, import or upgrade"`)
	operator.Click(`button "Upgrade"`)
	file := filepath.Join(t.TempDir(), "arena.fabled")
	must(t, os.WriteFile(file, arena(t), 0o644))
	operator.See("dialog [type=file]:enabled")
	operator.Do(chromedp.SetUploadFiles(chromedp.CSS("dialog [type=file]"), []string{file}))
	operator.See(`.points li "chill, which is 2"`)
	same(t, operator.Count("dialog button.primary"), 0)
	operator.Click(`label "Discard what the supplement frost"`)
	operator.See("dialog button.primary")
	operator.Click("dialog button.primary")
	operator.See(`.notice "now plays"`)
	p.Gone(`h3 "Winter"`)
	tb.verify()
}
