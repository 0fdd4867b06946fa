package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/heap"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/scenario"
	"fabled.example/fabledc/scenario/fuzz"
)

// patience ends a fuzzing or a simulation of the default length on rules that are slow.
const patience = 20 * time.Second

var fuzzCommand = command{
	name:      "fuzz",
	arguments: "[DIR]",
	summary:   "Play the rulebook at random, to find faults and broken invariants",
	help: `Creates sheets and takes legal actions, knowing only the schemas. It favours the
edges of bounds, decimals, and the best and worst dice. Each fault is shown at its
rule's line, with the shortest scenario found that reaches it. A refusal is no fault.

  fabledc fuzz
  fabledc fuzz --seed 7 --runs 100000
  fabledc fuzz --save                     # keep each finding as a failing scenario`,
	define: func(flags *pflag.FlagSet) runner {
		var options fuzz.Options
		flags.Uint64Var(&options.Seed, "seed", 0, "play the games of seed `N`; the same seed gives the same result")
		flags.IntVar(&options.Runs, "runs", fuzz.DefaultRuns, "play `N` games, each a few sheets and a few dozen actions")
		save := flags.Bool("save", false, "write each finding's scenario under scenarios/")
		with := withFlag(flags)
		return func(out *console, args []string) error {
			if options.Runs < 1 {
				return usagef("--runs must be at least 1.")
			}
			dir, err := findProject(args)
			if err != nil {
				return err
			}
			compiled, err := out.compile(dir, *with)
			if err != nil {
				return err
			}
			progress, stop := out.progress("Fuzzing")
			options.Progress = progress
			result, err := playAtRandom(compiled, options, flags.Changed("runs"))
			stop()
			if err != nil {
				return err
			}
			failed := printFindings(out, compiled, result.Findings, *save)
			printFuzzSummary(out, result, options, *save)
			return failed
		}
	},
}

func playAtRandom(compiled *compiler.Result, options fuzz.Options, toTheEnd bool) (*fuzz.Result, error) {
	ctx := context.Background()
	if !toTheEnd {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	defer heap.Churn()()
	return fuzz.Run(ctx, compiled.Rulebook, options)
}

func printFindings(out *console, compiled *compiler.Result, findings []fuzz.Finding, save bool) error {
	var diags diag.List
	var unsaved error
	for _, f := range findings {
		text, err := f.Scenario.Encode()
		if err != nil {
			return err
		}
		heading := "This scenario reaches it:"
		if save {
			name, err := saveScenario(compiled.Project.Dir, f.Scenario, text)
			if err == nil {
				heading = "This scenario reaches it, and is saved as " + name + ":"
			}
			unsaved = errors.Join(unsaved, err)
		}
		d := f.Fault.Diagnostic()
		d.Detail = heading + "\n" + string(text) + f.Rolled
		if d.At.Path == "" {
			d.At.Path = compiled.Project.Shown(compiled.Model.Framework(f.Scenario.Framework).Constructor)
		}
		diags = append(diags, d)
	}
	compiled.Annotate(diags)
	failed := out.report(diags)
	if unsaved != nil {
		return fmt.Errorf("a scenario cannot be saved: %w", unsaved)
	}
	return failed
}

func printFuzzSummary(out *console, result *fuzz.Result, options fuzz.Options, saved bool) {
	found := "no fault"
	if n := len(result.Findings); n > 0 {
		found = prose.Count(n, "fault")
	}
	fmt.Fprintf(out.stdout, "Found %s in %s and %s (%d refused), with seed %d.\n",
		found, prose.Count(result.Runs, "game"), prose.Count(result.Actions, "action"), result.Refusals, options.Seed)
	switch {
	case len(result.Findings) == fuzz.MaxFindings:
		fmt.Fprintln(out.stdout, "There may be more: fix these, and run it again.")
	case result.Interrupted:
		fmt.Fprintf(out.stdout, "It stopped after %v, as these rules are slow. With --runs there is no time limit.\n", patience)
	}
	if names := result.Unplayed; len(names) > 0 {
		const most = 10
		if len(names) > most {
			names = append(names[:most:most], fmt.Sprint(len(names)-most, " more"))
		}
		fmt.Fprintf(out.stdout, "Never went through, so not tested: %s.\n", diag.Printable(strings.Join(names, ", ")))
	}
	if len(result.Findings) > 0 && !saved {
		fmt.Fprintln(out.stdout, "Add --save to keep each scenario; it then fails `fabledc test` until its rule is fixed.")
	}
}

// saveScenario writes a finding under a name that no other scenario has, and returns its path.
func saveScenario(dir string, s *scenario.Scenario, text []byte) (string, error) {
	subject := s.Framework
	if n := len(s.Steps); n > 0 {
		subject = s.Steps[n-1].Action
	}
	return scenario.Save(dir, "fuzz-"+subject, text)
}
