package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

// A plainSwitch is shown as --watch, where pflag would show --watch[=true|false].
type plainSwitch struct{ pflag.Value }

func (plainSwitch) Type() string { return "" }

func (c command) printHelp(w io.Writer, path string) {
	if c.verbs == nil {
		fmt.Fprintf(w, "%s\n\nUsage: %s [flags]\n\n", c.summary, strings.TrimSpace(path+" "+c.arguments))
	} else {
		fmt.Fprintf(w, "%s\n\nUsage: %s COMMAND [flags]\n\nCommands:\n", c.summary, path)
		for _, verb := range c.verbs {
			if !verb.hidden {
				fmt.Fprintf(w, "  %-11s %s\n", verb.name, verb.summary)
			}
		}
		fmt.Fprintln(w)
	}
	if c.help != "" {
		fmt.Fprintf(w, "%s\n\n", strings.TrimSpace(c.help))
	}
	if c.verbs == nil {
		flags, _ := c.flags()
		flags.VisitAll(func(f *pflag.Flag) {
			if f.Value.Type() == "bool" {
				f.Value, f.NoOptDefVal = plainSwitch{f.Value}, ""
			}
		})
		fmt.Fprintf(w, "Flags:\n%s", flags.FlagUsagesWrapped(100))
	} else {
		fmt.Fprintf(w, "Run '%s COMMAND --help' for more.\n", path)
	}
}
