package dev

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	eventStream = "text/event-stream"
	heartbeat   = 15 * time.Second // a page takes a long silence for a dead connection
)

// A feed holds the status, and wakes those who follow it.
type feed struct {
	mu      sync.Mutex
	status  status
	changed chan struct{} // nil until somebody waits
}

func (f *feed) update(change func(*status)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change(&f.status)
	if f.changed != nil {
		close(f.changed)
		f.changed = nil
	}
}

// event is the whole status as a server-sent event named dev, with a channel that closes when it is out of date.
func (f *feed) event(seat seat) ([]byte, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.changed == nil {
		f.changed = make(chan struct{})
	}
	now := f.status
	now.Seat = seat
	text, _ := json.Marshal(now, jsontext.AllowInvalidUTF8(true)) // a status holds nothing that JSON lacks
	return fmt.Appendf(nil, "event: dev\ndata: %s\n\n", text), f.changed
}

// ServeHTTP streams the status alone, to a page that has no stream of the server's to carry it.
func (f *feed) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.interleave(w, r, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", eventStream)
		w.Header().Set("Cache-Control", "no-store")
		if _, err := w.Write(nil); err == nil {
			<-r.Context().Done()
		}
	})
}

// interleave serves a request. If the answer is a stream of events, the status goes before them, and between
// them after each change. So a page needs one connection, of the six that a browser has for a host.
func (f *feed) interleave(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc) {
	ctx, stop := context.WithCancel(r.Context())
	shared := &sharedStream{ResponseWriter: w, ctx: ctx, feed: f, seat: seatOf(r)}
	defer shared.following.Wait()
	defer stop()
	serve(shared, r)
}

// A sharedStream is an http.ResponseWriter for two writers, each of which writes whole events.
type sharedStream struct {
	http.ResponseWriter
	ctx  context.Context
	feed *feed
	seat seat

	start     sync.Once
	following sync.WaitGroup
	writing   sync.Mutex
}

func (s *sharedStream) Write(data []byte) (int, error) {
	s.start.Do(func() {
		if s.Header().Get("Content-Type") == eventStream {
			changed := s.sendStatus()
			s.following.Go(func() { s.follow(changed) })
		}
	})
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.ResponseWriter.Write(data)
}

// FlushError is what http.ResponseController calls.
func (s *sharedStream) FlushError() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return http.NewResponseController(s.ResponseWriter).Flush()
}

// sendStatus ignores errors: when the page has gone, the request's context ends.
func (s *sharedStream) sendStatus() (changed <-chan struct{}) {
	event, changed := s.feed.event(s.seat)
	s.writing.Lock()
	_, _ = s.ResponseWriter.Write(event)
	s.writing.Unlock()
	_ = s.FlushError()
	return changed
}

func (s *sharedStream) follow(changed <-chan struct{}) {
	beat := time.Tick(heartbeat)
	for s.ctx.Err() == nil {
		select {
		case <-changed:
		case <-beat:
		case <-s.ctx.Done(): // a stream that a rebuild ends still tells of that rebuild
		}
		changed = s.sendStatus()
	}
}
