package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// fuzzSuite times fuzzing and simulation as whole commands, the check that comes first included.
func fuzzSuite(b *bench) error {
	const runs, steps = 20_000, 20
	fight := strings.Repeat(`{"action": "check_lore"}, {"action": "hurt", "inputs": {"amount": 0.5}},`, steps/2)
	keeper, err := b.writeFiles("playtest", map[string]string{"scenarios/fight.json": `{"preset": "mira-scout", "steps": [` + fight + `]}`})
	if err == nil {
		err = os.CopyFS(keeper, os.DirFS("../examples/keeper"))
	}
	if err != nil {
		return err
	}
	command := func(args ...string) func() *exec.Cmd {
		return func() *exec.Cmd { return exec.Command(b.fabledc, args...) }
	}
	summary, err := output(command("fuzz", keeper)())
	if err != nil {
		return err
	}
	var games, actions int
	if _, err := fmt.Sscanf(string(summary), "Found no fault in %d games and %d actions", &games, &actions); err != nil {
		return fmt.Errorf("reading %q: %w", summary, err)
	}
	costs, err := race(3, command("fuzz", keeper), command("simulate", "fight", "last_roll", keeper, "--runs", fmt.Sprint(runs)))
	if err != nil {
		return err
	}
	rate := func(work string, actions int, took time.Duration) {
		each := float64(actions) / took.Seconds()
		b.figure(work, "command", fmt.Sprintf("%.0f actions a second", each), "above 50,000", each > 50_000)
	}
	rate("fuzzing the Keeper", actions, costs[0].time)
	rate("simulating the Keeper", runs*steps, costs[1].time)
	b.figure("default fuzz run, the Keeper", "command", showTime(costs[0].time), "under 3 s", costs[0].time < 3*time.Second)
	return nil
}
