package watch

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os/exec"
	"slices"
	"time"
)

// gracePeriod is how long a build may run before a new save ends it. A shorter one is left to finish.
const gracePeriod = time.Second

// endOfBuild is the byte that a child writes after each build. A build's own output must not hold it.
const endOfBuild = 0

// A Loop builds once, and again after each batch of changes. A goroutine cannot be killed, so builds
// run in a child process that calls [Serve]. The child is kept, and warm, until it crashes or must be killed.
type Loop struct {
	Child   func() *exec.Cmd     // the loop sets its standard input and output
	Output  io.Writer            // gets the builds' standard output, as it comes
	Started func(paths []string) // before each build; nil for the first
	Ended   func(err error)      // after it: nil, [ErrSuperseded], or how the child crashed
}

// ErrSuperseded ends a build that was still running, long after its start, when a file changed again.
var ErrSuperseded = errors.New("a file changed while the build was still running")

// Run returns nil when ctx ends, or else why it cannot go on. It leaves no child behind.
func (l Loop) Run(ctx context.Context, changes <-chan Batch) error {
	var c *child
	defer func() { c.stop() }()
	for batch := (Batch{}); ; {
		if batch.Err == nil && !c.alive() {
			c, batch.Err = l.start()
		}
		if batch.Err != nil {
			return batch.Err
		}
		l.Started(batch.Paths)
		next, err := c.build(ctx, batch.Paths, changes)
		if err != nil {
			c.stop()
		}
		if ctx.Err() != nil {
			return nil
		}
		l.Ended(err)
		if next == nil {
			select {
			case <-ctx.Done():
				return nil
			case received := <-changes:
				next = &received
			}
		}
		batch = *next
	}
}

type child struct {
	cmd      *exec.Cmd
	requests *gob.Encoder
	output   io.Writer
	built    chan struct{}
	exited   chan struct{} // closed once status is set
	status   error
}

func (l Loop) start() (*child, error) {
	c := &child{cmd: l.Child(), output: l.Output, built: make(chan struct{}, 1), exited: make(chan struct{})}
	c.cmd.Stdout, c.cmd.WaitDelay = c, gracePeriod
	stdin, err := c.cmd.StdinPipe()
	if err == nil {
		err = c.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	c.requests = gob.NewEncoder(stdin)
	go func() {
		c.status = c.cmd.Wait()
		if c.status == nil {
			c.status = io.ErrUnexpectedEOF
		}
		close(c.exited)
	}()
	return c, nil
}

// Write passes the child's output on, and notices where a build's ends.
func (c *child) Write(data []byte) (int, error) {
	text, _, ended := bytes.Cut(data, []byte{endOfBuild})
	if _, err := c.output.Write(text); err != nil {
		return 0, err
	}
	if ended {
		c.built <- struct{}{}
	}
	return len(data), nil
}

// build waits for one build. It returns the changes that came meanwhile, if any.
func (c *child) build(ctx context.Context, paths []string, changes <-chan Batch) (next *Batch, err error) {
	_ = c.requests.Encode(paths) // if the child is gone, its status says why
	start := time.Now()
	var late <-chan time.Time
	for {
		select {
		case <-c.built:
			return next, nil
		case <-c.exited:
			return next, c.status
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-late:
			return next, ErrSuperseded
		case batch := <-changes:
			if next != nil {
				batch.Paths = slices.Compact(slices.Sorted(slices.Values(append(batch.Paths, next.Paths...))))
			}
			next = &batch
			late = time.After(gracePeriod - time.Since(start))
		}
	}
}

func (c *child) alive() bool {
	if c == nil {
		return false
	}
	select {
	case <-c.exited:
		return false
	default:
		return true
	}
}

func (c *child) stop() {
	if c.alive() {
		_ = c.cmd.Process.Kill() // it may just have exited
		<-c.exited
	}
}

// Serve is the child's side of a [Loop]. It calls build with the paths that changed, and then
// idle, which nobody waits for. It returns when the loop has gone, even in the middle of a build.
func Serve(stdin io.Reader, stdout io.Writer, build func(paths []string), idle func()) {
	requests := make(chan []string, 1)
	defer close(requests)
	go func() {
		for paths := range requests {
			build(paths)
			_, _ = stdout.Write([]byte{endOfBuild}) // it fails only when the loop has gone
			idle()
		}
	}()
	for decoder := gob.NewDecoder(stdin); ; {
		var paths []string
		if decoder.Decode(&paths) != nil {
			return
		}
		requests <- paths
	}
}
