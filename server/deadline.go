package server

import (
	"io"
	"net/http"
	"time"
)

// slowestTransfer is the least bytes a second at which a file must be sent or taken.
const slowestTransfer = 16 << 10

// timeFor is how long a client has to send or take a file.
func (s *Server) timeFor(size int64) time.Duration {
	return s.options.Limits.Slow + time.Duration(size/slowestTransfer)*time.Second
}

// hurry starts the time that a client has to take an answer.
func (s *Server) hurry(w http.ResponseWriter) { s.hurryFile(w, 0) }

// hurryFile is hurry with more time for a file's size.
func (s *Server) hurryFile(w http.ResponseWriter, size int) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(s.timeFor(int64(size))))
}

// receiveFile gives a body the time for its size. One of no stated length earns that time as it arrives.
func (s *Server) receiveFile(w http.ResponseWriter, r *http.Request, limit int64) io.ReadCloser {
	start, control := time.Now(), http.NewResponseController(w)
	allow := func(size int64) { _ = control.SetReadDeadline(start.Add(s.timeFor(size))) }
	if r.ContentLength < 0 {
		return &countedBody{ReadCloser: r.Body, tell: allow}
	}
	allow(min(r.ContentLength, limit))
	return r.Body
}

// A countedBody tells, before each read, how much it has given.
type countedBody struct {
	io.ReadCloser
	given int64
	tell  func(given int64)
}

func (b *countedBody) Read(into []byte) (int, error) {
	b.tell(b.given)
	n, err := b.ReadCloser.Read(into)
	b.given += int64(n)
	return n, err
}
