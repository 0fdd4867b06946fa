package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// buildSuite times a cold build, which keeps no cache, beside two ways of only replaying the scenarios.
func buildSuite(b *bench) error {
	for _, c := range []struct {
		name       string
		size       size
		rounds     int
		goal       float64
		vitestGoal float64
	}{
		{"1 Framework", small, 21, 8, 25},
		{"200 Frameworks", large, 9, 2, 25},
		{"10 Frameworks, rule files of 600 lines", size{frameworks: 10, scenarios: 10, steps: 10, presets: 1, helpers: 100}, 9, 2, 0},
	} {
		dir, err := b.rulebook(c.size)
		if err != nil {
			return err
		}
		costs, err := race(c.rounds, b.build(dir), func() *exec.Cmd { return exec.Command("node", "peers/replay.js", dir) })
		if err != nil {
			return err
		}
		work := "cold build, " + c.name
		b.faster(work, "command", costs[0].time, "bare Node script", costs[1].time, c.goal)
		if c.size == large {
			b.figure(work+": peak memory", "command", showBytes(costs[0].bytes), "under 300 MB", costs[0].bytes < 300e6)
		}
		if err := b.buildInProcess(c.name, dir, costs[1].time); err != nil {
			return err
		}
		if c.vitestGoal == 0 {
			continue
		}
		vitest, err := b.vitest(dir, c.size, "run")
		if err == nil {
			costs, err = race(1+c.rounds/10, b.build(dir), vitest)
		}
		if err != nil {
			return err
		}
		b.faster(work, "command", costs[0].time, "Vitest", costs[1].time, c.vitestGoal)
	}
	return nil
}

// buildInProcess times what a long-lived Go program calls, where the collector runs as usual.
func (b *bench) buildInProcess(name, dir string, peer time.Duration) error {
	var data []byte
	took, err := perCall(func() error {
		result, err := compile(dir)
		if err != nil {
			return err
		}
		data = result.Bundle
		if failures := scenario.Run(result.Project, result.Rulebook, result.Scenarios, scenario.Options{}).All(); len(failures) > 0 {
			return errors.New(failures[0].Message)
		}
		return nil
	})
	if err != nil {
		return err
	}
	b.faster("compile and replay, "+name, "Go API", took, "bare Node script", peer, 0)
	loading, err := perCall(func() error {
		_, err := runtime.Load(data)
		return err
	})
	b.faster("load the bundle, "+name, "Go API", loading, "compile and replay", took, 0)
	return err
}

func (b *bench) build(dir string) func() *exec.Cmd {
	return func() *exec.Cmd {
		return exec.Command(b.fabledc, "build", dir, "-o", filepath.Join(b.scratch, "out.fabled"))
	}
}

// vitest gives a generated rulebook a test file for each Framework, and returns the command that runs them.
func (b *bench) vitest(dir string, s size, mode string) (func() *exec.Cmd, error) {
	peers, err := filepath.Abs("peers")
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for i := range s.frameworks {
		files[fmt.Sprintf("vitest/hero%d.test.js", i)] = fmt.Sprintf(`import { describeFramework } from %q;
import schema from "../schemas/hero%[2]d.json";
describeFramework(schema, import.meta.glob("../rules/hero%[2]d/*.ts", { eager: true }), import.meta.glob("../scenarios/hero%[2]d/*.json", { eager: true, import: "default" }));
`, filepath.Join(peers, "vitest.js"), i)
	}
	_, err = b.writeFiles(filepath.Base(dir), files)
	return func() *exec.Cmd { return exec.Command("node", "node_modules/vitest/vitest.mjs", mode, "--root", dir) }, err
}
