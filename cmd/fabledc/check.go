package main

import "github.com/spf13/pflag"

func checkCommand() command {
	return command{
		name:      "check",
		arguments: "[DIR]",
		summary:   "Find a project's mistakes without replaying its scenarios",
		help: `Checks the manifest, schemas, rules, tables, layouts and scenarios against each
other, and constructs each preset. One run reports every independent mistake.
DIR defaults to the project that holds the working directory.

  fabledc check
  fabledc check --types --watch
  fabledc check games/keeper --format json`,
		define: func(flags *pflag.FlagSet) runner {
			p := new(passFlags)
			flags.BoolVar(&p.Types, "types", false, "also run the project's TypeScript compiler, and report its errors")
			flags.Bool("no-types", false, "do not run a TypeScript compiler")
			return p.define(flags)
		},
	}
}
