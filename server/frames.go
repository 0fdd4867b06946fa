package server

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/skin"
)

func (s *Server) routeSkinPages() {
	s.mux.HandleFunc("GET /team-skin", func(w http.ResponseWriter, _ *http.Request) {
		s.writePage(w, page{script: "skin/team.js"})
	})
	s.mux.HandleFunc("GET /skin-preview", s.servePreviewFrame)
}

// tableOrigins lists the origins of the campaign's skin. It gives none to a visitor who may not enter the
// campaign, and the page's script then tells them why.
func (s *Server) tableOrigins(r *http.Request) []string {
	id := r.URL.Query().Get("campaign")
	c, err := s.service.Enter(r.Context(), id, s.tokens(r, id)...)
	if err != nil || id == "" {
		return nil
	}
	merged, err := s.display.Skin(r.Context(), c)
	if err != nil {
		return nil
	}
	look, _ := merged.Resolve("", skin.Light)
	return look.Origins
}

// serveSharedPage answers for a link that has ended too, so that the frame can say so in the visitor's language.
// The page has no origin even if it is opened by itself, and so no cookies or storage.
func (s *Server) serveSharedPage(w http.ResponseWriter, r *http.Request) {
	var g glance
	v, err := s.visitor(w, r)
	if err == nil {
		g, err = v.draw()
	}
	status := http.StatusOK
	if p, ok := errors.AsType[*campaign.Problem](err); ok {
		status = p.Status
	} else if err != nil {
		status = http.StatusInternalServerError
	}
	w.Header().Set("Content-Security-Policy", "sandbox allow-scripts; "+pagePolicy(ownSources(r), g.Origins))
	s.writeFrame(w, status, "embed/shared.js", g.Origins)
}

// policyHost holds the characters of a host that a content security policy can name. IPv6 addresses have others.
const policyHost = "abcdefghijklmnopqrstuvwxyz0123456789.-:"

// ownSources names the server for a sandboxed page's policy. WebKit takes 'self' there for the page's
// opaque origin, which nothing matches, so the host is named too. A proxy may have dropped its port.
func ownSources(r *http.Request) string {
	host := strings.ToLower(r.Host)
	if host == "" || strings.Trim(host, policyHost) != "" {
		return "'self'"
	}
	if !strings.Contains(host, ":") {
		host += ":*"
	}
	return "'self' http://" + host + " https://" + host
}

// servePreviewFrame allows the origins of a layer that is not saved yet. The frame draws only what its parent hands it.
func (s *Server) servePreviewFrame(w http.ResponseWriter, r *http.Request) {
	var origins []string
	for _, origin := range strings.Fields(r.URL.Query().Get("origins")) {
		if asset, err := skin.ParseAsset(origin); err == nil && asset.Origin == origin {
			origins = append(origins, origin)
		}
	}
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'self'; "+pagePolicy("'self'", origins))
	s.writeFrame(w, http.StatusOK, "embed/preview.js", origins)
}

// writeFrame writes a page that holds one sheet.
func (s *Server) writeFrame(w http.ResponseWriter, status int, script string, origins []string) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("X-Robots-Tag", "noindex")
	s.startDocument(w, status, origins, "")
	_, _ = fmt.Fprintf(w, `<link rel="stylesheet" href="assets/base.css">
<link rel="stylesheet" href="assets/sheet.css">
<link rel="stylesheet" href="assets/embed/frame.css">
<script type="module" src="assets/%s"></script>
<main></main>
`, script)
}
