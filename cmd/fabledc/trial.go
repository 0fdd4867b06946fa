package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/bundle"
	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/runtime"
)

// What loading one bundle may take.
const (
	trialTime   = 20 * time.Second
	trialMemory = 2 << 30
	trialStack  = 256 << 20
)

// trialCommand is the child process of tryBundle. Its verdict is what it prints on standard output.
func trialCommand() command {
	return command{
		name:    "trial",
		summary: "Load the bundle on standard input, within limits",
		hidden:  true,
		define: func(*pflag.FlagSet) runner {
			return func(out *console, _ []string) error {
				debug.SetMaxStack(trialStack)
				debug.SetMemoryLimit(trialMemory * 3 / 4)
				err := withinLimits(trialTime, trialMemory, func() error {
					data, err := io.ReadAll(io.LimitReader(os.Stdin, bundle.MaxBytes+1))
					if err == nil {
						_, err = runtime.Load(data)
					}
					return err
				})
				if err != nil {
					fmt.Fprintln(out.stdout, err)
					return errReported
				}
				return nil
			}
		},
	}
}

// withinLimits gives up on work that takes too long or too much. The work goes on until the process ends.
func withinLimits(limit time.Duration, memory uint64, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	used := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for late, look := time.After(limit), time.Tick(5*time.Millisecond); ; {
		select {
		case err := <-done:
			return err
		case <-late:
			return fmt.Errorf("the bundle takes longer than the limit of %v to load", limit)
		case <-look:
			if metrics.Read(used); used[0].Value.Uint64() > memory {
				return fmt.Errorf("the bundle takes more than the limit of %d MiB of memory to load", memory>>20)
			}
		}
	}
}

// tryBundle loads a bundle in a child process, which can crash or be killed where this one must not.
func tryBundle(ctx context.Context, data []byte) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*trialTime)
	defer cancel()
	child := exec.CommandContext(ctx, self, "trial")
	child.Stdin = bytes.NewReader(data)
	verdict, err := child.Output()
	if len(verdict) > 0 {
		return errors.New(strings.TrimSpace(string(verdict)))
	} else if err != nil {
		return fmt.Errorf("the bundle was refused, as a trial of loading it did not end well (%w)", err)
	}
	return nil
}

// readBundle reads no more of a file than it takes to tell that it is too large.
func readBundle(name string) ([]byte, error) {
	if info, err := os.Stat(name); err != nil {
		return nil, usagef("there is no bundle %s. 'fabledc build' makes one, in dist/.", name)
	} else if info.IsDir() {
		return nil, usagef("%s is a folder, not a bundle. 'fabledc build' makes one, in dist/.", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, bundle.MaxBytes+1))
}

// aboutBundle puts the file's name, if there is one, before an error that is the bundle's fault.
func aboutBundle(err error, name ...string) error {
	if len(name) > 0 && errors.As(err, new(campaign.BundleError)) {
		return fmt.Errorf("%s: %w", name[0], err)
	}
	return err
}

func title(book *bundle.Rulebook) string { return diag.Printable(book.Name + " " + book.Version) }
