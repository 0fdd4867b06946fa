package main

import (
	"cmp"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	progressDelay    = time.Second // a shorter job shows no bar
	progressInterval = 100 * time.Millisecond
)

// progress shows a bar on a terminal, once a job has taken a while. Until set is called, which is safe
// for concurrent use, the bar is a spinner. Call stop before printing anything else.
func (c *console) progress(label string) (set func(done, total int), stop func()) {
	p := &progress{stopped: make(chan struct{})}
	var drawing sync.WaitGroup
	if isTerminal(c.stderr) {
		drawing.Go(func() { p.draw(c.stderr, label) })
	}
	return p.set, func() {
		close(p.stopped)
		drawing.Wait()
	}
}

type progress struct {
	done, total atomic.Int64
	stopped     chan struct{}
}

func (p *progress) set(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

func (p *progress) wait(d time.Duration) bool {
	select {
	case <-p.stopped:
		return false
	case <-time.After(d):
		return true
	}
}

// draw ignores the terminal's errors, which must not fail the job.
func (p *progress) draw(terminal *os.File, label string) {
	if !p.wait(progressDelay) {
		return
	}
	const spinner = -1
	total := cmp.Or(p.total.Load(), spinner)
	bar := progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(terminal), progressbar.OptionSetDescription(label),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetSpinnerChangeInterval(0))
	for more := true; more; more = p.wait(progressInterval) {
		_ = bar.Set64(min(p.done.Load(), max(total-1, 0))) // a full bar would stay on the screen
	}
	_ = bar.Clear()
}
