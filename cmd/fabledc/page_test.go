package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"
)

var updatePage = flag.Bool("update", false, "rewrite docs/reference/commands.md")

const pageStart = "<!-- Made from the command table by `go test ./cmd/fabledc -update`. -->\n\n# Commands\n\n" +
	"`fabledc COMMAND --help` says more, with examples. A `[DIR]` that is left out is the project that holds the working directory.\n\n"

func (c command) writeRows(page *strings.Builder, path string) {
	cell := strings.NewReplacer("|", `\|`, "<", `\<`).Replace
	for _, verb := range c.verbs {
		if !verb.hidden {
			verb.writeRows(page, path+" "+verb.name)
		}
	}
	if c.verbs != nil {
		return
	}
	fmt.Fprintf(page, "| **`%s`** | | %s |\n", strings.TrimSpace(path+" "+c.arguments), cell(c.summary))
	flags, _ := c.flags()
	flags.VisitAll(func(f *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(f)
		written := strings.TrimSpace("--" + f.Name + " " + strings.ReplaceAll(value, "|", `\|`))
		if f.Shorthand != "" {
			written = "-" + f.Shorthand + "`, `" + written
		}
		if f.DefValue != "" && f.DefValue != "false" && f.DefValue != "0" && f.DefValue != "[]" {
			usage += " (default `" + f.DefValue + "`)"
		}
		if f.Name != "help" && !f.Hidden {
			fmt.Fprintf(page, "| | `%s` | %s |\n", written, cell(usage))
		}
	})
}

func TestCommandsPageIsCurrent(t *testing.T) {
	const name = "../../docs/reference/commands.md"
	var page strings.Builder
	page.WriteString(pageStart + program().help + "\n\n| command | flag | does |\n| --- | --- | --- |\n")
	program().writeRows(&page, "")
	if *updatePage {
		if err := os.WriteFile(name, []byte(page.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(name)
	if diff := cmp.Diff(string(written), page.String()); err != nil || diff != "" {
		t.Errorf("run go test ./cmd/fabledc -update (%v)\n%s", err, diff)
	}
}
