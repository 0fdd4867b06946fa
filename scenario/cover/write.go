package cover

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
)

// mostListed is how many misses of one kind a short summary names.
const mostListed = 12

// Summary gives each count, with what it missed. Unless whole, long lists are cut short.
func (r *Report) Summary(whole bool) string {
	var b strings.Builder
	list := func(label string, names []string) {
		for i, name := range names {
			if i == mostListed && !whole && len(names) > mostListed+1 {
				fmt.Fprintf(&b, "    and %d more, which -v lists\n", len(names)-i)
				break
			}
			fmt.Fprintf(&b, "    %s %s\n", label, diag.Printable(name))
		}
	}
	b.WriteString("The scenarios reach:\n")
	for _, row := range []struct {
		noun string
		Tally
	}{{"actions", r.Actions}, {"derived fields", r.Derived}, {"presets", r.Presets}, {"lines", r.Lines}} {
		if row.Total > 0 || row.noun == "lines" {
			fmt.Fprintf(&b, "  %-15s %d of %d (%g%%)\n", row.noun, row.Reached, row.Total, row.Percent())
			list("missed", row.Missed)
		}
	}
	list("partly", r.Partly)
	return b.String()
}

// LCOV gives the lines' counts as a tracefile, with paths below a folder. Where
// a line holds several statements, each of them is a branch.
func (r *Report) LCOV(folder string) []byte {
	var b bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(r.files)) {
		f := r.files[name]
		fmt.Fprintf(&b, "TN:\nSF:%s\n", diag.Printable(path.Join(folder, name)))
		var lines, branches Tally
		for _, line := range f.lines() {
			for i := 0; i < len(f[line]) && len(f[line]) > 1; i++ {
				taken := fmt.Sprint(f[line][i])
				if f.runs(line) == 0 {
					taken = "-"
				}
				fmt.Fprintf(&b, "BRDA:%d,0,%d,%s\n", line, i, taken)
				branches.add(f[line][i])
			}
		}
		fmt.Fprintf(&b, "BRF:%d\nBRH:%d\n", branches.Total, branches.Reached)
		for _, line := range f.lines() {
			fmt.Fprintf(&b, "DA:%d,%d\n", line, f.runs(line))
			lines.add(f.runs(line))
		}
		fmt.Fprintf(&b, "LF:%d\nLH:%d\nend_of_record\n", lines.Total, lines.Reached)
	}
	return b.Bytes()
}
