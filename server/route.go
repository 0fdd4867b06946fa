package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
)

// The paths that most routes are below.
const (
	campaignPath = "/api/campaigns/{campaign}"
	elementPath  = campaignPath + "/elements/{element}"
)

// maxOpenBody is the most bytes that are read from a caller who has shown no token.
const maxOpenBody = 4 << 10

// An endpoint is one route, as the mux and the OpenAPI document both know it. Those of the pages have no id,
// which leaves them out of the document.
type endpoint struct {
	id, method, path string
	summary          string
	open             bool   // it needs no token, and its call has no Caller
	plays            bool   // it commits to a sheet, so its token is presumed: see campaign.Service.Presume
	paged            bool   // its call has a window
	maxBody          int64  // in place of the server's limit
	readsBody        bool   // it reads the body itself, and adds that to the call's Request
	consumes         string // the media type of a body that is not JSON
	produces         string // a media type other than JSON
	flags            []queryFlag
	// recall may yet answer a call that has no valid token, and so no Caller. It gives nil if it does not.
	recall func(*call) (any, error)

	in, out reflect.Type
}

// A queryFlag is a parameter of the query that is true or false.
type queryFlag struct{ name, description string }

// none is the body of a request or an answer that has nothing to say.
type none struct{}

// A call is one request, from a caller whose token is valid for the campaign in its path.
type call struct {
	*campaign.Caller
	display *display.Service

	ctx  context.Context
	w    http.ResponseWriter
	r    *http.Request
	body []byte
	// window is what a paged endpoint was asked for.
	window campaign.Window
}

// route adds an endpoint whose body and answer are JSON. A missing body is the zero In.
// An error that is not a *campaign.Problem is logged, and the caller learns nothing of it.
func route[In, Out any](s *Server, e endpoint, answer func(*call, In) (Out, error)) {
	e.in, e.out = reflect.TypeFor[In](), reflect.TypeFor[Out]()
	s.handle(e, func(c *call) error {
		var in In
		if err := decodeBody(c.body, &in); err != nil {
			return err
		}
		out, err := answer(c, in)
		if err := c.confirmed(err); err != nil {
			return err
		}
		return s.send(c.w, http.StatusOK, "application/json", out)
	})
}

// confirmed gives a call's error or, in its place, that of a presumed token which proves to have ended.
func (c *call) confirmed(err error) error {
	if c.Caller == nil {
		return err
	}
	return cmp.Or(c.Confirm(c.ctx), err)
}

// handle adds an endpoint that writes its own answer, unless it returns an error.
func (s *Server) handle(e endpoint, serve func(*call) error) {
	if e.id != "" {
		s.endpoints = append(s.endpoints, e)
	}
	s.mux.HandleFunc(e.method+" "+e.path, func(w http.ResponseWriter, r *http.Request) {
		c := &call{display: s.display, ctx: r.Context(), w: w, r: r}
		start := time.Now()
		err := s.admit(c, e)
		if err == nil {
			err = serve(c)
		} else if e.recall != nil {
			err = s.answerByRecall(c, e, err)
		}
		status := http.StatusOK
		if err != nil {
			status = s.fail(w, r, c.confirmed(err))
		}
		if s.options.Log.Enabled(c.ctx, slog.LevelDebug) {
			s.options.Log.Debug("request", "route", r.Pattern, "campaign", r.PathValue("campaign"), "status", status, "took", time.Since(start))
		}
	})
}

// answerByRecall returns the refusal, unless that was for want of a token and the endpoint recalls an answer.
func (s *Server) answerByRecall(c *call, e endpoint, refusal error) error {
	if p, ok := errors.AsType[*campaign.Problem](refusal); !ok || p.Status != http.StatusUnauthorized {
		return refusal
	}
	answer, err := e.recall(c)
	if answer == nil {
		return cmp.Or(err, refusal)
	}
	return s.send(c.w, http.StatusOK, "application/json", answer)
}

// admit checks the token and the caller's rate, and only then reads the body.
func (s *Server) admit(c *call, e endpoint) (err error) {
	if !e.open {
		id, enter := c.r.PathValue("campaign"), s.service.Enter
		if e.plays {
			enter = s.service.Presume
		}
		if c.Caller, err = enter(c.ctx, id, s.tokens(c.r, id)...); err != nil {
			return err
		}
		if err := s.chargeCaller(c.r, c.ID()); err != nil {
			return err
		}
		if languages := c.languages(); languages != "" {
			c.Speak(c.ctx, languages)
		}
	}
	if c.r.ContentLength != 0 && !e.readsBody {
		body, limit := c.r.Body, s.options.Limits.Body
		if e.open {
			limit = min(limit, maxOpenBody)
		} else if e.maxBody > 0 {
			body, limit = s.receiveFile(c.w, c.r, e.maxBody), e.maxBody
		}
		var read bytes.Buffer
		if err := copyBody(c.w, &read, body, limit); err != nil {
			return err
		}
		c.body = read.Bytes()
	}
	if e.paged {
		if c.window, err = readWindow(c.r.URL.Query()); err != nil {
			return err
		}
	}
	if key := c.r.Header.Get("Idempotency-Key"); key != "" && !e.open && e.method != http.MethodGet {
		c.Key, c.Request = key, append([]byte(e.method+" "+c.r.URL.EscapedPath()+"\n"), canonical(c.body)...)
	}
	return nil
}

func (s *Server) send(w http.ResponseWriter, status int, mediaType string, value any) error {
	body, err := json.Marshal(value, jsontext.AllowDuplicateNames(true)) // there are none, and looking for them is slow
	if err != nil {
		return err
	}
	header := w.Header()
	header.Set("Content-Type", mediaType)
	header.Set("Content-Length", strconv.Itoa(len(body)+1))
	header.Set("Cache-Control", "no-store")
	s.hurry(w)
	w.WriteHeader(status)
	_, _ = w.Write(append(body, '\n')) // a client that has gone cannot be told
	return nil
}

// A problemDocument is an error as RFC 9457 has it.
type problemDocument struct {
	Type  string `json:"type"`
	Title string `json:"title"`
	campaign.Problem
}

// fail answers with a problem document, and returns its status.
func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) int {
	p, ok := errors.AsType[*campaign.Problem](err)
	if !ok {
		if r.Context().Err() == nil {
			s.options.Log.Error("request failed", "route", r.Pattern, "campaign", r.PathValue("campaign"), "error", err)
		}
		p = campaign.Problemf(http.StatusInternalServerError, "server-failure",
			"The server failed, and its log says why. The request took effect wholly or not at all; to be sure of once, repeat it with its Idempotency-Key.")
	}
	switch p.Status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	document := problemDocument{"about:blank", http.StatusText(p.Status), *p}
	document.Detail = strings.ToValidUTF8(p.Detail, "\uFFFD")
	_ = s.send(w, p.Status, "application/problem+json", document)
	return p.Status
}
