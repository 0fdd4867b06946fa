package lsp

import (
	"maps"
	"path"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

type diagnostic struct {
	Range    textRange `json:"range"`
	Severity int       `json:"severity"`
	Code     diag.Code `json:"code,omitempty"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []related `json:"relatedInformation,omitempty"`
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

// show takes a check's reply in place of what was known of the covered files, or of all files if that is nil.
func (p *project) show(r reply, covered []string) {
	known := p.checks
	if r.Tested {
		known = p.tests
	}
	byFile := map[string]diag.List{}
	for _, d := range r.Diagnostics {
		byFile[fileOf(d.At)] = append(byFile[fileOf(d.At)], d)
	}
	if covered == nil {
		covered = slices.Concat(slices.Collect(maps.Keys(known)), slices.Collect(maps.Keys(byFile)))
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(covered))) {
		if byFile[name] != nil || known[name] != nil {
			known[name] = byFile[name]
			p.publish(name)
		}
	}
}

// fileOf puts what is said of a folder on the manifest, as editors show only files.
func fileOf(at diag.Place) string {
	if path.Ext(at.Path) == "" && at.Line == 0 {
		return source.ManifestPath
	}
	return at.Path
}

// diagnosticsOf has what every project says of a file. One may be a part of several.
func (s *server) diagnosticsOf(abs string) []found {
	var all []found
	seen := map[[2]any]bool{}
	for _, dir := range slices.Sorted(maps.Keys(s.projects)) {
		p := s.projects[dir]
		for _, d := range slices.Concat(p.checks[p.shown(abs)], p.tests[p.shown(abs)]) {
			shown := p.convert(d)
			if key := [2]any{shown.Range, d.Message}; !seen[key] {
				seen[key] = true
				all = append(all, found{d, shown})
			}
		}
	}
	return all
}

// A found is a diagnostic in the compiler's form and in the editor's.
type found struct {
	*diag.Diagnostic
	shown diagnostic
}

func (p *project) publish(name string) {
	var list []diagnostic
	for _, f := range p.diagnosticsOf(p.abs(name)) {
		list = append(list, f.shown)
	}
	p.notify("textDocument/publishDiagnostics", object{"uri": p.uri(name), "diagnostics": list})
}

func (p *project) convert(d *diag.Diagnostic) diagnostic {
	at := d.At
	at.Length = max(at.Length, 1)
	converted := diagnostic{Range: rangeOf(at), Severity: severityWarning, Code: d.Code, Source: "fabledc"}
	if d.Severity == diag.Error {
		converted.Severity = severityError
	}
	lines := []string{d.Message, "", d.Hint, strings.TrimRight(d.Detail, "\n")}
	if d.Near != "" {
		lines[1] = `Did you mean "` + d.Near + `"?`
	}
	converted.Message = strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
	for _, note := range d.Notes {
		converted.Related = append(converted.Related, related{p.locate(note.At), note.Message})
	}
	return converted
}

func (p *project) locate(at diag.Place) location { return location{p.uri(fileOf(at)), rangeOf(at)} }
