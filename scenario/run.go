package scenario

import (
	"io/fs"
	"regexp"
	"slices"
	"sync/atomic"
	"time"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/runtime"
)

// maxRunaways is how many scenarios may each use up a whole budget before a run gives up.
const maxRunaways = 10

// Options say which scenarios Run replays, and how.
type Options struct {
	Match *regexp.Regexp // only those whose name or path it matches; nil for all
	// Update writes the goldens of those that pass, and removes orphaned ones.
	// The files must be the Project of compiler.Compile, which knows its place on the disk.
	Update   bool
	Progress func(done, total int) // may be nil; called from several goroutines
}

// A Result says how one scenario fared.
type Result struct {
	Scenario    *Scenario
	Diagnostics diag.List // empty if it passed
	Steps       int       // how many ran
	Console     []string
	Updated     bool // its golden was written
	Time        time.Duration
}

// An Outcome says how a run fared.
type Outcome struct {
	Results     []Result  // in the order of the scenarios
	Diagnostics diag.List // what is wrong apart from any one scenario
	Goldens     bool      // transcripts were held to goldens
	Removed     int       // orphaned goldens
}

// Run replays all of a project's scenarios, which have passed Check, on all cores.
// files is the project's root. Where that has a golden folder, each transcript is compared with its golden.
func Run(files fs.FS, book *runtime.Rulebook, scenarios []*Scenario, options Options) *Outcome {
	o := &Outcome{}
	for _, s := range scenarios {
		if m := options.Match; m == nil || m.MatchString(s.Path) || s.Name != "" && m.MatchString(s.Name) {
			o.Results = append(o.Results, Result{Scenario: s})
		}
	}
	if len(o.Results) == 0 {
		nothingToRun(scenarios, options.Match, &o.Diagnostics)
		return o
	}
	project := source.ProjectOf(files)
	g := listGoldens(project, &o.Diagnostics)
	if len(o.Diagnostics) > 0 {
		g.inUse = false
	} else if !g.setAside(options.Update, &o.Diagnostics) && options.Update {
		g.openForWriting(&o.Diagnostics)
		if g.folder != nil {
			defer g.folder.Close()
		}
	}
	o.Goldens = g.inUse
	var done atomic.Int64
	played := parallel.Until(len(o.Results), maxRunaways, func(i int) bool {
		o.Results[i].run(book, g)
		if options.Progress != nil {
			options.Progress(int(done.Add(1)), len(o.Results))
		}
		failed := o.Results[i].Diagnostics
		return len(failed) > 0 && failed[0].Code == runtime.CodeOverBudget
	})
	if played < len(o.Results) {
		o.Diagnostics.Warnf(runtime.CodeOverBudget, diag.Place{Path: Folder},
			"Only %d of %d scenarios were replayed, as a rule ran away in %d of them.", played, len(o.Results), maxRunaways).
			Advise("Mend that rule, and test again.")
		o.Results = o.Results[:played]
	}
	if g.inUse && options.Match == nil {
		o.Removed = g.checkOrphans(scenarios, &o.Diagnostics)
	}
	o.excuse(project)
	o.Diagnostics = o.Diagnostics.Sorted()
	return o
}

func (r *Result) run(book *runtime.Rulebook, g *goldens) {
	start := time.Now()
	played := r.Scenario.Replay(book, ReplayOptions{Transcript: g.covers(r.Scenario)})
	r.Diagnostics, r.Steps, r.Console = played.Diagnostics, played.Steps, played.Console
	if g.covers(r.Scenario) && len(r.Diagnostics) == 0 {
		r.Updated = g.check(r.Scenario, played.Transcript, &r.Diagnostics)
	}
	r.Time = time.Since(start)
}

func nothingToRun(scenarios []*Scenario, match *regexp.Regexp, diags *diag.List) {
	at := diag.Place{Path: Folder}
	if len(scenarios) == 0 {
		diags.Errorf(codeNoScenarios, at, "This project has no scenarios, so nothing tests its rules.").
			Advise(`Start with %s/new.json, holding { "parameters": { "name": "Ash" } }.`, Folder)
		return
	}
	diags.Errorf(codeNoScenarios, at, "No scenario's name or path matches `%s`.", match).
		Advise("`fabledc test -v` lists them.")
}

// All returns every diagnostic of the run.
func (o *Outcome) All() diag.List {
	all := slices.Clone(o.Diagnostics)
	for _, r := range o.Results {
		all = append(all, r.Diagnostics...)
	}
	return all
}
