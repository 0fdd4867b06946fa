package watch

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"time"

	"fabled.example/fabledc/cmd/fabledc/internal/worker"
)

// gracePeriod is how long a build may run before a new save ends it. A shorter one is left to finish.
const gracePeriod = time.Second

// A Loop builds once, and again after each batch of changes.
type Loop[Reply any] struct {
	Child   func() *exec.Cmd     // a process that calls [worker.Serve], whose job is the paths that changed
	Started func(paths []string) // before each build; with no paths for the first
	Hear    func(Reply)
	Ended   func(crash error) // after each build that a later save did not end
}

// Run returns nil when ctx ends, or else why it cannot go on. It leaves no child behind.
func (l Loop[Reply]) Run(ctx context.Context, changes <-chan Batch) error {
	builder := worker.Worker[[]string, Reply]{Child: l.Child, Grace: gracePeriod}
	defer builder.Stop()
	for batch := (Batch{}); ; {
		l.Started(batch.Paths)
		outdated, ended := make(chan struct{}), make(chan error)
		go func() { ended <- builder.Do(ctx, batch.Paths, outdated, l.Hear) }()
		next, err := gather(changes, outdated, ended)
		switch {
		case ctx.Err() != nil:
			return nil
		case err == nil, errors.As(err, new(worker.Crash)):
			l.Ended(err)
		case !errors.Is(err, worker.ErrOutdated):
			return err
		}
		if next == nil {
			select {
			case <-ctx.Done():
				return nil
			case received := <-changes:
				next = &received
			}
		}
		if next.Err != nil {
			return next.Err
		}
		batch = *next
	}
}

// gather waits for a build's end. It returns the changes that came meanwhile, and closes outdated at the first.
func gather(changes <-chan Batch, outdated chan<- struct{}, ended <-chan error) (next *Batch, err error) {
	for {
		select {
		case err := <-ended:
			return next, err
		case batch := <-changes:
			if next == nil {
				close(outdated)
			} else {
				batch.Paths = slices.Compact(slices.Sorted(slices.Values(append(batch.Paths, next.Paths...))))
			}
			next = &batch
		}
	}
}
