package lsp

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// quickFixes offers the near spelling of each diagnostic in a range, unless its line has changed since.
func (s *server) quickFixes(p params) []object {
	name := realPath(pathOf(p.TextDocument.URI))
	doc := s.documents[name]
	if doc == nil {
		return nil
	}
	file := source.NewFile(name, []byte(doc.text), new(diag.List))
	var fixes []object
	for _, d := range s.diagnosticsOf(name) {
		if file == nil || d.Near == "" || !d.shown.Range.touches(p.Range) || file.PlaceAt(d.At.Line, 1).Text != d.At.Text {
			continue
		}
		if at, ok := misspelling(d.At, d.Near); ok {
			fixes = append(fixes, object{
				"title": `Change to "` + d.Near + `"`, "kind": "quickfix", "isPreferred": true,
				"diagnostics": []diagnostic{d.shown},
				"edit":        workspaceEdit{map[string][]textEdit{doc.uri: {{rangeOf(at), d.Near}}}},
			})
		}
	}
	return fixes
}

// stretches are what a near spelling may stand for, from the likeliest.
var stretches = []string{
	`^["'\x60]([^"'\x60{}]*)["'\x60]$`, // all of a text
	`^([^"'\x60{}]+)$`,                 // all of a cell or a name
	`\{([^{}"]+)\}`,                    // a placeholder
	`["']([^"']+)["']`,                 // a text among others
	`([^\s"',;][^"',;]*)`,              // an item of a list in a cell
	`([\pL\pN_-]+)`,                    // a word
}

// misspelling finds what a near spelling replaces.
// A diagnostic may mark more than that, such as a whole template, or only its start.
func misspelling(at diag.Place, near string) (diag.Place, bool) {
	line := []rune(at.Text)
	start := min(max(at.Column-1, 0), len(line))
	marked := string(line[start:min(start+at.Length, len(line))])
	searched := marked
	if at.Length <= 1 {
		searched = string(line[start:])
	}
	if strings.ContainsAny(near, "\"'`\\") {
		return at, false
	}
	for _, pattern := range stretches {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(searched, -1) {
			written := searched[match[2]:match[3]]
			isWholePath := len(written)+len(`""`) == len(marked) && strings.HasSuffix(near, written) // it lacked its start
			if isWholePath || diag.Nearest(written, []string{near}) != "" {
				at.Column += utf8.RuneCountInString(searched[:match[2]])
				at.Length = utf8.RuneCountInString(written)
				return at, true
			}
		}
	}
	return at, false
}
