package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/report"
	"fabled.example/fabledc/internal/heap"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/scenario"
)

var whyCommand = command{
	name:      "why",
	arguments: "SCENARIO FIELD [DIR]",
	summary:   "Show how a field got its value at the end of a scenario",
	help: `Replays the scenario, passing over its expectations, and shows the field's stored
value, each ledger function that derives it, and what each of those read.

` + subjectHelp + `

  fabledc why heal guard
  fabledc why scenarios/heal.json guard --step 0`,
	define: func(flags *pflag.FlagSet) runner {
		after := flags.Int("step", 0, "stop after step `N` and not at the end; 0 is the creation")
		with := withFlag(flags)
		return func(out *console, args []string) error {
			heap.Postpone()
			compiled, s, err := out.subject(args, *with)
			if err != nil {
				return err
			}
			if flags.Changed("step") {
				if *after < 0 || *after > len(s.Steps) {
					return usagef("--step must be from 0 to %d, as %s has %s.",
						len(s.Steps), s.Path, prose.Count(len(s.Steps), "step"))
				}
				s.Steps = s.Steps[:*after]
			}
			played := s.Replay(compiled.Rulebook, scenario.ReplayOptions{Lenient: true})
			compiled.Annotate(played.Diagnostics)
			if err := out.report(played.Diagnostics); err != nil {
				return err
			}
			if played.Tree == nil {
				return fmt.Errorf("the creation in %s is refused, so there is no field to explain.", s.Path)
			}
			return report.Why(out.stdout, played.Play, args[1])
		}
	},
}
