package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"fabled.example/fabledc/runtime"
)

// realSuite times Delver, whose rules import helpers, read tables and walk collections.
func realSuite(b *bench) error {
	released, err := b.releasedDelver()
	if err != nil {
		return err
	}
	var ofReleased [2]cost
	for i, c := range []struct {
		name   string
		copies int
		rounds int
		goal   float64
	}{{"one Delver", 1, 21, 6}, {"forty Delvers", 40, 7, 2}} {
		dir, err := b.copies(fmt.Sprint("released-", c.copies), released, c.copies)
		if err == nil {
			err = checkPeerPlays(dir)
		}
		if err != nil {
			return err
		}
		now, err := b.copies(fmt.Sprint("now-", c.copies), "../examples/delver", c.copies)
		if err != nil {
			return err
		}
		peer := func() *exec.Cmd { return exec.Command("node", "peers/game-replay.js", dir) }
		costs, err := race(c.rounds, b.build(dir), peer, b.build(now))
		if err != nil {
			return err
		}
		ofReleased[i] = costs[0]
		b.faster("cold build, "+c.name+" of 0.1.0", "command", costs[0].time, "bare Node script", costs[1].time, c.goal)
		b.within("cold build, "+c.name+" of today", "command", costs[2].time, "of 0.1.0", costs[0].time, 0)
	}
	peak := ofReleased[1].bytes
	b.figure("cold build, forty Delvers of 0.1.0: peak memory", "command", showBytes(peak), "under 250 MB", peak < 250e6)
	if err := b.realActions(released); err != nil {
		return err
	}
	if err := b.realFuzz("Delver of 0.1.0", released, true); err != nil {
		return err
	}
	return b.realFuzz("Delver of today", "../examples/delver", false)
}

// realFuzz times the default run of fuzz, which ends early if it takes too long.
func (b *bench) realFuzz(name, dir string, hasGoals bool) error {
	const leastRate, longest = 102_000, 10 * time.Second
	start := time.Now()
	actions, err := fuzzedActions(exec.Command(b.fabledc, "fuzz", dir))
	took := time.Since(start)
	rate := float64(actions) / took.Seconds()
	rateGoal, timeGoal := "", ""
	if hasGoals {
		rateGoal, timeGoal = "above 102,000", "under 10 s"
	}
	b.figure("fuzzing "+name, "command", showRate(rate), rateGoal, !hasGoals || rate > leastRate)
	b.figure("fuzzing "+name+": the default run", "command", showTime(took), timeGoal, !hasGoals || took < longest)
	return err
}

// checkPeerPlays makes sure that the script does the work. Its dice are not seeded, so a few expectations may fail.
func checkPeerPlays(dir string) error {
	var tally struct {
		Met int `json:"met"`
		All int `json:"all"`
	}
	if err := node(&tally, "game-replay.js", dir, "compare"); err != nil {
		return err
	}
	if tally.Met*10 <= tally.All*9 {
		return fmt.Errorf("the Node script met only %d of %d expectations", tally.Met, tally.All)
	}
	return nil
}

func (b *bench) realActions(dir string) error {
	var theirs [2]float64
	if err := node(&theirs, "game-isolate.js", dir, "hero", "brannoch", "attack"); err != nil {
		return err
	}
	book, err := load(dir)
	if err != nil {
		return err
	}
	first, err := firstHero(dir)
	if err != nil {
		return err
	}
	var hero *runtime.Tree
	making, err := perCall(func() (err error) {
		hero, _, err = book.Create(runtime.Creation{Preset: "brannoch"})
		return err
	})
	if err != nil {
		return err
	}
	attack, err := perAction(hero, runtime.Action{ID: "attack"})
	if err != nil {
		return err
	}
	novel, err := b.newAttack(dir)
	if err != nil {
		return err
	}
	theirAttack, theirHero := time.Duration(theirs[0]), time.Duration(theirs[1])
	b.faster("an attack in Delver of 0.1.0, repeated", "Go API", attack, "isolated-vm", theirAttack, 4)
	b.faster("an attack in Delver of 0.1.0, new each time", "Go API", novel, "isolated-vm", theirAttack, 4)
	b.faster("making a hero in Delver of 0.1.0, repeated", "Go API", making, "isolated-vm", theirHero, 4)
	b.faster("making a hero in Delver of 0.1.0, the first after a load", "Go API", first, "isolated-vm", theirHero, 4)
	return nil
}

// newAttack times attacks for which the sandbox remembers no earlier call. It gives the rule an input that never repeats.
func (b *bench) newAttack(dir string) (time.Duration, error) {
	changed := filepath.Join(b.scratch, "new-attack")
	if err := os.CopyFS(changed, os.DirFS(dir)); err != nil {
		return 0, err
	}
	path := filepath.Join(changed, "rules", "d20.ts")
	rules, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	const signature = "function attack(self: ElementRef, edge: Edge"
	rules = bytes.Replace(rules, []byte(signature), []byte(signature+", amount: number"), 1)
	err = errors.Join(os.WriteFile(path, rules, 0o644), os.RemoveAll(filepath.Join(changed, "scenarios")))
	if err != nil {
		return 0, err
	}
	book, err := load(changed)
	if err != nil {
		return 0, err
	}
	hero, _, err := book.Create(runtime.Creation{Preset: "brannoch"})
	if err != nil {
		return 0, err
	}
	return perNewAction(hero, "attack")
}

// firstHero times a creation for which the sandbox remembers no earlier call.
func firstHero(dir string) (time.Duration, error) {
	result, err := compile(dir)
	if err != nil {
		return 0, err
	}
	times := make([]time.Duration, 21)
	for i := range times {
		book, err := runtime.Load(result.Bundle)
		if err != nil {
			return 0, err
		}
		start := time.Now()
		if _, _, err := book.Create(runtime.Creation{Preset: "brannoch"}); err != nil {
			return 0, err
		}
		times[i] = time.Since(start)
	}
	return quantile(times, 0.5), nil
}
