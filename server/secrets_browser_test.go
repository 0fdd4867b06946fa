package server_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestSecretsOnThePages(t *testing.T) {
	inSkirmishes(t, map[string]func(*skirmish){"marks": (*skirmish).markSecrets, "wizard": (*skirmish).createKnights})
}

const (
	forGMs    = ` [aria-label="Secret: only the GMs can read this."]`
	forOwners = ` [aria-label*=owners]`
)

// marked is a selector for what holds the mark of a secret.
func marked(selector, mark string) string { return selector + ":has(" + mark + ")" }

func (s *skirmish) markSecrets() {
	gm, ana, bo := s.gmPage, s.anaPage, s.boPage
	gm.Click(`.party a "Ash"`)
	gm.See(marked(".field", forGMs) + ` "Curse"`)
	gm.See(marked(".text", forGMs) + ` "A shadow follows."`)
	ana.See(marked(".field", forOwners) + ` "Flee north"`)
	ana.See(marked(".collection", forOwners) + ` "Ace of cups"`)
	bo.Click(`.panes button "Party"`)
	bo.Click(`.party a "Ash"`)
	bo.See(`.sheet h2 "Ash"`)
	same(s.t, texts(bo, ".sheet :is(.label, h3, .secret)"), []string{"Health", "Luck"})

	ana.Click(`button "Luck 2"`)
	ana.See(`.working "values that are hidden from you"`)
	ana.Press(kb.Escape)
	gm.Click(`button "Luck 2"`)
	gm.See(marked(".sum", forGMs) + ` "Curse"`)
	gm.Press(kb.Escape)

	ana.Click(`button "Search"`)
	ana.See(marked("dialog .input", forOwners) + ` "Hope"`)
	same(s.t, ana.Count("dialog input"), 1)
	ana.Click(`button "Confirm"`)
	ana.See(`.line "Ash searches."`)
	gm.See(marked(".confided", forGMs) + ` "The trap needed"`)
	gm.See(marked(".aside", forGMs) + ` "1d20"`)
	same(s.t, texts(gm, ".log .line > p"), []string{"Ash searches."})
	gm.Audit(nil)

	gm.Click(`button "History"`)
	gm.See(marked(".change", forGMs) + ` "3→4"`)
	ana.Click(`button "History"`)
	ana.See(`dialog .line "Ash searches."`)
	for _, secret := range []string{"Curse", "shadow follows", "trap", "Odds"} {
		absent(ana, secret)
	}
}

func (s *skirmish) createKnights() {
	gm, ana := s.gmPage, s.anaPage
	ana.Speak("fr")
	reload(ana)
	for _, name := range []string{"Cedar", "Yew"} {
		ana.Click(`.party a "Créer"`)
		ana.See(`h2 "Knight"`)
		same(s.t, ana.Count(".wizard .chip"), 0)
		ana.Click(`button "Suivant"`)
		ana.See(`.input .secret "seuls les propriétaires"`)
		absent(ana, "Curse")
		ana.Fill("Name", name)
		if name == "Cedar" {
			ana.Click(`input:checked "Toute la table"`)
		}
		ana.Click(`button "Créer"`)
		ana.See(`.sheet h2 "` + name + `"`)
	}
	s.boPage.Click(`.panes button "Party"`)
	s.boPage.See(`.party a "Yew10 / 10"`)
	absent(s.boPage, "Cedar")

	// A GM's sheets start private, but for the one that keeps the order of a fight.
	gm.Click(`.party a "Create"`)
	gm.See(`h2 "Knight"`)
	same(s.t, texts(gm, ".wizard .chip"), []string{"Knight", "Battle", "Beast"})
	for kind, shared := range map[string]int{"Beast": 0, "Battle": 1} {
		gm.Click(`input "` + kind + `"`)
		gm.See(`h2 "` + kind + `"`)
		gm.Click(`button "Next"`)
		gm.See(`input "Let the whole table"`)
		same(s.t, gm.Count(`input:checked "Let the whole table"`), shared)
		gm.Click(`button "Back"`)
	}
}
