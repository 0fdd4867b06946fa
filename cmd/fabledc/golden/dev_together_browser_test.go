//go:build unix

package golden

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/testkit/browser"
)

func TestDevPlaysSeveralSheetsFromEachSeat(t *testing.T) {
	p, w := browser.ForTest(t).NewPage(), &workshop{t: t, dir: t.TempDir()}
	if err := os.CopyFS(w.dir, os.DirFS("testdata/duel")); err != nil {
		t.Fatal(err)
	}
	const sheet = `(document.querySelector(".paper")?.innerText ?? "")`
	w.edit("rules/beast.ts", `dice.roll("1d4") + 2`, "20")
	w.edit("rules/fight.ts", `dice.roll("1d4")`, "3")
	if err := os.RemoveAll(filepath.Join(w.dir, "scenarios")); err != nil {
		t.Fatal(err)
	}
	w.start()
	p.Go(w.url)
	createAsh(p, "Hero")
	p.Click(`button "Draw"`)
	p.Until(sheet + `.includes("Ace")`)
	p.Click(`button "Summon"`)
	p.See(`.party a "Wolf"`)
	p.Click(`button "Strike"`)
	p.Click(`dialog label "Wolf"`)
	p.Click(`dialog footer .primary`)
	p.Gone("dialog")
	p.Click(`.party a "Wolf"`)
	p.Until(`/HP\s+17\s/i.test(` + sheet + `)`)

	// A save replays the blow on the sheet that the rule made.
	w.edit("rules/fight.ts", "harm = 3", "harm = 5")
	p.Until(`/HP\s+15\s/i.test(` + sheet + `)`)

	p.Click(`.party a "Ash"`)
	for _, view := range []struct{ seat, member, shown, hidden string }{
		{"Owner", "Beta", "Ace", "Curse"},
		{"Reader", "Gamma", "HP", "Curse|Ace"},
		{"Onlooker", "Delta", "Down", "Curse|Ace|HP"},
		{"GM", "Alpha", "Curse", "King"},
	} {
		p.Click(`#dev button "` + view.seat + `"`)
		p.See(`.me "` + view.member + `"`)
		p.See(`#dev [aria-pressed=true] "` + view.seat + `"`)
		p.Until(`/\b` + view.shown + `\b/i.test(` + sheet + `)`)
		if browser.Eval[bool](p, `/\b(`+view.hidden+`)\b/i.test(`+sheet+`)`) {
			t.Errorf("the %s sees %s:\n%s", view.seat, view.hidden, p.Text(".paper"))
		}
		shoot(p, "seat-"+view.seat)
	}

	p.Click(`#dev button "Save as scenario"`)
	p.Fill("What it shows", "Bad dog\r")
	p.See(`dialog p "scenarios/bad-dog.json"`)
	why, err := exec.Command(filepath.Join(binDir, "fabledc"), "why", "bad-dog", "@beast-1.hp", w.dir).CombinedOutput()
	if err != nil || !strings.HasPrefix(string(why), "@beast-1.hp = 15") {
		t.Errorf("the saved scenario ends with %s", why)
	}
	p.Click(`dialog button "Close"`)
	p.See(`#dev button "Scenarios passing: 1"`)

	p.Speak("fr")
	p.Resize(375, 700)
	p.Go(w.url)
	p.See(`#dev button "Témoin"`)
	p.Audit(nil)
	shoot(p, "seats-phone")
}
