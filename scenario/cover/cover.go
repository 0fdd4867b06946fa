// Package cover tells which parts of a rulebook its scenarios never reach.
package cover

import (
	"fmt"
	"maps"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
)

const codeLowCoverage diag.Code = "low-coverage"

// A Report says what was reached.
type Report struct {
	Actions Tally    `json:"actions"`
	Derived Tally    `json:"derivedFields"`
	Presets Tally    `json:"presets"`
	Lines   Tally    `json:"lines"`
	Partly  []string `json:"partlyReachedLines"` // those that ran, but hold something that did not

	files map[string]file // by path
}

// A Tally counts one kind of thing.
type Tally struct {
	Reached int      `json:"reached"`
	Total   int      `json:"total"`
	Missed  []string `json:"missed"` // as "hero.rest", or as "rules/rest.ts:3-5"
}

// A file holds, by the number of each line that has code, how often each of its statements ran.
type file map[int][]int

func (f file) lines() []int { return slices.Sorted(maps.Keys(f)) }

func (f file) runs(line int) int { return slices.Max(f[line]) }

// Measure reads what has been played on a rulebook from [runtime.Rulebook.Covered].
// It leaves out the rulebooks that the compiled project requires, which have scenarios of their own.
func Measure(model *rulebook.Rulebook, coverage *runtime.Coverage) *Report {
	r := &Report{files: map[string]file{}}
	ran := map[string]bool{}
	for at, hits := range coverage.Statements() {
		if r.files[at.Path] == nil {
			r.files[at.Path] = file{}
		}
		r.files[at.Path][at.Line] = append(r.files[at.Path][at.Line], hits)
		ran[at.Path] = ran[at.Path] || hits > 0
	}
	migrations := migrationFiles(model)
	for _, path := range slices.Sorted(maps.Keys(r.files)) {
		if migrations[path] && !ran[path] || isBorrowed(model, path) {
			delete(r.files, path)
		} else {
			r.countLines(path, r.files[path])
		}
	}
	r.countThings(model, coverage)
	return r
}

// migrationFiles lists the files that the schemas name only as migrations, which no scenario can run.
func migrationFiles(model *rulebook.Rulebook) map[string]bool {
	files := map[string]bool{}
	for _, f := range model.Frameworks {
		for _, m := range f.Migrations {
			files[model.Code.Show(m.Source)] = true
		}
	}
	for _, f := range model.Frameworks {
		for _, name := range f.RuleFiles() {
			delete(files, model.Code.Show(name))
		}
	}
	return files
}

// add counts one thing, which ran so many times.
func (t *Tally) add(hits int) {
	t.Total++
	t.Reached += min(hits, 1)
}

// countLines joins missed lines that follow one another into one range.
func (r *Report) countLines(path string, f file) {
	first := 0 // of the range that is open
	for _, line := range f.lines() {
		place := fmt.Sprint(path, ":", line)
		r.Lines.add(f.runs(line))
		switch {
		case f.runs(line) > 0:
			first = 0
			if slices.Contains(f[line], 0) {
				r.Partly = append(r.Partly, place)
			}
		case first == 0:
			r.Lines.Missed = append(r.Lines.Missed, place)
			first = line
		default:
			r.Lines.Missed[len(r.Lines.Missed)-1] = fmt.Sprint(path, ":", first, "-", line)
		}
	}
}

// Percent is rounded down to a tenth, so that 100 means all. Where there is nothing to reach, it is 100.
func (t Tally) Percent() float64 {
	if t.Total == 0 {
		return 100
	}
	return float64(1000*t.Reached/t.Total) / 10
}

// Require reports an error if less than that percentage of the lines was reached.
func (r *Report) Require(least float64, diags *diag.List) {
	const roundingError = 1e-9
	if float64(100*r.Lines.Reached) < least*float64(r.Lines.Total)-roundingError {
		diags.Errorf(codeLowCoverage, diag.Place{Path: "scenarios"},
			"The scenarios reach %g%% of the rules' lines, and --cover-min asks for %g%%.", r.Lines.Percent(), least).
			Advise("Add a step or a scenario that leads to a missed line, such as %s.", r.Lines.Missed[0])
	}
}
