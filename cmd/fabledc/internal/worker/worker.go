// Package worker does jobs in a child process, as a goroutine cannot be killed and takes its process along when it
// crashes. The child is kept, and warm, for as long as its jobs end well.
package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"
)

// ErrOutdated ends a job that was still running, after its grace period, when it was no longer wanted.
var ErrOutdated = errors.New("a file changed while the job was still running")

// A Crash says how a child ended in the middle of a job.
type Crash struct{ state *os.ProcessState }

func (c Crash) Error() string { return c.state.String() }

// A Worker does one job at a time. Its child is started when needed, and again after it has ended.
type Worker[Job, Reply any] struct {
	Child func() *exec.Cmd // a process that calls [Serve]; the Worker sets its standard input and output
	Grace time.Duration    // how long a job is left to run, even if it is outdated

	mu      sync.Mutex
	process *exec.Cmd // nil while there is none
	jobs    *gob.Encoder
	frames  *gob.Decoder
}

// A frame is a reply, or the end of a job.
type frame[Reply any] struct {
	Reply   Reply
	Ended   bool
	Failure string
}

// Do has a job done, and hears each reply. outdated is closed when the job is no longer wanted.
func (w *Worker[Job, Reply]) Do(ctx context.Context, job Job, outdated <-chan struct{}, hear func(Reply)) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.send(job); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	overdue := time.AfterFunc(w.Grace, func() {
		select {
		case <-outdated:
			cancel(ErrOutdated)
		case <-ctx.Done():
		}
	})
	defer overdue.Stop()
	process := w.process.Process
	spare := context.AfterFunc(ctx, func() { _ = process.Kill() }) // it may just have exited
	err := w.listen(hear)
	if killed := !spare(); killed {
		err = context.Cause(ctx)
	}
	if err != nil {
		w.Stop()
	}
	return err
}

// send starts a child if there is none, or if the last one has died while it waited.
func (w *Worker[Job, Reply]) send(job Job) error {
	if w.process != nil && w.jobs.Encode(job) == nil {
		return nil
	}
	w.Stop()
	process := w.Child()
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return err
	}
	w.process, w.jobs, w.frames = process, gob.NewEncoder(in), gob.NewDecoder(out)
	_ = w.jobs.Encode(job) // if it is gone, listen says so
	return nil
}

func (w *Worker[Job, Reply]) listen(hear func(Reply)) error {
	for {
		var f frame[Reply]
		switch err := w.frames.Decode(&f); {
		case err != nil:
			return Crash{w.Stop()}
		case f.Failure != "":
			return errors.New(f.Failure)
		case f.Ended:
			return nil
		}
		hear(f.Reply)
	}
}

// Stop ends the child, if there is one, and says how it ended. No other call may be under way.
func (w *Worker[Job, Reply]) Stop() *os.ProcessState {
	process := w.process
	if process == nil {
		return nil
	}
	w.process = nil
	_ = process.Process.Kill() // it may have exited
	_ = process.Wait()         // its state says how
	return process.ProcessState
}

// Serve is the child's side. It collects garbage between jobs, and returns when the parent has gone, even in the
// middle of one. An error of do's becomes that of [Worker.Do], which then ends the child.
func Serve[Job, Reply any](in io.Reader, out io.Writer, do func(job Job, say func(Reply)) error) {
	frames := gob.NewEncoder(out) // which fails only when the parent has gone
	say := func(r Reply) { _ = frames.Encode(frame[Reply]{Reply: r}) }
	var working sync.Mutex
	for jobs := gob.NewDecoder(in); ; {
		var job Job
		if jobs.Decode(&job) != nil {
			return
		}
		go func() {
			working.Lock()
			defer working.Unlock()
			end := frame[Reply]{Ended: true}
			if err := do(job, say); err != nil {
				end.Failure = err.Error()
			}
			_ = frames.Encode(end)
			runtime.GC()
		}()
	}
}
