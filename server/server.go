// Package server is the HTTP API and the pages of a table, as an http.Handler.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"fabled.example/fabledc/campaign/scoring"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
)

const (
	idleTimeout    = 2 * time.Minute // for a connection between requests
	maxHeaderBytes = 64 << 10
	shutdownGrace  = 10 * time.Second // for the requests under way
)

// Options say how to serve. The zero value is what `fabledc serve` uses, without its log.
type Options struct {
	Limits Limits
	Log    *slog.Logger
	// Tokens, if set, says which tokens a request holds, in place of its header and cookies.
	Tokens func(*http.Request) []string
	// Scripts are the addresses, on this origin, of modules that every page loads after its own.
	Scripts []string
}

// A Server answers requests about a service's campaigns.
type Server struct {
	service   *campaign.Service
	display   *display.Service
	scores    *scoring.Service
	options   Options
	mux       http.ServeMux
	endpoints []endpoint
	origins   http.CrossOriginProtection
	quotas    quotas

	closing    context.Context
	endStreams context.CancelFunc
}

// New makes the handler. To mount it below a path, wrap it in http.StripPrefix.
func New(service *campaign.Service, options Options) *Server {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	s := &Server{service: service, display: display.New(service), scores: scoring.New(service), options: options}
	s.options.Limits.fillIn()
	s.quotas.limits = s.options.Limits
	s.closing, s.endStreams = context.WithCancel(context.Background())

	s.routeOperations()
	s.routeSessions()
	s.routeMembers()
	s.routeElements()
	s.routeLog()
	s.routeKeys()

	s.routePages()

	s.routeSkins()
	s.routeLinks()

	s.routeScores()

	s.mux.HandleFunc("/", s.noRoute)
	return s
}

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A writer that has no deadlines, such as a test's recorder, has no slow client either.
	control := http.NewResponseController(w)
	if r.ContentLength != 0 {
		_ = control.SetReadDeadline(time.Now().Add(s.options.Limits.Slow))
	}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if s.origins.Check(r) != nil {
		s.fail(w, r, campaign.Problemf(http.StatusForbidden, "cross-origin", "A page of another origin may not write here."))
		return
	}
	s.mux.ServeHTTP(w, r)
}

func (s *Server) noRoute(w http.ResponseWriter, r *http.Request) {
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if _, pattern := s.mux.Handler(&http.Request{Method: method, Host: r.Host, URL: r.URL}); pattern != "/" {
			w.Header().Add("Allow", method)
		}
	}
	if allowed := w.Header().Values("Allow"); len(allowed) > 0 {
		s.fail(w, r, campaign.Problemf(http.StatusMethodNotAllowed, "bad-method",
			"This path does not take %s. Use %s.", r.Method, strings.Join(allowed, " or ")))
		return
	}
	s.fail(w, r, campaign.Problemf(http.StatusNotFound, "not-found", "There is no such path. The API is described at /openapi.json."))
}

// EndStreams ends every event stream, now and later. A host that mounts the
// handler gives it to http.Server.RegisterOnShutdown, as streams never end by themselves.
func (s *Server) EndStreams() { s.endStreams() }

// Serve answers on a listener until the context ends, and then lets the requests under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	host := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: s.options.Limits.Slow,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.options.Log.Handler(), slog.LevelError),
	}
	host.RegisterOnShutdown(s.EndStreams)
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
