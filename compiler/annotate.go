package compiler

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// Annotate adds the line's text to the places that come from running rules, which have none.
func (r *Result) Annotate(diags diag.List) {
	files := map[string]*source.File{}
	complete := func(at *diag.Place) {
		if at.Text != "" || at.Line == 0 {
			return
		}
		file, read := files[at.Path]
		if !read {
			file = r.Project.Excerpted(at.Path)
			files[at.Path] = file
		}
		if file != nil {
			length := max(at.Length, 1)
			*at = file.PlaceAt(at.Line, at.Column)
			at.Length = length
		}
	}
	for _, d := range diags {
		complete(&d.At)
		for i := range d.Notes {
			complete(&d.Notes[i].At)
		}
	}
}

// withoutEchoes drops what listing a folder said of a file, where the same is said at a line that names the file.
func withoutEchoes(diags diag.List) diag.List {
	located := map[string]bool{}
	for _, d := range diags {
		located[d.Message] = located[d.Message] || d.At.Line > 0 && d.Code == source.CodeOutside
	}
	return slices.DeleteFunc(diags, func(d *diag.Diagnostic) bool { return d.At.Line == 0 && located[d.Message] })
}

// maxPerLine bounds the work of locating and showing mistakes in a generated file of one very long line.
const maxPerLine = 100

func fewPerLine(diags diag.List) diag.List {
	counts := map[diag.Place]int{}
	return slices.DeleteFunc(diags.Sorted(), func(d *diag.Diagnostic) bool {
		line := diag.Place{Path: d.At.Path, Line: d.At.Line}
		counts[line]++
		if counts[line] == maxPerLine {
			d.Detail += "Any further mistakes on this line are not shown.\n"
		}
		return counts[line] > maxPerLine
	})
}
