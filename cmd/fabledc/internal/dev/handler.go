package dev

import (
	"context"
	"embed"
	"errors"
	"net/http"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
)

//go:embed assets/*.js assets/*.css assets/words
var assets embed.FS

const (
	tablePath  = "/table?campaign=" + campaignID
	maxCommand = 64 << 10
)

// ServeHTTP implements http.Handler.
func (t *table) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if !isLocal(r) || new(http.CrossOriginProtection).Check(r) != nil {
		reply(w, nil, campaign.Problemf(http.StatusForbidden, "not-local",
			"fabledc dev has no sign-in, so it answers only its own pages, at localhost. "+
				"To play with others, use fabledc serve."))
		return
	}
	t.mux.ServeHTTP(w, r)
}

func (t *table) route() {
	const campaignPath = "/api/campaigns/{campaign}"
	t.mux.HandleFunc("/", t.pass)
	t.mux.HandleFunc("GET /{$}", t.home)
	t.mux.HandleFunc("/api/", t.serveAPI)
	t.mux.HandleFunc(campaignPath+"/members", t.serveMembers)
	t.mux.HandleFunc(campaignPath+"/members/", t.serveMembers)
	// These are no moves, and need not wait for one.
	for _, path := range []string{
		"/api/session", "/api/keys/", campaignPath + "/keys/", campaignPath + "/skin/preview",
		campaignPath + "/frameworks/{framework}/options", campaignPath + "/elements/{element}/actions/{action}/options",
	} {
		t.mux.HandleFunc(path, t.pass)
	}
	t.mux.Handle("GET /dev/assets/", http.StripPrefix("/dev", http.FileServerFS(assets)))
	t.mux.Handle("GET /dev/status", &t.feed)
	t.mux.HandleFunc("POST /dev/restart", func(w http.ResponseWriter, r *http.Request) {
		reply(w, struct{}{}, t.restart(detached(r)))
	})
	t.mux.HandleFunc("POST /dev/skip", command(func(ctx context.Context, agreed skipping) (any, error) {
		return struct{}{}, t.skip(ctx, agreed)
	}))
	t.mux.HandleFunc("POST /dev/scenarios", command(func(_ context.Context, asked saving) (any, error) {
		return t.save(asked)
	}))
}

// command answers a request of the author's bar, whose body is JSON.
func command[In any](run func(context.Context, In) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in In
		body := http.MaxBytesReader(w, r.Body, maxCommand)
		if err := json.UnmarshalRead(body, &in, json.RejectUnknownMembers(true)); err != nil {
			reply(w, nil, campaign.BadInput("", "The body cannot be read: %v.", err))
			return
		}
		answer, err := run(detached(r), in)
		reply(w, answer, err)
	}
}

// pass hands a request that is no move to the server.
func (t *table) pass(w http.ResponseWriter, r *http.Request) {
	s, leave := t.visit()
	defer leave()
	t.feed.interleave(w, r, s.server.ServeHTTP)
}

// home leads one who arrives from outside straight to the table.
func (t *table) home(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Sec-Fetch-Site") == "same-origin" {
		t.pass(w, r)
		return
	}
	http.Redirect(w, r, tablePath, http.StatusSeeOther)
}

func isRead(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

func (t *table) serveMembers(w http.ResponseWriter, r *http.Request) {
	if isRead(r) {
		t.pass(w, r)
		return
	}
	reply(w, nil, campaign.Problemf(http.StatusForbidden, "forbidden",
		"Under fabledc dev the table has one GM and three players. To invite others, use fabledc serve."))
}

func (t *table) serveAPI(w http.ResponseWriter, r *http.Request) {
	if isRead(r) {
		t.pass(w, r)
		return
	}
	t.play(w, r.WithContext(detached(r)))
}

// detached is the context for a write: one that has begun must be finished and recorded, even if its page has gone.
func detached(r *http.Request) context.Context { return context.WithoutCancel(r.Context()) }

// reply answers in JSON. The only visitor is the author, who may read any error.
func reply(w http.ResponseWriter, value any, err error) {
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		problem, ok := errors.AsType[*campaign.Problem](err)
		if !ok {
			problem = campaign.Problemf(http.StatusInternalServerError, "server-failure", "%v.", err)
		}
		w.Header().Set("Content-Type", "application/problem+json")
		w.WriteHeader(problem.Status)
		value = problem
	}
	_ = json.MarshalWrite(w, value)
}
