package server_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/server"
)

func TestTheLimitsOfEmbedsInABrowser(t *testing.T) {
	chromium := browser.ForTest(t)
	for name, test := range map[string]func(*table, *browser.Page){"attribute": longestSkinAttribute, "page": streamsOfAPage, "campaign": embedPastTheLiveOnes} {
		t.Run(name, func(t *testing.T) {
			tb := startHost(t, campaign.Memory, crypt(t, dressed()...), server.Limits{}).newTable()
			p := chromium.For(t).NewPage() // it closes first, or the server would wait for its spare connections
			p.Resize(700, 700)
			test(tb, p)
		})
	}
}

func (tb *table) sheetTag() string {
	return `<fabled-sheet src="` + tb.url + "/shared" + tb.link(tb.ana) + `"></fabled-sheet>`
}

func longestSkinAttribute(tb *table, p *browser.Page) {
	const skin = `{"surface":"#403020"}`
	tb.embed(p, `<script>const warnings = []; console.warn = (text) => warnings.push(text);</script>`+tb.sheetTag())
	for past, surface := range []uint32{0x403020, daySurface} {
		browser.Eval[any](p, fmt.Sprintf(`%s.skin = %q + " ".repeat(%d)`, element, skin, 16<<10-len(url.QueryEscape(skin))+past))
		shows(tb.t, p, surface)
		same(tb.t, browser.Eval[int](p, `warnings.length`), past)
	}
	p.Until(`warnings[0].includes("16385 bytes")`)
}

func streamsOfAPage(tb *table, p *browser.Page) {
	tb.embed(p, strings.Repeat(tb.sheetTag(), 4))
	polls := `[...document.querySelectorAll("fabled-sheet")].map((each) => each.shadowRoot.querySelector("iframe").src.includes("poll"))`
	same(tb.t, browser.Eval[[]bool](p, polls), []bool{false, false, false, true})
}

// One stream stands for the 1,024 of TestTheLiveEmbedsOfACampaign.
func embedPastTheLiveOnes(tb *table, p *browser.Page) {
	tb.url = startHostOn(tb.t, tb.service, server.Limits{StreamsPerMember: 1})
	tb.watchShared(tb.link(tb.ana))
	tb.embed(p, tb.sheetTag())
	shows(tb.t, p, daySurface)
	tb.gm.save("/skin", `{"day":{"surface":"#403020"}}`).ok()
	shows(tb.t, p, 0x403020)
}
