package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"path/filepath"
	"runtime/debug"
	"strings"

	"fabled.example/fabledc/cmd/fabledc/internal/editor"
	"fabled.example/fabledc/cmd/fabledc/internal/report"
	"fabled.example/fabledc/cmd/fabledc/internal/watch"
	"fabled.example/fabledc/cmd/fabledc/internal/worker"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
)

// watchChild names the project's folder, in the environment of the process that does the passes of --watch.
const watchChild = "FABLEDC_WATCH_CHILD"

const clearScreen = "\x1b[H\x1b[2J"

// watch runs the same command line in a child process, which does a pass for each save.
func (p *passFlags) watch(out *console, dir string) error {
	ctx, stop := untilStopped()
	defer stop()
	changes, err := watch.Changes(ctx, dir, p.isOwnOutput, p.With...)
	if err != nil {
		return err
	}
	return watch.Loop[string]{
		Child: func() *exec.Cmd {
			child := out.child(os.Args[1:]...)
			child.Env = append(os.Environ(), watchChild+"="+dir)
			return child
		},
		Started: out.announce,
		Hear:    func(text string) { fmt.Fprint(out.stdout, text) },
		Ended: func(crash error) {
			if crash != nil {
				fmt.Fprintf(out.stderr, "The build ended early (%v). The next save starts another.\n", crash)
			}
			fmt.Fprintln(out.stderr, "Watching for changes. Press Ctrl+C to stop.")
		},
	}.Run(ctx, changes)
}

// isOwnOutput names what a pass writes, and where a shell may be sending its JSON.
func (p *passFlags) isOwnOutput(name string) bool {
	isGolden := p.Scenarios.Update && strings.HasPrefix(name+"/", "golden/")
	isLCOV := path.Base(name) == filepath.Base(p.Cover.LCOV)
	isTopJSON := !strings.Contains(name, "/") && path.Ext(name) == ".json" && name != editor.TSConfig
	return isGolden || isLCOV || isTopJSON && *p.format == "json"
}

// announce heads a pass with what changed. A terminal shows only the latest pass.
func (c *console) announce(changed []string) {
	if len(changed) == 0 {
		return
	}
	what := diag.Printable(changed[0])
	if len(changed) > 1 {
		what += " and " + prose.Count(len(changed)-1, "other")
	}
	gap := "\n"
	if inColour(c.stderr) {
		gap = clearScreen
	}
	fmt.Fprintf(c.stderr, "%sChanged: %s\n", gap, what)
}

// serveWatch collects garbage while it waits for a save, and seldom during a pass.
func (p *passFlags) serveWatch(out *console, dir string) {
	signal.Ignore(os.Interrupt) // the parent ends this process
	const lazyGCPercent = 800
	debug.SetGCPercent(lazyGCPercent)
	again := func(changed []string, stdout io.Writer) error {
		previewed := *p.format == "text" && out.preview(p.Preview(dir, changed))
		r, err := p.Again(dir, changed)
		if err != nil {
			return err
		}
		if previewed && inColour(out.stderr) {
			out.announce(changed)
		}
		return p.print(out, stdout, r)
	}
	worker.Serve(os.Stdin, out.stdout, func(changed []string, say func(string)) error {
		var stdout strings.Builder // which the parent prints
		out.exit("fabledc", again(changed, &stdout))
		say(stdout.String())
		return nil
	})
}

// preview prints a report, if there is one, that comes ahead of the whole pass.
func (c *console) preview(r *report.Report) (shown bool) {
	if r == nil {
		return false
	}
	_ = c.report(r.Diagnostics())
	fmt.Fprintf(c.stderr, "So far, near the change: %s. Checking the rest.\n", r.Verdict())
	return true
}
