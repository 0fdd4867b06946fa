// Package report writes what checking and playing a rulebook found, for people and for CI systems.
package report

import (
	"fmt"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/scenario"
	"fabled.example/fabledc/scenario/cover"
)

// A Report is what one pass over a project found.
type Report struct {
	Note string // a line for the summary, which does not bear on the verdict

	Dir       string            // the project's folder
	Built     rulebook.Manifest // its manifest
	Model     *rulebook.Rulebook
	Checks    diag.List         // what the compiler found
	Scenarios int               // how many were checked
	Tests     *scenario.Outcome // nil if none was replayed
	Coverage  *cover.Report     // nil unless it was measured
	Bundle    *Bundle           // nil if none was written
}

// A Bundle is the file that a build wrote.
type Bundle struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
	Hash  string `json:"hash"`
}

// Failed reports whether the pass found an error.
func (r *Report) Failed() bool { return r.general().HasErrors() || r.failures() > 0 }

func (r *Report) results() []scenario.Result {
	if r.Tests == nil {
		return nil
	}
	return r.Tests.Results
}

// general gives the diagnostics that belong to no one scenario's replay.
func (r *Report) general() diag.List {
	if r.Tests == nil {
		return r.Checks
	}
	return slices.Concat(r.Checks, r.Tests.Diagnostics)
}

func (r *Report) failures() (n int) {
	for _, result := range r.results() {
		if len(result.Diagnostics) > 0 {
			n++
		}
	}
	return n
}

// Diagnostics gives all that a person should read, in file order. A failing scenario's
// come with what its rules printed, and a fault that several run into is given once.
func (r *Report) Diagnostics() diag.List {
	type identity struct {
		at      diag.Place
		message string
	}
	all := slices.Clone(r.general())
	first := map[identity]*diag.Diagnostic{}
	others := map[*diag.Diagnostic]int{}
	for _, result := range r.results() {
		for _, d := range withConsole(result) {
			if known := first[identity{d.At, d.Message}]; known != nil {
				others[known]++
			} else {
				first[identity{d.At, d.Message}] = d
				all = append(all, d)
			}
		}
	}
	for d, n := range others {
		d.Hint = strings.TrimSpace(fmt.Sprintf("%s This also stops %s; `fabledc test -v` lists all.",
			d.Hint, prose.Count(n, "other scenario")))
	}
	return all.Sorted()
}

// withConsole copies a result's diagnostics, adding the rules' output to the first.
func withConsole(result scenario.Result) diag.List {
	list := make(diag.List, len(result.Diagnostics))
	for i, d := range result.Diagnostics {
		list[i] = new(*d)
	}
	if len(list) > 0 && len(result.Console) > 0 {
		wholeLines := strings.TrimPrefix(strings.TrimSuffix(list[0].Detail, "\n")+"\n", "\n")
		list[0].Detail = wholeLines + console(result, "console: ")
	}
	return list
}

func console(result scenario.Result, prefix string) string {
	var b strings.Builder
	for _, printed := range result.Console {
		for line := range strings.SplitSeq(printed, "\n") {
			b.WriteString(prefix + diag.Printable(line) + "\n")
		}
	}
	return b.String()
}

// Plain renders diagnostics without colour.
func Plain(list ...*diag.Diagnostic) string {
	var b strings.Builder
	_ = diag.Printer{}.Print(&b, list) // a Builder never fails
	return strings.TrimRight(b.String(), "\n")
}
