package golden

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fabled.example/fabledc/cmd/fabledc/internal/whole"
	"fabled.example/fabledc/internal/testkit/compilertest"
)

// A watching is a fabledc --watch, with both of its streams in one.
type watching struct {
	*testing.T
	dir    string
	output *os.File
	lines  *bufio.Scanner
}

func startWatch(t *testing.T, dir string, args ...string) *watching {
	output, input, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(filepath.Join(binDir, "fabledc"), append(args, "--watch")...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, input, input
	if err := errors.Join(cmd.Start(), input.Close()); err != nil {
		t.Fatal(err)
	}
	w := &watching{t, dir, output, bufio.NewScanner(output)}
	t.Cleanup(func() {
		// The pipe ends only once the child has gone too.
		_ = cmd.Process.Kill()
		for w.lines.Scan() {
		}
		if _ = cmd.Wait(); w.lines.Err() != nil {
			t.Errorf("the child outlived its parent: %v", w.lines.Err())
		}
		output.Close()
	})
	return w
}

// pass reads passes until one holds all the texts in order, and returns it.
func (w *watching) pass(texts ...string) string {
	w.Helper()
	_ = w.output.SetDeadline(time.Now().Add(30 * time.Second)) // not every system has deadlines on pipes
	var all, latest string
	for w.lines.Scan() {
		if latest += w.lines.Text() + "\n"; !strings.HasPrefix(w.lines.Text(), "Watching") {
			continue
		}
		rest, found := latest, true
		for i := 0; i < len(texts) && found; i++ {
			_, rest, found = strings.Cut(rest, texts[i])
		}
		if found {
			return latest
		}
		all, latest = all+latest, ""
	}
	w.Fatalf("no pass has %q in:\n%s%s", texts, all, latest)
	return ""
}

// save writes a file as careful editors do.
func (w *watching) save(name, text string) {
	if err := whole.WriteFile(filepath.Join(w.dir, name), []byte(text)); err != nil {
		w.Fatal(err)
	}
}

func actRule(body string) string {
	return "export function act(self: ElementRef): void { " + body + " }\n"
}

// heroes is a project of Frameworks that have nothing to do with each other, but that hero1 may hold hero2.
func heroes(t *testing.T, count int) string {
	archive := "-- manifest/project.json --\n" + `{"id": "many", "name": "Many", "version": "1.0.0", "entry": "hero0"}
-- rules/new.ts --
export function construct(): { name: string; hp: number } { return { name: "Ash", hp: 10 }; }
`
	for i := range count {
		holds := map[int]string{1: `"collections": {"pets": {"frameworks": ["hero2"]}},`}[i]
		archive += fmt.Sprintf(`-- schemas/hero%[1]d.json --
{"id": "hero%[1]d", "name": "Hero", "elementType": "character", "constructor": "rules/new.ts", %[2]s
 "actions": [{"id": "act", "name": "Act", "source": "rules/act%[1]d.ts"}]}
-- scenarios/act%[1]d.json --
{"framework": "hero%[1]d", "steps": [{"action": "act", "expect": {"hp": 9}}]}
-- rules/act%[1]d.ts --
%[3]s`, i, holds, actRule(`ledger.add(self, "hp", -1);`))
	}
	return compilertest.Write(t, archive)
}

func TestWatchFollowsEdits(t *testing.T) {
	w := startWatch(t, heroes(t, 1), "build")
	w.pass("1 scenario passed", "Built dist")
	w.save("rules/act0.ts", actRule(`ledger.add(self, "hpp", -1);`))
	w.pass("Changed: rules/act0.ts", "[unknown-field]")
	w.save("rules/act0.ts", actRule(`ledger.add(self, "hp", -1);`))
	w.pass("1 scenario passed", "Built dist")
	w.save("scenarios/new/deep/b.json", `{"expect": {"hp": 3}}`)
	w.pass("1 of 2 scenarios failed")
	if err := os.RemoveAll(filepath.Join(w.dir, "scenarios", "new")); err != nil {
		t.Fatal(err)
	}
	w.pass("1 scenario passed")
}

func TestWatchPassesOverItsOwnOutput(t *testing.T) {
	w := startWatch(t, heroes(t, 1), "test", "--update", "--lcov", "cover.json")
	w.pass("wrote 1 golden")
	w.save("scenarios/act0.json", "{}")
	if next := w.pass(); !strings.Contains(next, "Changed: scenarios/act0.json\n") {
		t.Errorf("the next pass is:\n%s", next)
	}
}

func TestWatchLooksFirstNearTheChange(t *testing.T) {
	w := startWatch(t, heroes(t, 210), "test")
	w.pass("210 scenarios passed")
	w.save("rules/act7.ts", actRule(`ledger.add(self, "hp", -2);`))
	w.pass("found 8", "So far, near the change: 1 of 1 scenario failed", "found 8", "1 of 210 scenarios failed")
	w.save("rules/act7.ts", actRule(`ledger.add(self, "hpp", -1);`))
	w.pass("So far, near the change: 1 error", "[unknown-field]")
	w.save("rules/act2.ts", actRule(`ledger.add(self, "hp", -1); element.var(element.parent(self) ?? self, "hp");`))
	w.pass("So far, near the change: 2 scenarios passed", "rules/act7.ts", "1 error")

	// Where an edit reaches out of the part, or touches most of the project, only the whole is reported.
	w.save("rules/act7.ts", actRule(`ledger.add(self, "hp", -1);`))
	w.pass("210 scenarios passed")
	for name, text := range map[string]string{
		"scenarios/act5.json": `{"framework": "hero9"}`,
		"rules/new.ts":        `export const construct = (): { name: string; hp: number } => ({ name: "Oak", hp: 10 });`,
	} {
		if w.save(name, text); strings.Contains(w.pass(name, "210 scenarios passed"), "So far") {
			t.Errorf("%s had a first look", name)
		}
	}
}
