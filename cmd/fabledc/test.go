package main

import (
	"regexp"

	"github.com/spf13/pflag"
)

var testCommand = command{
	name:      "test",
	arguments: "[DIR]",
	summary:   "Check a project, then replay its scenarios",
	help: `Replays each file of scenarios/ against its expectations. Once the project has
a golden/ folder, each scenario's transcript must also match its file there.
DIR defaults to the project that holds the working directory.

  fabledc test
  fabledc test --run 'heal|rest' -v
  fabledc test --update                   # start goldens, or accept a change
  fabledc test --watch
  fabledc test --cover-min 90 --lcov lcov.info
  fabledc test --format junit > report.xml`,
	define: func(flags *pflag.FlagSet) runner {
		p := new(passFlags)
		p.Replay = true
		flags.Func("run", "replay only the scenarios whose name or path matches `REGEXP`", func(pattern string) (err error) {
			p.Scenarios.Match, err = regexp.Compile(pattern)
			return err
		})
		flags.BoolVar(&p.Scenarios.Update, "update", false,
			"write the goldens of the scenarios that pass, and remove orphaned ones")
		defineCover(flags, &p.Cover)
		return p.define(flags)
	},
}
