//go:build unix

package golden

import (
	"testing"

	"fabled.example/fabledc/internal/testkit/browser"
)

func TestDevAsksBeforePlayDropsHeldSteps(t *testing.T) {
	p, w := browser.ForTest(t).NewPage(), newWorkshop(t)
	w.start()
	p.Go(w.url)
	createAsh(p, "Guest")
	act(p, "Earn", "3")
	w.edit("rules/earn.ts", "  ledger.add", "  if (amount) refuse('Closed.');\n  ledger.add")
	p.See(`#dev strong "stopped at step 2 of 2"`)

	p.Click(`button "Bless"`)
	p.See(`dialog p "holds back later steps"`)
	p.Click(`dialog button "Cancel"`)
	p.Gone("dialog, [aria-busy]")
	p.See(`#dev strong "stopped at step 2 of 2"`)
	p.Click(`button "Bless"`)
	p.Click(`dialog button "Play on"`)
	p.Gone(".dev-stop")
}

func TestTwoDevsOnOneHostKeepTheirOwnSeats(t *testing.T) {
	p := browser.ForTest(t).NewPage()
	first, second := newWorkshop(t), newWorkshop(t)
	first.start()
	second.start()
	p.Go(first.url)
	p.Click(`#dev button "Owner"`)
	p.See(`.me "Beta"`)
	p.Go(second.url)
	p.See(`.me "Alpha"`)
	p.Go(first.url)
	p.See(`.me "Beta"`)
}
