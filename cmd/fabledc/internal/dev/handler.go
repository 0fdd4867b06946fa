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
	if r.Method == http.MethodGet || r.Method == http.MethodHead {
		t.reads.ServeHTTP(w, r)
	} else {
		t.writes.ServeHTTP(w, r)
	}
}

func (t *table) route() {
	t.reads.HandleFunc("/", t.pass)
	t.reads.HandleFunc("/{$}", t.home)
	t.reads.Handle("/dev/assets/", http.StripPrefix("/dev", http.FileServerFS(assets)))
	t.reads.Handle("/dev/status", &t.feed)

	const campaignPath = "/api/campaigns/{campaign}"
	t.writes.HandleFunc("/api/", t.play)
	t.writes.HandleFunc(campaignPath+"/members", refuseMembers)
	t.writes.HandleFunc(campaignPath+"/members/", refuseMembers)
	// These are no moves, and need not wait for one.
	for _, path := range []string{
		"/", "/api/session", "/api/keys/", campaignPath + "/keys/", campaignPath + "/skin/preview",
		campaignPath + "/frameworks/{framework}/options", campaignPath + "/elements/{element}/actions/{action}/options",
	} {
		t.writes.HandleFunc(path, t.pass)
	}
	t.writes.HandleFunc("POST /dev/restart", func(w http.ResponseWriter, r *http.Request) {
		reply(w, struct{}{}, t.restart(detached(r)))
	})
	t.writes.HandleFunc("POST /dev/skip", command(func(ctx context.Context, agreed skipping) (any, error) {
		return struct{}{}, t.skip(ctx, agreed)
	}))
	t.writes.HandleFunc("POST /dev/scenarios", command(func(_ context.Context, asked saving) (any, error) {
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

func refuseMembers(w http.ResponseWriter, _ *http.Request) {
	reply(w, nil, campaign.Problemf(http.StatusForbidden, "forbidden",
		"Under fabledc dev the table has one GM and three players. To invite others, use fabledc serve."))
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
