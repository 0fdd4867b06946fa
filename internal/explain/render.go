package explain

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// An exhibit is one file of an example. Without text, the caption says it all.
type exhibit struct {
	caption string
	file    txtar.File
}

// exhibits lists the example's files in reading order. A side with no files of its own is the
// base project, so it shows what that has in place of the other side's files.
func (t *Topic) exhibits() []exhibit {
	var list []exhibit
	add := func(caption string, own, other []txtar.File) {
		for _, file := range own {
			list = append(list, exhibit{caption + " in", file})
		}
		if len(own) > 0 {
			return
		}
		base := Base()
		for _, file := range other {
			if i := slices.IndexFunc(base, func(f txtar.File) bool { return f.Name == file.Name }); i >= 0 {
				list = append(list, exhibit{caption + " in", base[i]})
			} else {
				list = append(list, exhibit{caption + " without", txtar.File{Name: file.Name}})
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
	for _, e := range t.exhibits() {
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

// Page is the reference page, in Markdown.
func Page() string {
	var b strings.Builder
	b.WriteString("<!-- Made from internal/explain by `go test ./internal/explain -update`. -->\n\n# Diagnostics\n\n" +
		"Every error and warning ends in a code, such as `[unknown-key]`, which stays the same from release to release.\n" +
		"`fabledc explain CODE` prints its entry on this page. Each example changes a few files of\n" +
		"[one small project](#the-examples-project).\n\n| code | meaning |\n| --- | --- |\n")
	for _, code := range Codes() {
		fmt.Fprintf(&b, "| [`%s`](#%[1]s) | %s |\n", code, prose(Lookup(code).Title))
	}
	for _, code := range Codes() {
		t := Lookup(code)
		fmt.Fprintf(&b, "\n## %s\n\n**%s.**\n\n%s\n", code, prose(t.Title), prose(t.Advice))
		for _, e := range t.exhibits() {
			e.markdown(&b)
		}
		if t.Command != "" {
			fmt.Fprintf(&b, "\nFound by `fabledc %s`.\n", t.Command)
		}
	}
	b.WriteString("\n## The examples' project\n")
	for _, file := range Base() {
		exhibit{"In", file}.markdown(&b)
	}
	return b.String()
}

func (e exhibit) markdown(b *strings.Builder) {
	if e.file.Data == nil {
		fmt.Fprintf(b, "\n%s `%s`.\n", e.caption, e.file.Name)
		return
	}
	language := strings.TrimPrefix(path.Ext(e.file.Name), ".")
	fmt.Fprintf(b, "\n%s `%s`:\n\n```%s\n%s```\n", e.caption, e.file.Name, language, e.file.Data)
}

// prose keeps Markdown from reading marks into plain text, outside its `code spans`.
func prose(text string) string {
	escape := strings.NewReplacer("<", `\<`, "*", `\*`, "|", `\|`, `\`, `\\`)
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = escape.Replace(parts[i])
	}
	return strings.Join(parts, "`")
}
