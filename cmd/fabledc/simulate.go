package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/report"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/heap"
	"fabled.example/fabledc/scenario/simulate"
)

var simulateCommand = command{
	name:      "simulate",
	arguments: "SCENARIO FIELD [DIR]",
	summary:   "Replay a scenario on many seeds, and chart how a field ends",
	help: `Answers questions such as "how often does this fight kill a new hero?". The
scenario's scripted dice, rolled totals and expectations are set aside, so that
the dice decide. A step that is refused is passed over.

` + subjectHelp + `

  fabledc simulate ambush hp
  fabledc simulate scenarios/ambush.json alive --runs 100000`,
	define: func(flags *pflag.FlagSet) runner {
		var options simulate.Options
		flags.IntVar(&options.Runs, "runs", simulate.DefaultRuns, "replay `N` times")
		flags.Uint64Var(&options.Seed, "seed", 0, "use the dice of seed `N`; the same seed gives the same result")
		with := withFlag(flags)
		return func(out *console, args []string) error {
			if options.Runs < 1 || options.Runs > simulate.MaxRuns {
				return usagef("--runs must be from 1 to %d.", simulate.MaxRuns)
			}
			compiled, s, err := out.subject(args, *with)
			if err != nil {
				return err
			}
			if !flags.Changed("runs") {
				options.Patience = patience
			}
			defer heap.Churn()()
			progress, stop := out.progress("Simulating")
			options.Path, options.Progress = args[1], progress
			result := simulate.Run(compiled.Rulebook, s, options)
			stop()
			return printSimulation(out, compiled, options, result)
		}
	},
}

func printSimulation(out *console, compiled *compiler.Result, options simulate.Options, result *simulate.Result) error {
	if fault := result.Fault; fault != nil {
		fault.Detail = fmt.Sprintf(
			"To replay this, give the scenario \"seed\": %d, and take out its dice and rolled totals.", result.Seed)
		compiled.Annotate(diag.List{fault})
		return out.report(diag.List{fault})
	}
	text := report.Simulation(options.Path, result)
	if result.Runs < options.Runs {
		text += fmt.Sprintf("\nIt stopped after %v, as each run is long. With --runs there is no time limit.\n", patience)
	}
	return out.printf("%s", text)
}
