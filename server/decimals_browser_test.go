package server_test

import (
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/server"
)

func TestDecimalsInsideSentencesFollowTheMembersLanguage(t *testing.T) {
	p := browser.ForTest(t).NewPage()
	book := crypt(t,
		"schemas/hero.json", `"health": "hp",`, `"health": "hp", "status": ["gold"],`,
		"schemas/hero.json", `has {gold} gold`, `earns`,
		"schemas/hero.json", `"name": "Take",`, `"name": "Take",
			"inputs": {"name": {"optionsFrom": {"table": "weapons", "note": "{weight} kg, mk 1.2"}}},`,
		"tables/weapons.json", `"damage": "dice"`, `"damage": "dice", "weight": "number"`,
		"tables/weapons.json", `"damage": "1d`, `"weight": 2.5, "damage": "1d`,
		"locales/fr.json", `The spell fizzles`, `Rule 1.2 asks for {cost}`,
		"locales/fr.json", `Le sort échoue`, `Il faut {cost}`,
		"rules/actions.ts", `refuse("The spell fizzles")`, `refuse("Rule 1.2 asks for {cost}", { cost: 0.25 })`)
	tb := startHost(t, campaign.Memory, book, noLimits).newTable()
	tb.ana.act(tb.hero, "earn", `"amount":1.5`).ok()
	p.Speak("de")
	p.Go(tb.url + server.Link(tb.ana.token))
	p.See(`.entrant .tag "Gold 1,5"`)
	p.Click(`button "Cast"`)
	p.See(`.problem "Rule 1.2 asks for 0,25"`)
	p.Click(`button "Take"`)
	p.See(`.chip "Axe (2,5 kg, mk 1.2)"`)
}
