package main

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// child prepares another process of this program, which shares the standard error. Any error comes when it is started.
func (c *console) child(args ...string) *exec.Cmd {
	self, err := os.Executable()
	child := exec.Command(self, args...)
	child.Stderr, child.Err = c.stderr, err
	return child
}

// untilStopped gives a context that Ctrl+C or a request to terminate ends.
func untilStopped() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}
