// Package server is the HTTP API and the pages of a table, as an http.Handler.
package server

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"fabled.example/fabledc/campaign/scoring"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
)

// Options say how to serve. The zero value is what `fabledc serve` uses, without its log.
type Options struct {
	Limits Limits
	Log    *slog.Logger
	// Tokens, if set, says which tokens a request holds, in place of its header and cookies.
	Tokens func(*http.Request) []string
	// Scripts are the addresses, on this origin, of modules that every page loads after its own.
	Scripts []string
	// Proxies are trusted, as loopback always is, for their X-Forwarded-For and X-Forwarded-Proto.
	Proxies []netip.Prefix
}

// A Server answers requests about a service's campaigns.
type Server struct {
	service   *campaign.Service
	display   *display.Service
	scores    *scoring.Service
	options   Options
	mux       router
	endpoints []endpoint
	origins   http.CrossOriginProtection
	callers   *quotas // members and share links, with their streams
	addresses *quotas // with their connections

	closing    context.Context
	endStreams context.CancelFunc
}

// New makes the handler. To mount it below a path, wrap it in http.StripPrefix.
func New(service *campaign.Service, options Options) *Server {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	s := &Server{service: service, display: display.New(service), scores: scoring.New(service), options: options}
	s.options.Limits.fillIn()
	l := s.options.Limits
	s.callers = &quotas{rate: l.Rate, burst: l.Burst, each: l.StreamsPerMember, all: l.Streams}
	s.addresses = &quotas{rate: l.AddressRate, burst: l.AddressBurst, each: l.ConnectionsPerAddress, all: l.Connections}
	s.closing, s.endStreams = context.WithCancel(context.Background())

	s.routeOperations()
	s.routeSessions()
	s.routeMembers()
	s.routeOperator()
	s.routeElements()
	s.routeLog()
	s.routeKeys()

	s.routePages()

	s.routeSkins()
	s.routeLinks()

	s.routeDefinitions()
	s.routeGames()
	s.routeRounds()
	s.routeScorePages()

	s.mux.HandleFunc("/", s.noRoute)
	return s
}

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !s.receive(w, r) {
		return
	}
	if s.origins.Check(r) != nil {
		s.fail(w, r, campaign.Problemf(http.StatusForbidden, "cross-origin", "A page of another origin may not write here."))
		return
	}
	s.mux.ServeHTTP(w, r)
}

// receive starts the time for a request's body and charges its address. If it reports false, it has answered.
func (s *Server) receive(w http.ResponseWriter, r *http.Request) bool {
	if r.ContentLength != 0 {
		// A writer that has no deadlines, such as a test's recorder, has no slow client either.
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(s.options.Limits.Slow))
	}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	err := s.chargeAddress(r)
	if err != nil {
		s.fail(w, r, err)
	}
	return err == nil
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
