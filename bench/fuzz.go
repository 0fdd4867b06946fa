package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// fuzzSuite times whole commands, compiling included, on all cores.
func fuzzSuite(b *bench) error {
	const keeper, runs = "../examples/keeper", 50_000
	fuzz := func() *exec.Cmd { return exec.Command(b.fabledc, "fuzz", keeper) }
	summary, err := output(fuzz())
	if err != nil {
		return err
	}
	count := regexp.MustCompile(`(\d+) actions`).FindSubmatch(summary)
	if count == nil {
		return fmt.Errorf("fuzz did not count its actions: %s", summary)
	}
	fuzzed, _ := strconv.Atoi(string(count[1]))

	// Every step of this fight is played in every run, and none is refused.
	steps := strings.Repeat(`{"action": "hurt", "inputs": {"amount": 3}}, {"action": "check_lore"}, {"action": "heal", "inputs": {"amount": 2}},`, 4)
	fight, err := b.writeFiles("fight", map[string]string{"scenarios/fight.json": `{"preset": "mira-scout", "steps": [` + steps + `]}`})
	if err == nil {
		err = os.CopyFS(fight, os.DirFS(keeper))
	}
	if err != nil {
		return err
	}
	costs, err := race(3, fuzz, func() *exec.Cmd {
		return exec.Command(b.fabledc, "simulate", "fight", "last_roll", fight, "--runs", fmt.Sprint(runs))
	})
	if err != nil {
		return err
	}
	b.rate("fuzzing the Keeper", fuzzed, costs[0])
	b.figure("fuzzing the Keeper: the default run", "command", showTime(costs[0].time), "", true)
	b.rate("simulating the Keeper", runs*strings.Count(steps, "action"), costs[1])
	return b.coverage()
}

func (b *bench) rate(work string, actions int, took cost) {
	rate := float64(actions) / took.time.Seconds()
	b.figure(work, "command", fmt.Sprintf("%.0f,000 actions a second", rate/1000), "above 50,000", rate > 50_000)
}

func (b *bench) coverage() error {
	dir, err := b.rulebook(large)
	if err != nil {
		return err
	}
	costs, err := race(7,
		func() *exec.Cmd {
			return exec.Command(b.fabledc, "test", dir, "--lcov", filepath.Join(b.scratch, "lcov.info"))
		},
		func() *exec.Cmd { return exec.Command(b.fabledc, "test", dir) })
	if err == nil {
		b.within("`test` with coverage and LCOV, 200 Frameworks", "command", costs[0].time, "without", costs[1].time, 2)
	}
	return err
}
