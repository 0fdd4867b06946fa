package dev

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
)

// A response is an http.ResponseWriter that keeps what the server answers to a write.
type response struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *response) Header() http.Header    { return r.header }
func (r *response) WriteHeader(status int) { r.status = status }

// problem is the answer as an error, or nil if the write succeeded.
func (r *response) problem() error {
	if r.status < http.StatusBadRequest {
		return nil
	}
	var p campaign.Problem
	if err := json.Unmarshal(r.Bytes(), &p); err != nil {
		return errors.New(http.StatusText(r.status))
	}
	return &p
}

// send hands a write to the server.
func (s *stage) send(ctx context.Context, request *http.Request, body []byte) *response {
	request = request.Clone(ctx)
	request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	answer := &response{header: http.Header{}, status: http.StatusOK}
	s.server.ServeHTTP(answer, request)
	return answer
}
