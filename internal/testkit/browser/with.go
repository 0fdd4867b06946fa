package browser

import (
	"errors"
	"fmt"
	"runtime"
)

// With runs work beside a Chromium, outside any test. A failure of a Page ends the work, and is returned.
func With(work func(*Browser) error) error {
	r := &run{}
	r.call(func() { r.err = work(Start(r)) })
	for i := len(r.cleanups) - 1; i >= 0; i-- {
		r.call(r.cleanups[i])
	}
	return r.err
}

// A run is a Reporter that stops its caller as a test does.
type run struct {
	err      error
	cleanups []func()
}

func (r *run) call(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	<-done
}

func (*run) Helper() {}

func (r *run) Cleanup(f func()) { r.cleanups = append(r.cleanups, f) }

func (r *run) Fatalf(format string, args ...any) {
	r.err = errors.Join(r.err, fmt.Errorf(format, args...))
	runtime.Goexit()
}
