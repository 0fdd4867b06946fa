package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// fuzzSuite times whole commands, compiling included, on all cores.
func fuzzSuite(b *bench) error {
	const keeper, runs = "../examples/keeper", 50_000
	fuzz := func() *exec.Cmd { return exec.Command(b.fabledc, "fuzz", keeper) }
	fuzzed, err := fuzzedActions(fuzz())
	if err != nil {
		return err
	}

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
	if err := b.casts(); err != nil {
		return err
	}
	return b.coverage()
}

// fuzzedActions runs fuzz, and reads from its summary how many actions it took.
func fuzzedActions(fuzz *exec.Cmd) (int, error) {
	summary, err := output(fuzz)
	if err != nil {
		return 0, err
	}
	count := regexp.MustCompile(`(\d+) actions`).FindSubmatch(summary)
	if count == nil {
		return 0, fmt.Errorf("fuzz did not count its actions: %s", summary)
	}
	return strconv.Atoi(string(count[1]))
}

// casts times fuzz and simulate on a game whose actions target, create and remove sheets.
func (b *bench) casts() error {
	const duel, games, runs, rounds = "../cmd/fabledc/golden/testdata/duel", 10_000, 20_000, 5
	// A round has four actions, each on two sheets, and none is refused: the blasts hurt only beasts, which never act.
	const round = `{"action": "strike", "inputs": {"target": "@rat"}}, {"action": "blast", "inputs": {"targets": ["@bat"]}},
		{"on": "@bo", "action": "strike", "inputs": {"target": "@bat"}}, {"on": "@bo", "action": "blast", "inputs": {"targets": ["@rat"]}}`
	const cast = `{"bo": {"preset": "ash"}, "rat": {"framework": "beast", "preset": "rat"}, "bat": {"framework": "beast", "preset": "rat"}}`
	melee := fmt.Sprintf(`{"preset": "ash", "cast": %s, "steps": [{"repeat": %d, "steps": [%s]}]}`, cast, rounds, round)
	dir, err := b.writeFiles("melee", map[string]string{"scenarios/melee.json": melee})
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, os.DirFS(duel)); err != nil {
		return err
	}
	fuzz := func() *exec.Cmd { return exec.Command(b.fabledc, "fuzz", dir, "--runs", fmt.Sprint(games)) }
	fuzzed, err := fuzzedActions(fuzz())
	if err != nil {
		return err
	}
	costs, err := race(3, fuzz, func() *exec.Cmd {
		return exec.Command(b.fabledc, "simulate", "melee", "@rat.hp", dir, "--runs", fmt.Sprint(runs))
	})
	if err != nil {
		return err
	}
	b.rate("fuzzing casts", fuzzed, costs[0])
	b.rate("simulating a fight of four sheets", runs*rounds*strings.Count(round, `"action"`), costs[1])
	return nil
}

func (b *bench) rate(work string, actions int, took cost) {
	rate := float64(actions) / took.time.Seconds()
	b.figure(work, "command", showRate(rate), "above 50,000", rate > 50_000)
}

func showRate(perSecond float64) string {
	return message.NewPrinter(language.English).Sprintf("%.0f,000 actions a second", perSecond/1000)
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
