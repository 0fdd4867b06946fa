package report

import (
	"fmt"
	"io"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
)

const kilobyte = 1000

// Summary says in a line or two how the pass went. If verbose, it first lists
// each scenario, with what its rules printed.
func (r *Report) Summary(w io.Writer, verbose bool) error {
	var b strings.Builder
	if verbose {
		r.list(&b)
	}
	if r.Note != "" {
		fmt.Fprintln(&b, diag.Printable(r.Note))
	}
	general := r.general()
	errors, warnings := general.Count(diag.Error), general.Count(diag.Warning)
	if r.Tests == nil && errors == 0 {
		fmt.Fprintf(&b, "%s is sound: %s and %s checked.\n", diag.Printable(r.title()),
			prose.Count(len(r.Model.Frameworks), "Framework"), prose.Count(r.Scenarios, "scenario"))
	}
	if len(r.results()) > 0 {
		fmt.Fprintf(&b, "%s%s.\n", r.tally(), r.goldens())
	}
	if r.Coverage != nil {
		b.WriteString(r.Coverage.Summary(verbose))
	}
	switch {
	case errors > 0 && warnings > 0:
		fmt.Fprintf(&b, "%s and %s.\n", prose.Count(errors, "error"), prose.Count(warnings, "warning"))
	case errors > 0:
		fmt.Fprintf(&b, "%s.\n", prose.Count(errors, "error"))
	case warnings > 0:
		fmt.Fprintf(&b, "%s.\n", prose.Count(warnings, "warning"))
	}
	if r.Bundle != nil {
		fmt.Fprintf(&b, "Built %s (%.1f kB, hash %.12s).\n",
			diag.Printable(r.Bundle.Path), float64(r.Bundle.Bytes)/kilobyte, r.Bundle.Hash)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// title names the project, and the other parts of its build.
func (r *Report) title() string {
	var others []string
	for _, part := range r.Model.Parts {
		if part.ID != r.Built.ID {
			others = append(others, part.ID+" "+part.Version)
		}
	}
	title := r.Built.ID + " " + r.Built.Version
	if others == nil {
		return title
	}
	const mostNamed = 10
	return title + ", with " + prose.List(others, mostNamed) + ","
}

// Verdict says in a few words how the pass went.
func (r *Report) Verdict() string {
	if errors := r.general().Count(diag.Error); errors > 0 {
		return prose.Count(errors, "error")
	}
	if r.Tests == nil {
		return "no errors"
	}
	return r.tally()
}

func (r *Report) list(b *strings.Builder) {
	for _, result := range r.results() {
		verdict, title := "ok  ", result.Scenario.Path
		if len(result.Diagnostics) > 0 {
			verdict = "FAIL"
		}
		if result.Scenario.Name != "" {
			title += ": " + result.Scenario.Name
		}
		fmt.Fprintf(b, "%s %s\n", verdict, diag.Printable(title))
		// A failing scenario's output comes with its diagnostic.
		if len(result.Diagnostics) == 0 {
			b.WriteString(console(result, "       console: "))
		}
	}
}

func (r *Report) tally() string {
	all := prose.Count(len(r.results()), "scenario")
	if failures := r.failures(); failures > 0 {
		return fmt.Sprintf("%d of %s failed", failures, all)
	}
	steps := 0
	for _, result := range r.results() {
		steps += result.Steps
	}
	return fmt.Sprintf("%s passed (%s)", all, prose.Count(steps, "step"))
}

func (r *Report) goldens() string {
	written := 0
	for _, result := range r.results() {
		if result.Updated {
			written++
		}
	}
	text := ""
	if written > 0 {
		text += "; wrote " + prose.Count(written, "golden")
	}
	if r.Tests.Removed > 0 {
		text += "; removed " + prose.Count(r.Tests.Removed, "orphaned golden")
	}
	if text == "" && r.Tests.Goldens && !r.Failed() {
		return "; the goldens match"
	}
	return text
}
