// Package trial does work that may crash or never end, in a process that can be given up.
package trial

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"

	"fabled.example/fabledc/internal/heap"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
)

// What loading one bundle, or compiling one project, may take.
const (
	maxTime   = 20 * time.Second
	maxMemory = 2 << 30
	maxStack  = 256 << 20
)

// memoryInterval is how often the memory in use is looked at.
const memoryInterval = 5 * time.Millisecond

// Try loads a bundle in a child process, which can crash or be killed where this one must not.
// The child is this program's command trial, which passes its standard input to [Load], and prints any error on
// standard output.
func Try(ctx context.Context, data []byte) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*maxTime)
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

// Load loads a bundle within the limits. The process must end afterwards.
func Load(file io.Reader) error {
	heap.Limit(maxMemory * 3 / 4)
	return limited("the bundle takes more than the limit of %s to load", func() error {
		data, err := io.ReadAll(io.LimitReader(file, rulebook.MaxBytes+1))
		if err == nil {
			_, err = runtime.Load(data)
		}
		return err
	})
}

// Within does work on a project within the limits. After an error the process must end, as the work may be going on.
func Within(work func() error) error {
	return limited("compiling took more than the limit of %s; look at the file that you saved last", work)
}

// limited gives up on work that takes too long or too much, with an error in which %s is the limit that it passed.
// The work then goes on until the process ends.
func limited(exceeded string, work func() error) error {
	debug.SetMaxStack(maxStack)
	done := make(chan error, 1)
	go func() { done <- work() }()
	late := time.After(maxTime)
	look := time.Tick(memoryInterval)
	for {
		select {
		case err := <-done:
			return err
		case <-late:
			return fmt.Errorf(exceeded, fmt.Sprintf("%.0f seconds", maxTime.Seconds()))
		case <-look:
			if heap.Used() > maxMemory {
				return fmt.Errorf(exceeded, fmt.Sprintf("%d GiB of memory", maxMemory>>30))
			}
		}
	}
}
