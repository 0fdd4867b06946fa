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

// A cost is a command's median wall time and median peak memory.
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

// race runs the commands in turn, so that a busy moment hits them alike. The first round is not counted.
func race(rounds int, commands ...func() *exec.Cmd) ([]cost, error) {
	if err := settle(); err != nil {
		return nil, err
	}
	times, peaks := make([][]time.Duration, len(commands)), make([][]int64, len(commands))
	for range rounds + 1 {
		for i, command := range commands {
			cmd, start := command(), time.Now()
			if _, err := output(cmd); err != nil {
				return nil, err
			}
			times[i] = append(times[i], time.Since(start))
			peaks[i] = append(peaks[i], peakMemory(cmd))
		}
	}
	costs := make([]cost, len(commands))
	for i := range costs {
		costs[i] = cost{quantile(times[i][1:], 0.5), quantile(peaks[i][1:], 0.5), times[i][1:]}
	}
	return costs, nil
}

// inTurn is race for calls in this process. It gives the median time of each.
func inTurn(rounds int, calls ...func() error) ([]time.Duration, error) {
	times := make([][]time.Duration, len(calls))
	for range rounds {
		for i, call := range calls {
			start := time.Now()
			if err := call(); err != nil {
				return nil, err
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	medians := make([]time.Duration, len(calls))
	for i := range medians {
		medians[i] = quantile(times[i], 0.5)
	}
	return medians, nil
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
