package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/whole"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/heap"
)

var localeCommand = command{
	name:      "locale",
	arguments: "LANG [DIR]",
	summary:   "Write or complete a file to translate the rulebook in",
	help: `LANG is a language tag, such as fr or pt-BR. Each text that locales/LANG.json
lacks gets an empty entry, under a comment that shows the source text.
Translations and comments that are in the file stay as they are.

  fabledc locale fr`,
	define: func(flags *pflag.FlagSet) runner {
		with := withFlag(flags)
		return func(out *console, args []string) error { return runLocale(out, args, *with) }
	},
}

func runLocale(out *console, args, with []string) error {
	tag, ok := compiler.LanguageTag(args[0])
	if !ok {
		return usagef("%q is not a language tag, such as fr or pt-BR.", args[0])
	}
	dir, err := findProject(args[1:])
	if err != nil {
		return err
	}
	heap.Postpone()
	result, err := compiler.Compile(dir, with...)
	if err != nil {
		return err
	}
	draft, diags := result.DraftLocale(tag)
	if draft == nil {
		return out.report(diags)
	}
	if draft.Data != nil {
		if err := whole.WriteFile(result.Project.Abs(draft.Path), draft.Data); err != nil {
			return err
		}
	}
	summary := fmt.Sprintf("%s: %d added, %d to translate", draft.Path, draft.Added, draft.Empty)
	if draft.Stale > 0 {
		summary += fmt.Sprintf(", %d unknown (fabledc check shows which)", draft.Stale)
	}
	return out.printf("%s\n", summary)
}
