package main

import (
	"fmt"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
)

var diffCommand = command{
	name:      "diff",
	arguments: "OLD NEW",
	summary:   "List what changed between two bundles",
	help: `The exit status is 1 if stored elements would lose data or become invalid, for
want of a migration. It judges by declared types; 'fabledc upgrade --dry-run'
also tries the elements that are really stored.

  fabledc diff keeper-1.0.fabled dist/keeper.fabled`,
	run: runDiff,
}

func runDiff(out *console, args []string) error {
	var books [2]*rulebook.Rulebook
	for i, name := range args {
		data, err := readBundle(name)
		if err != nil {
			return err
		}
		if books[i], err = rulebook.Decode(data); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	differences, breaking := rulebook.Diff(books[0], books[1]), 0
	var unproven []string
	for _, d := range differences {
		if d.Unproven != "" && !slices.Contains(unproven, d.Unproven) {
			unproven = append(unproven, d.Unproven)
		}
		if d.Breaks() {
			breaking++
			fmt.Fprintf(out.stdout, "%s\n  %s\n", diag.Printable(d.Subject+": error: "+d.Message), d.Fix)
		} else {
			fmt.Fprintln(out.stdout, diag.Printable(d.Subject+": "+d.Message))
		}
	}
	switch {
	case breaking > 0:
		fmt.Fprintf(out.stdout, "%s would lose or spoil stored data.\n", prose.Count(breaking, "change"))
		return errReported
	case len(differences) == 0:
		fmt.Fprintln(out.stdout, "Nothing has changed.")
	case unproven != nil:
		fmt.Fprintf(out.stdout, "No declared type loses data, but a stored element may %s.\n", strings.Join(unproven, ", or "))
		fmt.Fprintln(out.stdout, "Try them all with `fabledc upgrade --dry-run`.")
	default:
		fmt.Fprintln(out.stdout, "Stored elements can follow these changes.")
	}
	return nil
}
