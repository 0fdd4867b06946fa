// Package icons holds the Lucide icons that score games name.
package icons

import (
	_ "embed"
	"sort"
	"strings"

	"fabled.example/fabledc/diag"
)

//go:generate go run generate.go 1.94.0

// pack is Lucide's licence in lines that start with #, then a line for each name, aliases
// included: the name in PascalCase, a tab and the shapes. The lines are in order,
// so a look-up reads a few of them where they lie and nothing is ever unpacked.
//
//go:embed lucide.txt
var pack string

// Licence returns Lucide's terms.
func Licence() string {
	return pack[:strings.LastIndexByte(pack[:strings.IndexByte(pack, '\t')], '\n')]
}

// PascalCase turns tree-pine into TreePine.
func PascalCase(name string) string {
	words := strings.Split(name, "-")
	for i, word := range words {
		if word != "" && word[0] >= 'a' && word[0] <= 'z' {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

func lineAround(offset int) string {
	line, _, _ := strings.Cut(pack[strings.LastIndexByte(pack[:offset], '\n')+1:], "\n")
	return line
}

const svgTag = `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24" fill="none"` +
	` stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true">`

// SVG returns an icon as an svg element, drawn in the colour of the text around it.
func SVG(name string) (svg string, ok bool) {
	name = PascalCase(name)
	// Lucide's own packages also export TreePine as TreePineIcon and LucideTreePine.
	for _, name := range []string{name, strings.TrimSuffix(name, "Icon"), strings.TrimPrefix(name, "Lucide")} {
		at := sort.Search(len(pack)-1, func(offset int) bool { return lineAround(offset) >= name })
		if shapes, ok := strings.CutPrefix(lineAround(at), name+"\t"); ok {
			return svgTag + shapes + "</svg>", true
		}
	}
	return "", false
}

// Has reports whether Lucide has an icon of that name, written TreePine or tree-pine.
func Has(name string) bool {
	_, ok := SVG(name)
	return ok
}

// Nearest returns the name that an unknown one most likely misspells, or "".
func Nearest(name string) string {
	var names []string
	for line := range strings.Lines(pack) {
		if known, _, ok := strings.Cut(line, "\t"); ok {
			names = append(names, known)
		}
	}
	return diag.Nearest(PascalCase(name), names)
}
