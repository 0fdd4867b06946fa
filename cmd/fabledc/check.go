package main

import (
	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/pass"
)

var checkCommand = command{
	name:      "check",
	arguments: "[DIR]",
	summary:   "Find a project's mistakes without replaying its scenarios",
	help: `Checks the manifest, schemas, rules, tables, layouts and scenarios against each
other, and constructs each preset. One run reports every independent mistake.
Where it finds a TypeScript compiler, it shows that one's errors as warnings.
DIR defaults to the project that holds the working directory.

  fabledc check
  fabledc check --types --watch
  fabledc check games/keeper --format json`,
	define: func(flags *pflag.FlagSet) runner {
		p := new(passFlags)
		required := flags.Bool("types", false, "require a TypeScript compiler, and report its errors as errors")
		skipped := flags.Bool("no-types", false, "do not run a TypeScript compiler")
		run := p.define(flags)
		return func(out *console, args []string) error {
			switch {
			case *required && *skipped:
				return usagef("--types and --no-types contradict each other; give one of the two")
			case *required:
				p.Types = pass.TypesRequired
			case !*skipped:
				p.Types = pass.TypesIfFound
			}
			return run(out, args)
		}
	},
}
