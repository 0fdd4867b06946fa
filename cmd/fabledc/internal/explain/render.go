package explain

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// A sample is one file of an example. Without text, the caption says it all.
type sample struct {
	caption string
	file    txtar.File
}

// samples lists the example's files in reading order. A side with no files of its own is the
// base project, so it shows what that has in place of the other side's files.
func (t *Topic) samples() []sample {
	var list []sample
	add := func(caption string, own, other []txtar.File) {
		for _, file := range own {
			list = append(list, sample{caption + " in", file})
		}
		if len(own) > 0 {
			return
		}
		base := Base()
		for _, file := range other {
			if i := slices.IndexFunc(base, func(f txtar.File) bool { return f.Name == file.Name }); i >= 0 {
				list = append(list, sample{caption + " in", base[i]})
			} else {
				list = append(list, sample{caption + " without", txtar.File{Name: file.Name}})
			}
		}
	}
	add("Given,", t.Both, nil)
	add("Wrong,", t.Wrong, t.Right)
	add("Right,", t.Right, t.Wrong)
	return list
}

// Text is the topic as a terminal shows it.
func (t *Topic) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n\n%s\n", t.Code, t.Title, t.Advice)
	for _, e := range t.samples() {
		if e.file.Data == nil {
			fmt.Fprintf(&b, "\n%s %s.\n", e.caption, e.file.Name)
			continue
		}
		fmt.Fprintf(&b, "\n%s %s:\n\n", e.caption, e.file.Name)
		for line := range strings.Lines(string(e.file.Data)) {
			b.WriteString(strings.TrimRight("    "+line, " \n") + "\n")
		}
	}
	if t.Command != "" {
		fmt.Fprintf(&b, "\nFound by: fabledc %s\n", t.Command)
	}
	return b.String()
}
