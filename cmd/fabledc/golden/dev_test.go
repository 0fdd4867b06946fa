//go:build unix

package golden

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"fabled.example/fabledc/cmd/fabledc/internal/whole"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/internal/testkit/compilertest"
)

var devShots = flag.String("dev-shots", "", "a folder for screenshots of fabledc dev")

// A workshop is `fabledc dev` on a copy of the inn.
type workshop struct {
	t        *testing.T
	dir, url string
	process  *exec.Cmd
	terminal bytes.Buffer
}

func newWorkshop(t *testing.T) *workshop {
	t.Helper()
	inn, err := os.ReadFile("../internal/dev/testdata/inn.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return &workshop{t: t, dir: compilertest.Write(t, string(inn))}
}

func (w *workshop) start() {
	w.t.Helper()
	w.process = exec.Command(filepath.Join(binDir, "fabledc"), "dev", w.dir, "--addr", "127.0.0.1:0")
	w.process.Stderr = &w.terminal
	first, _ := startReading(w.t, w.process).ReadString('\n')
	w.t.Cleanup(func() { w.stop() })
	if _, w.url, _ = strings.Cut(strings.TrimSpace(first), " at "); w.url == "" {
		w.t.Fatalf("dev began with %q: %s", first, w.stop())
	}
}

// stop returns what the terminal showed.
func (w *workshop) stop() string {
	if w.process.ProcessState == nil {
		_ = w.process.Process.Signal(syscall.SIGTERM)
		if err := w.process.Wait(); err != nil {
			w.t.Errorf("dev ended with %v: %s", err, &w.terminal)
		}
	}
	return w.terminal.String()
}

// edit saves in one step. A build that caught the file empty would open its errors over the page, and take the next key.
func (w *workshop) edit(name, old, with string) {
	w.t.Helper()
	name = filepath.Join(w.dir, name)
	text, err := os.ReadFile(name)
	if err != nil || !bytes.Contains(text, []byte(old)) {
		w.t.Fatalf("%s has no %q: %v", name, old, err)
	}
	if err := whole.WriteFile(name, bytes.Replace(text, []byte(old), []byte(with), 1)); err != nil {
		w.t.Fatal(err)
	}
}

func shoot(p *browser.Page, name string) {
	if *devShots != "" {
		p.Screenshot(filepath.Join(*devShots, name+".png"))
	}
}

func createAsh(p *browser.Page, framework string) {
	p.Click(`a "Create: ` + framework + `"`)
	p.Click(`label "Ash"`)
	p.Click(`button "Create"`)
}

func act(p *browser.Page, action, amount string) {
	p.Click(`button "` + action + `"`)
	p.Fill("amount", amount+"\r")
	p.Gone("dialog")
}

func TestDevInABrowser(t *testing.T) {
	p, w := browser.ForTest(t).NewPage(), newWorkshop(t)
	hasGold := func(amount string) {
		t.Helper()
		p.Until(`/Gold\s+` + amount + `\s/i.test(document.querySelector(".paper")?.innerText)`)
	}

	// The project starts with an error, whose markup stays text.
	w.edit("rules/earn.ts", `"gold", amount);`, `"glod", amount); // <img src=x>`)
	w.start()
	p.Go(w.url)
	p.See(`dialog pre "<img src=x>"`)
	p.See(`dialog pre "Did you mean"`)
	p.Audit(nil)
	shoot(p, "errors")
	w.edit("rules/earn.ts", "glod", "gold")
	p.Gone("dialog")

	p.See(`a "Create: Guest"`)
	p.Gone(`a "Invite players"`)
	createAsh(p, "Guest")
	act(p, "Earn", "10")
	act(p, "Pay", "8")
	p.Click(`button "Gamble"`)
	hasGold("2")

	// The page follows a save, and keeps its open dialog. A failing scenario blocks nothing.
	p.Click(`button "Earn"`)
	p.Fill("amount", "4")
	w.edit("rules/earn.ts", "amount);", "amount * 2);")
	hasGold("12")
	w.edit("schemas/guest.json", `"name": "Earn"`, `"name": "Earn", "description": "For honest work."`)
	p.See(`dialog p "For honest work."`)
	p.Press("\r")
	hasGold("20")
	p.Click(`#dev button "Failing scenarios: 1 of 1"`)
	p.See(`dialog p "Expected gold to be 2, but found 4."`)
	shoot(p, "scenarios")
	p.Click(`dialog button "Close"`)

	w.edit("rules/earn.ts", "* 2", "/ 2")
	p.See(`#dev strong "The replay stopped at step 3 of 5: pay on Ash"`)
	hasGold("5")
	shoot(p, "stopped")
	p.Click(`#dev button "Save as scenario"`)
	p.See(`dialog strong "Steps of this sheet that are left out: 3."`)
	p.Click(`dialog button "Cancel"`)
	w.edit("rules/earn.ts", " / 2", "")
	hasGold("6")
	p.See(`#dev button "Scenarios passing: 1"`)
	p.Gone(".dev-stop")

	p.See(`button "Bless"`)
	p.Click(`#dev button "Owner"`)
	p.See(`.me "Beta"`)
	p.See(`#dev [aria-pressed=true] "Owner"`)
	p.Click(`button "Trip"`)
	p.See(`dialog pre "a <b>loose</b> board"`)
	shoot(p, "fault")
	p.Click(`dialog button "Close"`)
	if p.Count(`button "Bless"`) > 0 {
		t.Error("the player has the GM's action")
	}

	p.Gone(`button "Embed"`)

	p.Click(`#dev button "Save as scenario"`)
	p.Fill("What it shows", "A night out\r")
	p.See(`dialog p "scenarios/a-night-out.json"`)
	shoot(p, "saved")
	if out, err := exec.Command(filepath.Join(binDir, "fabledc"), "test", w.dir, "--run", "A night out").CombinedOutput(); err != nil {
		t.Errorf("the saved scenario fails: %s", out)
	}

	p.Speak("fr")
	p.Resize(375, 700)
	p.Go(w.url)
	p.See(`#dev button "Repartir de zéro"`)
	hasGold("6")
	p.Audit(nil)
	shoot(p, "phone")
	p.Click(`#dev button "Repartir de zéro"`)
	p.Click(`dialog button "Repartir de zéro"`)
	p.See(".welcome")

	terminal := w.stop()
	for _, part := range []string{"rules/earn.ts:2:", "Expected gold to be 2", "stopped at step 3 of 5", "rules/trip.ts:2:"} {
		if !strings.Contains(terminal, part) {
			t.Errorf("the terminal lacks %q:\n%s", part, terminal)
		}
	}
}

func TestDevSaysWhyASheetIsAwayAndAsksBeforeDroppingIt(t *testing.T) {
	p, w := browser.ForTest(t).NewPage(), newWorkshop(t)
	w.start()
	p.Go(w.url)
	createAsh(p, "Guest")
	p.Click(`button "Bless"`)
	act(p, "Earn", "3")
	w.edit("schemas/guest.json", `{ "name": "Ash" }`, `{ "name": "Ashen" }`)
	p.See(`.party a "Ashen"`)

	w.edit("rules/guest.ts", "  return {", "  if (name) refuse('The inn is full.');\n  return {")
	w.edit("schemas/guest.json", `{ "id": "ash", "name": "Ash", "parameters": { "name": "Ashen" } }`, "")
	p.See(`#dev strong "The replay stopped at step 1 of 3"`)
	p.See(`.welcome h2 "This sheet is back once the replay"`)
	p.Click(`#dev button "Drop this step"`)
	p.See(`dialog p "(further steps: 2)"`)
	shoot(p, "drop")
	p.Click(`dialog button "Cancel"`)
	p.Gone("dialog, #dev [aria-busy]")
	p.Click(`#dev button "Drop this step"`)
	p.Click(`dialog button "Drop this step"`)
	p.See(`.welcome h2 "no longer part of the play"`)
	p.Gone(".dev-stop")
}

func TestSevenDevWindowsAllFollowASave(t *testing.T) {
	first, w := browser.ForTest(t).NewPage(), newWorkshop(t)
	w.start()
	windows := []*browser.Page{first}
	for range 6 {
		windows = append(windows, first.NewTab())
	}
	for _, p := range windows {
		p.Go(w.url)
		p.See(`#dev button "Scenarios passing: 1"`)
	}
	w.edit("schemas/guest.json", `"name": "Guest"`, `"name": "Lodger"`)
	for i, p := range windows {
		if browser.Eval[bool](p, "document.hidden") {
			t.Fatalf("window %d is hidden, and so asks for no connection", i)
		}
		p.See(`a "Create: Lodger"`)
	}
}
