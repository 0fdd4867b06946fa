package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/go-json-experiment/json"
)

// output runs a command, and gives all that it printed in the error if it fails.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", cmd, err, out, &stderr)
	}
	return out, nil
}

// startServer starts serve or dev, and gives the address that it prints.
func startServer(process *exec.Cmd) (url string, err error) {
	out, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return "", err
	}
	first, _ := bufio.NewReader(out).ReadString('\n')
	_, url, ok := strings.Cut(strings.TrimSpace(first), " at ")
	if !ok {
		return "", fmt.Errorf("%s did not start: %w", process, process.Wait())
	}
	return url, nil
}

// peakMemory is the most that a process held, once it has ended.
func peakMemory(process *exec.Cmd) int64 {
	return process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
}

// settle keeps earlier work out of the next measure. It flushes written files, and
// resets this process's peak memory, at which Linux starts the count of each child's.
func settle() error {
	syscall.Sync()
	runtime.GC() // what a sync.Pool holds outlives one collection
	debug.FreeOSMemory()
	return os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}

// node runs a script of peers/, and decodes the JSON that it prints.
func node(into any, script string, args ...string) error {
	out, err := output(exec.Command("node", append([]string{"peers/" + script}, args...)...))
	if err != nil {
		return err
	}
	return json.Unmarshal(out, into)
}

// A cost is the median wall time of a call and, for a command, its median peak memory.
type cost struct {
	time  time.Duration
	bytes int64
	times []time.Duration // of each round
}

func (c cost) mean() (sum time.Duration) {
	for _, took := range c.times {
		sum += took
	}
	return sum / time.Duration(len(c.times))
}

// inTurn makes the calls in turn, so that a busy moment hits them alike. The first round is not counted.
func inTurn(rounds int, calls ...func() error) ([]cost, error) {
	costs := make([]cost, len(calls))
	for range rounds + 1 {
		for i, call := range calls {
			start := time.Now()
			if err := call(); err != nil {
				return nil, err
			}
			costs[i].times = append(costs[i].times, time.Since(start))
		}
	}
	for i, c := range costs {
		costs[i] = cost{time: quantile(c.times[1:], 0.5), times: c.times[1:]}
	}
	return costs, nil
}

// race is inTurn for commands.
func race(rounds int, commands ...func() *exec.Cmd) ([]cost, error) {
	if err := settle(); err != nil {
		return nil, err
	}
	calls, peaks := make([]func() error, len(commands)), make([][]int64, len(commands))
	for i, command := range commands {
		calls[i] = func() error {
			cmd := command()
			_, err := output(cmd)
			if err == nil {
				peaks[i] = append(peaks[i], peakMemory(cmd))
			}
			return err
		}
	}
	costs, err := inTurn(rounds, calls...)
	for i := range costs {
		costs[i].bytes = quantile(peaks[i][1:], 0.5)
	}
	return costs, err
}

// perCall gives the time of one call: the median of five batches, each of at least 40 ms.
func perCall(call func() error) (time.Duration, error) {
	var batches []time.Duration
	for n := 1; len(batches) < 5; {
		start := time.Now()
		for range n {
			if err := call(); err != nil {
				return 0, err
			}
		}
		if took := time.Since(start); took < 40*time.Millisecond {
			n *= 2
		} else {
			batches = append(batches, took/time.Duration(n))
		}
	}
	return quantile(batches, 0.5), nil
}

func quantile[T ~int64](samples []T, q float64) T {
	sorted := slices.Sorted(slices.Values(samples))
	return sorted[min(int(q*float64(len(sorted))), len(sorted)-1)]
}
