package server

import "net/http"

// A router is a mux that lists its patterns, so that the test of secrets can try every route.
type router struct {
	http.ServeMux
	patterns []string
}

func (r *router) HandleFunc(pattern string, handler http.HandlerFunc) {
	r.patterns = append(r.patterns, pattern)
	r.ServeMux.HandleFunc(pattern, handler)
}
