package server_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/server"
)

func TestTheTrayNotesDiceThatMayMislead(t *testing.T) {
	p := browser.ForTest(t).NewPage()
	tb := startHost(t, campaign.Memory, crypt(t), noLimits).newTable()
	p.Go(tb.url + server.Link(tb.ana.token))
	for typed, note := range map[string]string{"2d6ro<2": "leaves out 2", "2d6>=8": "tests each die alone"} {
		p.Fill("Dice to roll", typed+kb.Enter)
		p.See(`.tray .caution "` + note + `"`)
		p.Gone(".tray[aria-busy]")
	}
	p.Fill("Dice to roll", "2d6"+kb.Enter)
	p.Gone(".tray .caution")
	p.See(`.line .roll "2d6ro<2"`)
	same(t, p.Count(`.line "Someone"`), 0)
}
