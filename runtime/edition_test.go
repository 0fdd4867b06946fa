package runtime_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"sort"
	"strings"
	"testing"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

var updateEdition = flag.Bool("update", false, "fill in the new lines of testdata/edition.txt, or all for a new edition")

const (
	editionFile = "testdata/edition.txt"
	unmeasured  = "?"

	// A price is measured over this many runs of its code, as the smallest are eighths of a step.
	repeats = 8
)

// A sample is one line of the edition's file.
type sample struct {
	line           int
	recorded, code string
}

func (s sample) isLimit() bool { return strings.Contains(s.code, "LIMIT") }

func readSamples(t *testing.T) (lines []string, samples []sample) {
	text, err := os.ReadFile(editionFile)
	if err != nil {
		t.Fatal(err)
	}
	lines = strings.Split(string(text), "\n")
	for i, line := range lines {
		if recorded, code, found := strings.Cut(line, "\t"); found {
			samples = append(samples, sample{i, recorded, code})
		}
	}
	return lines, samples
}

// sampleBook has an action for each sample, named after its line.
func sampleBook(t *testing.T, samples []sample) *runtime.Rulebook {
	archive, err := os.ReadFile("testdata/edition.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var actions []string
	rules := ""
	for _, s := range samples {
		body := "{ " + s.code + " }\n"
		if !s.isLimit() {
			body = strings.Repeat(body, repeats)
		}
		actions = append(actions, fmt.Sprintf(`{ "id": "line%d", "name": "Sample", "source": "rules/actions.ts" }`, s.line))
		rules += fmt.Sprintf("export function line%d(self: ElementRef, LIMIT: number): void {\n%s}\n", s.line, body)
	}
	return load(t, strings.Replace(string(archive), "ACTIONS", strings.Join(actions, ",\n"), 1)+rules)
}

// play runs a sample on a new sheet, and describes what it cost and first printed.
func (s sample) play(t *testing.T, book *runtime.Rulebook, limit int) (string, error) {
	tree := hero(t, book)
	printed := ""
	console := func(text string) {
		if printed == "" {
			printed = ", " + text
		}
	}
	id := fmt.Sprint("line", s.line)
	group := book.NewGroup()
	if err := group.Add("hero", tree); err != nil {
		t.Fatal(err)
	}
	_, err := group.Act("hero", runtime.Action{ID: id, Inputs: inputs{"LIMIT": limit}, Dice: dice.Seeded(1), Console: console})
	return fmt.Sprint(tree.Steps(), " steps", printed), err
}

func (s sample) measure(t *testing.T, book *runtime.Rulebook) string {
	if !s.isLimit() {
		result, err := s.play(t, book, 0)
		if err != nil {
			t.Errorf("%s: %v", s.code, err)
		}
		return result
	}
	fails := func(limit int) bool {
		_, err := s.play(t, book, limit)
		return err != nil
	}
	var most int
	if _, err := fmt.Sscanf(s.recorded, "at most %d", &most); err != nil || fails(most) || !fails(most+1) {
		most = sort.Search(sandbox.Budget, func(n int) bool { return fails(n + 1) })
	}
	return fmt.Sprint("at most ", most)
}

func TestPricesLimitsAndArithmeticBelongToTheEdition(t *testing.T) {
	lines, samples := readSamples(t)
	book := sampleBook(t, samples)
	heading := fmt.Sprint("edition ", runtime.Edition)
	raised := lines[0] != heading
	if raised && !*updateEdition {
		t.Fatalf("%s is of %s. Run this test with -update to record %s.", editionFile, lines[0], heading)
	}
	lines[0] = heading
	for _, s := range samples {
		switch got := s.measure(t, book); {
		case *updateEdition && (raised || s.recorded == unmeasured):
			lines[s.line] = got + "\t" + s.code
		case got != s.recorded:
			t.Errorf("%s:%d: %s\n got %s\nwant %s\nStored actions would replay differently: raise runtime.Edition.",
				editionFile, s.line+1, s.code, got, s.recorded)
		}
	}
	if *updateEdition {
		if err := os.WriteFile(editionFile, []byte(strings.Join(lines, "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryBuiltInAndBindingHasAPriceOnRecord(t *testing.T) {
	_, samples := readSamples(t)
	// These are values, or end the action.
	free := regexp.MustCompile(`^([A-Z0-9_]+|NaN|Infinity|undefined|prototype|length|size|refuse)$`)
	for owner, names := range sandbox.Members() {
		for _, name := range names {
			use := owner + "." + name + "("
			switch {
			case owner == "":
				use = name
			case owner == "Math": // the same functions as math's
				continue
			case strings.HasSuffix(owner, ".prototype"):
				use = "." + name + "("
			}
			if !free.MatchString(name) && !slices.ContainsFunc(samples, func(s sample) bool { return strings.Contains(s.code, use) }) {
				t.Errorf("%s has no line that uses %s %s", editionFile, owner, name)
			}
		}
	}
}
