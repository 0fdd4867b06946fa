package server

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
)

// heartbeat is how long a stream may stay silent, so that proxies keep it and dead clients are found.
const heartbeat = 15 * time.Second

// lastWrite is how long a stream has to end cleanly.
const lastWrite = 250 * time.Millisecond

// stream answers with server-sent events, within the quota of the named caller, until produce
// returns. Sending nothing keeps the connection alive. Only an error before the first send is answered.
func (s *Server) stream(c *call, caller string, produce func(ctx context.Context, send func([]byte) error) error) error {
	release, err := s.holdStream(caller)
	if err != nil {
		return err
	}
	defer release()
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	control := http.NewResponseController(c.w)
	defer s.endWithServer(cancel, control)()
	var last time.Time
	var lost error
	err = produce(ctx, func(text []byte) error {
		if last.IsZero() {
			c.w.Header().Set("Content-Type", "text/event-stream")
			c.w.Header().Set("Cache-Control", "no-store")
			c.w.Header().Set("X-Accel-Buffering", "no")
		}
		if len(text) == 0 && time.Since(last) < heartbeat {
			return nil
		} else if len(text) == 0 {
			text = []byte(":\n\n")
		}
		last = time.Now()
		_ = control.SetWriteDeadline(last.Add(s.options.Limits.Slow))
		if s.closing.Err() != nil {
			_ = control.SetWriteDeadline(last.Add(lastWrite))
		}
		_, lost = c.w.Write(text)
		if lost == nil {
			lost = control.Flush()
		}
		_ = control.SetWriteDeadline(time.Time{}) // on HTTP/2 it would end a stream that is only silent
		return lost
	})
	if last.IsZero() {
		return err
	}
	_ = control.SetWriteDeadline(time.Now().Add(lastWrite))
	if err != nil && lost == nil && ctx.Err() == nil {
		s.options.Log.Error("stream failed", "route", c.r.Pattern, "error", err)
	}
	return nil
}

// endWithServer cancels a stream when the server stops, and cuts short a write that its client is not taking.
// The handler must call release before it returns.
func (s *Server) endWithServer(cancel func(), control *http.ResponseController) (release func()) {
	done := make(chan struct{})
	stop := context.AfterFunc(s.closing, func() {
		defer close(done)
		_ = control.SetWriteDeadline(time.Now().Add(lastWrite))
		cancel()
	})
	return func() {
		if !stop() {
			<-done
		}
	}
}

// sendJSON sends a value as one event of a stream, with no id.
func sendJSON(send func([]byte) error, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return send(fmt.Appendf(nil, "data: %s\n\n", data))
}
