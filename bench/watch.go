package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// watchSuite times from the save of one rule file until its result is printed. Vitest runs again only
// the test file of that rule's Framework. So does fabledc's first look, which it follows with the whole project.
func watchSuite(b *bench) error {
	for _, c := range []struct {
		name  string
		size  size
		marks []string // in fabledc's output, one after the other
	}{
		{"1 Framework", small, []string{"10 scenarios passed"}},
		{"200 Frameworks", large, []string{"near the change: 10 scenarios passed", "2000 scenarios passed"}},
	} {
		dir, err := b.rulebook(c.size)
		if err != nil {
			return err
		}
		vitest, err := b.vitest(dir, c.size, "watch")
		if err != nil {
			return err
		}
		rule := filepath.Join(dir, "rules", fmt.Sprint("hero", c.size.frameworks/2), "hurt.ts")
		ours, err := timeSaves(exec.Command(b.fabledc, "test", "--watch", dir), rule, "Watching for changes", c.marks...)
		if err != nil {
			return err
		}
		theirs, err := timeSaves(vitest(), rule, "Waiting for file changes", "10 passed (10)")
		if err != nil {
			return err
		}
		b.faster("save to the result of that rule's scenarios, "+c.name, "command", ours[0], "Vitest's watch mode", theirs[0], 10)
		if len(ours) > 1 {
			b.faster("save to the result of all scenarios, "+c.name, "command", ours[1], "Vitest's watch mode, that rule's scenarios only", theirs[0], 0)
		}
	}
	return nil
}

// timeSaves changes a file again and again under a watcher, which prints idle when it
// has nothing to do. It gives the median time until each mark is printed.
func timeSaves(watcher *exec.Cmd, file, idle string, marks ...string) ([]time.Duration, error) {
	const saves, pause = 11, 500 * time.Millisecond
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer output.Close()
	watcher.Stdout, watcher.Stderr, watcher.Env = input, input, append(os.Environ(), "NO_COLOR=1")
	if err := errors.Join(watcher.Start(), input.Close(), output.SetDeadline(time.Now().Add(10*time.Minute))); err != nil {
		return nil, err
	}
	defer func() { _, _ = watcher.Process.Signal(os.Interrupt), watcher.Wait() }()
	lines := bufio.NewScanner(output)
	await := func(mark string) error {
		var said []string
		for lines.Scan() {
			if said = append(said, lines.Text()); strings.Contains(lines.Text(), mark) {
				return nil
			}
		}
		return fmt.Errorf("%s never printed %q, only:\n%s", watcher, mark, strings.Join(said, "\n"))
	}
	times := make([][]time.Duration, len(marks))
	for i := range saves {
		if err := await(idle); err != nil {
			return nil, err
		}
		time.Sleep(pause)
		start := time.Now()
		if err := os.WriteFile(file, fmt.Appendf(text, "export const save = %d;\n", i), 0o644); err != nil {
			return nil, err
		}
		for m, mark := range marks {
			if err := await(mark); err != nil {
				return nil, err
			}
			times[m] = append(times[m], time.Since(start))
		}
	}
	medians := make([]time.Duration, len(marks))
	for m := range marks {
		medians[m] = quantile(times[m], 0.5)
	}
	return medians, errors.Join(await(idle), os.WriteFile(file, text, 0o644))
}
