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
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/editor"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/report"
	"fabled.example/fabledc/internal/watch"
	"fabled.example/fabledc/scenario"
)

// watchChild names the project's folder, in the environment of the process that does the passes of --watch.
const watchChild = "FABLEDC_WATCH_CHILD"

// watch runs the same command line in a child process, which does a pass for each save.
func (p *pass) watch(out *console, dir string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	changes, err := watch.Changes(ctx, dir, p.isOwnOutput)
	if err != nil {
		return err
	}
	return watch.Loop{
		Child: func() *exec.Cmd {
			child := exec.Command(self, os.Args[1:]...)
			child.Env, child.Stderr = append(os.Environ(), watchChild+"="+dir), out.stderr
			return child
		},
		Output:  out.stdout,
		Started: out.announce,
		Ended: func(err error) {
			if errors.Is(err, watch.ErrOvertaken) {
				return
			} else if err != nil {
				fmt.Fprintf(out.stderr, "The build ended early (%v). The next save starts another.\n", err)
			}
			fmt.Fprintln(out.stderr, "Watching for changes. Press Ctrl+C to stop.")
		},
	}.Run(ctx, changes)
}

// isOwnOutput names what a pass writes, and where a shell may be sending its JSON.
func (p *pass) isOwnOutput(name string) bool {
	return p.options.Update && strings.HasPrefix(name+"/", "golden/") || path.Base(name) == filepath.Base(p.cover.lcov) ||
		*p.format == "json" && !strings.Contains(name, "/") && path.Ext(name) == ".json" && name != editor.TSConfig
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
		gap = "\x1b[H\x1b[2J"
	}
	fmt.Fprintf(c.stderr, "%sChanged: %s\n", gap, what)
}

// serveWatch collects garbage while it waits for a save, and seldom during a pass.
func (p *pass) serveWatch(out *console, dir string) {
	signal.Ignore(os.Interrupt) // the parent ends this process
	debug.SetGCPercent(800)
	var outline *compiler.Outline
	again := func(changed []string) error {
		if !outline.Covers(changed) {
			outline = nil
		}
		glimpsed := outline != nil && p.firstLook(out, outline, changed)
		compiled, err := p.compile(out, dir)
		if err != nil {
			return err
		}
		if compiled.Rulebook != nil {
			outline = compiled.Outline()
		}
		r, err := p.finish(out, compiled)
		if err != nil {
			return err
		}
		if glimpsed && inColour(out.stderr) {
			out.announce(changed)
		}
		return p.print(out, r, compiled.Project.Dir)
	}
	watch.Serve(os.Stdin, out.stdout, func(changed []string) { out.exit("fabledc", again(changed)) }, runtime.GC)
}

// firstLook reports on the part of a large project that a save touched, ahead of the whole pass.
func (p *pass) firstLook(out *console, outline *compiler.Outline, changed []string) (shown bool) {
	if *p.format != "text" || p.options.Update {
		return false
	}
	part, _ := outline.CompileAround(changed) // the whole pass meets any error too
	if part == nil {
		return false
	}
	r := &report.Report{Model: part.Model, Checks: part.Diagnostics, Scenarios: len(part.Scenarios)}
	if p.replays && !r.Failed() {
		options := p.options
		if options.Match == nil {
			options.Match = regexp.MustCompile("") // so that other scenarios' goldens are no orphans
		}
		if r.Tests = scenario.Run(part.Project, part.Rulebook, part.Scenarios, options); len(r.Tests.Results) == 0 {
			return false
		}
		part.Annotate(r.Tests.All())
	}
	_ = out.report(r.Diagnostics())
	fmt.Fprintf(out.stderr, "So far, near the change: %s. Checking the rest.\n", r.Verdict())
	return true
}
