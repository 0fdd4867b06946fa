package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"fabled.example/fabledc/cmd/fabledc/internal/explain"
)

var explainCommand = command{
	name:      "explain",
	arguments: "[CODE]",
	summary:   "Describe a diagnostic, with a wrong and a right example",
	help: `CODE is the word in brackets at the end of an error or a warning. Without it,
every code is listed.

  fabledc explain unknown-field`,
	run: runExplain,
}

func runExplain(out *console, args []string) error {
	if len(args) == 0 {
		table := tabwriter.NewWriter(out.stdout, 0, 0, 2, ' ', 0)
		for _, code := range explain.Codes() {
			fmt.Fprintf(table, "%s\t%s\n", code, explain.Lookup(code).Title)
		}
		return table.Flush()
	}
	code := strings.ToLower(strings.Trim(args[0], "[] "))
	topic := explain.Lookup(code)
	if topic == nil {
		return usagef("there is no code %q.%s\n'fabledc explain' lists them all.", args[0], didYouMean(code, explain.Codes()))
	}
	return out.printf("%s", topic.Text())
}
