package main

import (
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A progress is a bar that appears on a terminal once its job has taken a second.
type progress struct {
	done, total atomic.Int64
	stopped     chan struct{}
	drawing     sync.WaitGroup
}

// progress starts the clock for a job. Stop it before printing anything else.
func (c *console) progress(label string) *progress {
	p := &progress{stopped: make(chan struct{})}
	if isTerminal(c.stderr) {
		p.drawing.Go(func() { p.draw(c.stderr, label) })
	}
	return p
}

// stage is progress, as a pass asks for it.
func (c *console) stage(label string) (set func(done, total int), stop func()) {
	p := c.progress(label)
	return p.set, p.stop
}

// set says how far the job is. Until it is called the bar is a spinner. It is safe for concurrent use.
func (p *progress) set(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

// stop takes the bar off the screen.
func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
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
	if !p.wait(time.Second) {
		return
	}
	total := p.total.Load()
	if total == 0 {
		total = -1
	}
	bar := progressbar.NewOptions64(total, progressbar.OptionSetWriter(terminal), progressbar.OptionSetDescription(label),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionSetSpinnerChangeInterval(0))
	for more := true; more; more = p.wait(100 * time.Millisecond) {
		_ = bar.Set64(min(p.done.Load(), max(total-1, 0))) // a full bar would stay on the screen
	}
	_ = bar.Clear()
}
