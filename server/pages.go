package server

import (
	"fmt"
	"html"
	"net/http"
	"strings"
)

// pagesPath is what the pages' own endpoints are below. They change with the pages, and are no part of the API.
const pagesPath = "/pages/campaigns/{campaign}"

// A page is a script, which draws everything, and its styles. Every address in a page is relative
// and every page is at the top level, so that the server may be mounted below any path.
type page struct {
	script  string   // the name of a file of assets/, as are the styles
	styles  []string // besides those that every page has
	origins []string // where else its images and media may come from
}

func (s *Server) routePages() {
	home := func(w http.ResponseWriter, _ *http.Request) { s.writePage(w, page{script: "home.js"}) }
	s.mux.HandleFunc("GET /{$}", home)
	s.mux.HandleFunc("GET /join", home)
	s.mux.HandleFunc("GET /table", func(w http.ResponseWriter, r *http.Request) {
		styles := []string{"sheet.css", "table.css", "fight.css"}
		s.writePage(w, page{script: "table.js", styles: styles, origins: s.tableOrigins(r)})
	})
	s.mux.HandleFunc("GET /assets/{name...}", s.serveAsset)

	const element = pagesPath + "/elements/{element}"
	s.handle(endpoint{method: "GET", path: pagesPath + "/live"}, s.followTable)
	route(s, endpoint{method: "GET", path: pagesPath + "/frameworks/{framework}"}, (*call).wizard)
	route(s, endpoint{method: "GET", path: element + "/actions/{action}"}, (*call).dialog)
	route(s, endpoint{method: "GET", path: element + "/fields/{field}"}, (*call).showExplanation)
	route(s, endpoint{method: "GET", path: element + "/history", paged: true}, (*call).showHistory)
}

// pagePolicy allows a skin's origins for images and media alone. Uploads and bundled files are the server's own,
// and self holds the sources that stand for the server.
func pagePolicy(self string, origins []string) string {
	media := strings.Join(append([]string{self, "data:"}, origins...), " ")
	return strings.Join([]string{
		"default-src 'none'",
		"script-src " + self,
		"style-src " + self,
		"connect-src " + self,
		"frame-src " + self,
		"img-src " + media,
		"media-src " + media,
		"base-uri 'none'",
		"form-action 'none'",
		"require-trusted-types-for 'script'",
	}, "; ")
}

func (s *Server) writePage(w http.ResponseWriter, p page) {
	header := w.Header()
	header.Set("Cache-Control", "no-cache")
	header.Set("Content-Security-Policy", pagePolicy("'self'", p.origins)+"; frame-ancestors 'none'")
	s.startDocument(w, http.StatusOK, p.origins, ", interactive-widget=resizes-content")
	folder := "assets/" + assetsVersion() + "/"
	if len(s.options.Scripts) > 0 {
		folder = "assets/" // where those scripts import the page's modules from, which must be the same ones
	}
	for _, style := range append([]string{"base.css", "shell.css", "pending.css"}, p.styles...) {
		_, _ = fmt.Fprintf(w, "<link rel=\"stylesheet\" href=\"%s\">\n", folder+style)
	}
	for _, script := range append([]string{folder + p.script}, s.options.Scripts...) {
		_, _ = fmt.Fprintf(w, "<script type=\"module\" src=\"%s\"></script>\n", html.EscapeString(script))
	}
	// Named here, the modules are fetched together, and not one level of imports after another.
	for _, script := range importsOf(p.script) {
		_, _ = fmt.Fprintf(w, "<link rel=\"modulepreload\" href=\"%s\">\n", folder+script)
	}
	_, _ = fmt.Fprint(w, `<div id="page"><noscript>These pages need JavaScript.</noscript></div>
<div id="notices" role="status"></div>
`)
}

// startDocument ends the header, and writes what every page and frame begins with.
func (s *Server) startDocument(w http.ResponseWriter, status int, origins []string, moreViewport string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Referrer-Policy", "no-referrer")
	s.hurry(w)
	w.WriteHeader(status)
	_, _ = fmt.Fprintf(w, `<!doctype html>
<html lang="en" data-origins="%s">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1%s">
<title>fabledc</title>
<link rel="icon" href="assets/icon.svg">
`, html.EscapeString(strings.Join(origins, " ")), moreViewport)
}
