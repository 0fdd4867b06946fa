package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

func scoreSuite(b *bench) error {
	dir, err := b.writeFiles("score", map[string]string{
		"normal.csv": scoreSheet(12),
		"long.csv":   scoreSheet(20_000),
		"longer.csv": scoreSheet(200_000),
	})
	if err != nil {
		return err
	}
	tally := func(sheet string, flags ...string) func() *exec.Cmd {
		return func() *exec.Cmd {
			args := []string{"score", "tally", "../examples/scores/summit.json", filepath.Join(dir, sheet)}
			return exec.Command(b.fabledc, append(args, flags...)...)
		}
	}
	costs, err := race(101, tally("normal.csv"), func() *exec.Cmd { return exec.Command(b.fabledc, "version") })
	if err != nil {
		return err
	}
	b.within("`score tally`, 4 players and 12 rounds", "command", costs[0].time, "`fabledc version`", costs[1].time, 1.5)
	farOff := []string{"--option", "peak=own", "--option", "height=100000000"}
	if costs, err = race(5, tally("longer.csv", farOff...), tally("long.csv", farOff...)); err != nil {
		return err
	}
	b.within("`score tally`, 200,000 rounds", "command", costs[0].time, "a tenth as many", costs[1].time, 12)
	return nil
}

func scoreSheet(rounds int) string {
	var csv strings.Builder
	csv.WriteString("Ana;Bo;Cy;Di\n")
	for i := range rounds {
		fmt.Fprintf(&csv, "%d;%d,5;%d;-%d\n", i%31, i%17, i%23, i%5)
	}
	return csv.String()
}
