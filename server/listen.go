package server

import (
	"context"
	"errors"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"
)

const (
	idleTimeout    = 2 * time.Minute // for a connection between requests
	maxHeaderBytes = 64 << 10
	shutdownGrace  = 10 * time.Second // for the requests under way
)

// Serve answers on a listener until the context ends, and then lets the requests under way finish.
// On one from tls.NewListener whose NextProtos has "h2", it also speaks HTTP/2.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer context.AfterFunc(ctx, s.EndStreams)()
	return s.serve(ctx, listener, s)
}

// ServeBeside is Serve for a handler of the host's that takes no body, such as a redirect
// from plain HTTP. Its connections and requests count against the same limits.
func (s *Server) ServeBeside(ctx context.Context, listener net.Listener, handler http.Handler) error {
	return s.serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.receive(w, r) {
			s.hurry(w)
			handler.ServeHTTP(w, r)
		}
	}))
}

func (s *Server) serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	host := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: s.options.Limits.Slow,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		HTTP2:             &http.HTTP2Config{WriteByteTimeout: s.options.Limits.Slow},
		ConnState:         s.limitConnections(),
		ErrorLog:          log.New(hostLog{s.options.Log}, "", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- host.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := host.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return host.Close()
}

// A hostLog takes net/http's lines. What any stranger can cause is kept for a verbose log, or scanners would fill it.
type hostLog struct{ *slog.Logger }

func (l hostLog) Write(line []byte) (int, error) {
	text := strings.TrimSpace(string(line))
	if strings.HasPrefix(text, "http: panic") || strings.HasPrefix(text, "http2: panic") ||
		strings.HasPrefix(text, "http: Accept error") {
		l.Error(text)
	} else {
		l.Debug(text)
	}
	return len(line), nil
}
