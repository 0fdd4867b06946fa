// Package trial does work that may crash or never end, in a process that can be given up.
package trial

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"

	"fabled.example/fabledc/compiler"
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
// The child passes its standard input to [Load], and prints any error on standard output.
func Try(ctx context.Context, data []byte, program string, args ...string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*maxTime)
	defer cancel()
	child := exec.CommandContext(ctx, program, args...)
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
	debug.SetMaxStack(maxStack)
	heap.Limit(maxMemory * 3 / 4)
	var err error
	exceeded := runLimited(func() {
		var data []byte
		if data, err = io.ReadAll(io.LimitReader(file, rulebook.MaxBytes+1)); err == nil {
			_, err = runtime.Load(data)
		}
	})
	if exceeded != "" {
		return fmt.Errorf("the bundle takes more than the limit of %s to load", exceeded)
	}
	return err
}

// Compile is [compiler.Compile] within the limits. Past them it calls exit,
// which must end the process, as nothing else can stop the work.
func Compile(dir string, exit func(error), with ...string) (result *compiler.Result, err error) {
	compileOrExit(func() { result, err = compiler.Compile(dir, with...) }, exit)
	return result, err
}

// Within does work on a project within the limits. After an error the process must end, as the work may be going on.
func Within(work func() error) (exceeded error) {
	debug.SetMaxStack(maxStack)
	result := make(chan error, 1)
	compileOrExit(func() { result <- work() }, func(err error) { exceeded = err })
	if exceeded != nil {
		return exceeded
	}
	return <-result
}

func compileOrExit(compile func(), exit func(error)) {
	if exceeded := runLimited(compile); exceeded != "" {
		exit(fmt.Errorf("compiling took more than the limit of %s; look at the file that you saved last", exceeded))
	}
}

// runLimited gives up on work that takes too long or too much, and names the limit that it passed.
// The work then goes on until the process ends.
func runLimited(work func()) (exceeded string) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	late := time.After(maxTime)
	look := time.Tick(memoryInterval)
	for {
		select {
		case <-done:
			return ""
		case <-late:
			return fmt.Sprintf("%.0f seconds", maxTime.Seconds())
		case <-look:
			if heap.Used() > maxMemory {
				return fmt.Sprintf("%d GiB of memory", maxMemory>>30)
			}
		}
	}
}
