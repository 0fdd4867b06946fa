package explain

import (
	"flag"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the reference page")

func TestPageIsCurrent(t *testing.T) {
	const name = "../../../../docs/reference/diagnostics.md"
	if *update {
		if err := os.WriteFile(name, []byte(page()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	saved, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(saved), page()); diff != "" {
		t.Errorf("run go test ./cmd/fabledc/internal/explain -update\n%s", diff)
	}
}

// page is the reference page, in Markdown.
func page() string {
	var b strings.Builder
	b.WriteString("<!-- Made from internal/explain by `go test ./cmd/fabledc/internal/explain -update`. -->\n\n# Diagnostics\n\n" +
		"Every error and warning ends in a code, such as `[unknown-key]`, which stays the same from release to release.\n" +
		"`fabledc explain CODE` prints its entry on this page. Each example changes a few files of\n" +
		"[one small project](#the-examples-project).\n\n| code | meaning |\n| --- | --- |\n")
	for _, code := range Codes() {
		fmt.Fprintf(&b, "| [`%s`](#%[1]s) | %s |\n", code, prose(Lookup(code).Title))
	}
	for _, code := range Codes() {
		t := Lookup(code)
		fmt.Fprintf(&b, "\n## %s\n\n**%s.**\n\n%s\n", code, prose(t.Title), prose(t.Advice))
		for _, e := range t.samples() {
			e.markdown(&b)
		}
		if t.Command != "" {
			fmt.Fprintf(&b, "\nFound by `fabledc %s`.\n", t.Command)
		}
	}
	b.WriteString("\n## The examples' project\n")
	for _, file := range Base() {
		sample{"In", file}.markdown(&b)
	}
	return b.String()
}

func (e sample) markdown(b *strings.Builder) {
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
