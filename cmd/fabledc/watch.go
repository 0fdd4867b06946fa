package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"fabled.example/fabledc/cmd/fabledc/internal/editor"
	"fabled.example/fabledc/cmd/fabledc/internal/pass"
	"fabled.example/fabledc/cmd/fabledc/internal/report"
	"fabled.example/fabledc/cmd/fabledc/internal/watch"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
)

// watchChild names the project's folder, in the environment of the process that does the passes of --watch.
const watchChild = "FABLEDC_WATCH_CHILD"

const clearScreen = "\x1b[H\x1b[2J"

// watch runs the same command line in a child process, which does a pass for each save.
func (p *passFlags) watch(out *console, dir string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	changes, err := watch.Changes(ctx, dir, p.isOwnOutput, p.With...)
	if err != nil {
		return err
	}
	return watch.Loop{
		Child: func() *exec.Cmd {
			child := exec.Command(self, os.Args[1:]...)
			child.Env = append(os.Environ(), watchChild+"="+dir)
			child.Stderr = out.stderr
			return child
		},
		Output:  out.stdout,
		Started: out.announce,
		Ended: func(err error) {
			if errors.Is(err, watch.ErrSuperseded) {
				return
			} else if err != nil {
				fmt.Fprintf(out.stderr, "The build ended early (%v). The next save starts another.\n", err)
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
	series := pass.Series{Pass: &p.Pass, Dir: dir}
	again := func(changed []string) error {
		previewed := *p.format == "text" && out.preview(series.Preview(changed))
		r, err := series.Next(changed)
		if err != nil {
			return err
		}
		if previewed && inColour(out.stderr) {
			out.announce(changed)
		}
		return p.print(out, r)
	}
	watch.Serve(os.Stdin, out.stdout, func(changed []string) { out.exit("fabledc", again(changed)) }, runtime.GC)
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
