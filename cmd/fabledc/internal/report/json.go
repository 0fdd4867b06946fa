package report

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/scenario/cover"
)

// jsonVersion changes only when a key is removed or changes its meaning.
const jsonVersion = 1

type jsonReport struct {
	Version     int            `json:"version"`
	OK          bool           `json:"ok"`
	Errors      int            `json:"errors"`
	Warnings    int            `json:"warnings"`
	Diagnostics diag.List      `json:"diagnostics"`
	Scenarios   []jsonScenario `json:"scenarios"`
	Coverage    *cover.Report  `json:"coverage,omitzero"`
	Bundle      *Bundle        `json:"bundle,omitzero"`
}

type jsonScenario struct {
	Path    string   `json:"path"`
	Name    string   `json:"name,omitempty"`
	Passed  bool     `json:"passed"`
	Steps   int      `json:"steps"`
	Updated bool     `json:"updated,omitzero"`
	Console []string `json:"console,omitempty"`
}

// JSON writes the report as one object.
func (r *Report) JSON(w io.Writer) error {
	all := r.Diagnostics()
	whole := jsonReport{
		Version: jsonVersion, OK: !r.Failed(), Errors: all.Count(diag.Error), Warnings: all.Count(diag.Warning),
		Diagnostics: all, Coverage: r.Coverage, Bundle: r.Bundle,
	}
	for _, result := range r.results() {
		whole.Scenarios = append(whole.Scenarios, jsonScenario{
			Path: result.Scenario.Path, Name: result.Scenario.Name, Passed: len(result.Diagnostics) == 0,
			Steps: result.Steps, Updated: result.Updated, Console: result.Console,
		})
	}
	// A file's name need not be UTF-8.
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), whole)
}
