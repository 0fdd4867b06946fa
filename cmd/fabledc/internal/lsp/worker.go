package lsp

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os/exec"
	"sync"
	"time"
)

// patience is how long a job may run before a newer edit ends it. A shorter one is left to finish.
const patience = 3 * time.Second

var errOutdated = errors.New("a file changed while the check was still running")

// A worker is a child process that does one job at a time. It is started when needed, and again after it has ended.
type worker struct {
	command func() *exec.Cmd

	mu      sync.Mutex
	process *exec.Cmd // nil while there is none
	jobs    *gob.Encoder
	replies *gob.Decoder
}

// do has a job done, and hears each reply. outdated, which may be nil, is closed when the job's texts have changed.
func (w *worker) do(ctx context.Context, j job, outdated <-chan struct{}, hear func(reply)) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.send(j); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	overdue := time.AfterFunc(patience, func() {
		select {
		case <-outdated:
			cancel(errOutdated)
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
		w.stop()
	}
	return err
}

// send starts a process if there is none, or if the last one has died while it waited.
func (w *worker) send(j job) error {
	if w.process != nil && w.jobs.Encode(j) == nil {
		return nil
	}
	w.stop()
	process := w.command()
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return err
	}
	w.process, w.jobs, w.replies = process, gob.NewEncoder(in), gob.NewDecoder(out)
	_ = w.jobs.Encode(j) // if it is gone, listen says so
	return nil
}

func (w *worker) listen(hear func(reply)) error {
	for {
		var r reply
		if w.replies.Decode(&r) != nil {
			return fmt.Errorf("the compiler ended early (%v)", w.stop())
		}
		if r.Failure != "" {
			return errors.New(r.Failure)
		}
		hear(r)
		if r.Last {
			return nil
		}
	}
}

// stop ends the process, if there is one, and says how it ended.
func (w *worker) stop() (ended fmt.Stringer) {
	process := w.process
	if process == nil {
		return nil
	}
	w.process = nil
	_ = process.Process.Kill() // it may have exited
	_ = process.Wait()         // its state says how
	return process.ProcessState
}
