package server_test

import (
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/internal/testkit/flaky"
	"fabled.example/fabledc/server"
)

// A lesson is Ana's phone at the academy, behind a bad network.
type lesson struct {
	*table
	*browser.Page
	loaded  *loadedDice
	network *flaky.Network
}

func TestChoicesOnAPhone(t *testing.T) {
	chromium := browser.ForTest(t)
	for name, test := range map[string]func(lesson){
		"wizard": lesson.rollUp, "preset in French": lesson.startFromAPreset, "long list": lesson.search, "elements": lesson.pinch,
	} {
		t.Run(name, func(t *testing.T) {
			l := lesson{Page: chromium.For(t).NewPage()}
			l.table, l.loaded = enrol(t, campaign.Memory)
			l.network = flaky.New(t, l.url)
			l.Resize(375, 700)
			test(l)
		})
	}
}

func (l lesson) open(place string) {
	l.Go(l.network.URL + server.Link(l.ana.token))
	l.See(".sheet")
	browser.Eval[string](l.Page, `location.hash = "`+place+`"`)
	l.Gone(`.sheet h2 "Pat"`)
}

func (l lesson) made() answer {
	l.See(".sheet")
	return l.ana.get("/elements/" + l.ana.get("/elements").text("elements.-1.id"))
}

func (l lesson) rollUp() {
	l.open("new")
	l.Click(`button "Next"`)
	l.Fill("Name", "Al")
	l.See(`.summary "Welcome, Al."`)
	l.Click(`input "water"`)
	l.Click(`button "Next"`)
	l.See(`h3 "Body"`)
	l.Click(`button "Next"`)
	l.See(`.problem "Roll the dice first."`)

	// A roll whose answer is lost is made once, and is still there after a reload.
	l.loaded.load(1, 1, 2)
	lost := l.network.Next(flaky.LoseAnswer, "POST", "/rolls")
	l.Click(`.roller button "Roll 3d6"`)
	lost.Met()
	lost.Lift()
	l.See(`.roller .total "4"`)
	l.loaded.load(6, 6, 6, 5)
	l.Click(`button "Roll them all"`)
	l.See(`.summary .problem "A wit of 4 is too little."`)
	l.Until(`document.querySelectorAll(".roller .total").length === 3`)
	l.Click(`button "Next"`)
	l.Gone("[aria-busy=true]")
	l.See(`h3 "Body"`)
	l.Choose("Swap Wit with", "Grit (18)")
	l.See(`.summary "The total is 22."`)
	reload(l.Page)
	l.See(`.summary "The total is 22."`)
	l.Audit(nil)
	l.Click(`button "Next"`)
	l.Click(`input "Flood"`)

	// Another house has other arts, and one that has none ends a step sooner.
	l.Click(`button "Back"`)
	l.Click(`button "Back"`)
	l.Click(`input "air"`)
	l.Click(`button "Next"`)
	l.See(`h3 "Body"`)
	l.Click(`footer button "Create"`)
	l.made().has("fields.wit", 18, "fields.grit", 4, "fields.luck", 5, "fields.arts", []string{"none"})
	l.gm.get("/log").has("lines.#", 4)
}

func (l lesson) startFromAPreset() {
	l.Speak("fr")
	l.open("new")
	l.Click(`input "Plain"`)
	l.Click(`button "Suivant"`)
	same(l.t, l.Text("#input-motto"), "En avant")
	l.Click(`button "Suivant"`)
	l.See(`.summary "Le total est de 23."`)
	l.Choose("Échanger Wit avec", "Grit (15)")
	l.Click(`footer button "Créer"`)
	l.made().has("fields.wit", 15, "fields.grit", 8, "fields.motto", "Onward")
	l.See(`.field "En avant"`)
}

func (l lesson) search() {
	al := l.ana.pupil("Al", "[]")
	l.open("sheet/" + idOf(al))
	l.Click(`button "Rest"`)
	l.Until(`document.body.textContent.includes("Al rests.") && !document.querySelector("dialog")`)

	l.Click(`button "Learn"`)
	l.See(`dialog .none "This depends on what you choose first."`)
	cut := l.network.Next(flaky.Cut, "POST", "/options")
	l.Click(`dialog input "water"`)
	l.See("dialog .problem")
	cut.Lift()
	l.Click(`dialog input "Rain"`)
	l.Gone("dialog .problem")

	// The answer to an earlier choice comes late, and is not taken for that of the last.
	slow := l.network.Next(flaky.HoldAnswer, "POST", "/options")
	l.Click(`dialog input "air"`)
	slow.Met()
	l.Click(`dialog input "fire"`)
	slow.Lift()
	l.Click(`dialog button "Show more (43 left)"`)
	same(l.t, l.Count("dialog .found input"), 103)
	l.Fill("arts: Search 103 options", "COEUR epee")
	l.See(`.found .chip "Épée de cœur"`)
	same(l.t, l.Count("dialog .found input"), 1)
	// The driver's own Enter would send the form even where the page has taken the key.
	l.Until(`!document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", cancelable: true }))`)
	l.Press("zz")
	l.See(`dialog .help "Nothing matches."`)
	l.Fill("arts: Search 103 options", "ward")
	l.Click(`dialog input "Ward (ward-2)"`)
	l.Click(`dialog input "Ward (ward-1)"`)
	l.Click(`dialog button "Confirm"`)
	l.See(`dialog .problem "Choose 1 to 2."`)
	l.Audit(nil)
	l.Click(`dialog button "Take out Ward (ward-1)"`)
	l.Click(`dialog button "Confirm"`)
	l.Gone("dialog")
	l.ana.get(al).has("fields.arts", []string{"none", "sword", "ward-2"})
}

func (l lesson) pinch() {
	al, ben, cy := l.ana.pupil("Al", "[]"), l.bo.pupil("Ben", `"all"`), l.gm.pupil("Cy", "[]")
	l.ana.aim(al, "feud", "rival", cy).ok()
	l.open("sheet/" + idOf(al))
	l.Click(`button "Pinch"`)
	l.See(`dialog .target:has(:checked) "Cy"`)
	l.See(`dialog .none "There is nothing to choose from."`)
	l.gm.aim(al, "feud", "rival", ben).ok()
	l.Click(`dialog .target "Ben"`)
	l.Click(`dialog input "Pen (2)"`)
	l.Click(`dialog input "Ink"`)
	l.Click(`dialog button "Confirm"`)
	l.Gone("dialog")
	l.bo.get(ben).has("collections.bag.#", 1)

	l.Click(`button "Drop"`)
	l.Click(`dialog input "Pen (3)"`)
	l.Click(`dialog input "Ink"`)
	l.Click(`dialog button "Confirm"`)
	l.Gone("dialog")
	l.ana.get(al).has("collections.bag.#", 3)
}
