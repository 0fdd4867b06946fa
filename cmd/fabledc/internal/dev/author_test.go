package dev

import (
	"bufio"
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/testkit/compilertest"
)

//go:embed testdata/inn.txtar
var inn string

type object = map[string]any

// A project is a copy of a game, for a test to edit.
type project struct {
	t   *testing.T
	dir string
}

func (p project) read(name string) string {
	p.t.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, name))
	must(p.t, err)
	return string(text)
}

func (p project) replace(name, old, with string) {
	p.t.Helper()
	text := p.read(name)
	contains(p.t, text, old)
	must(p.t, os.WriteFile(filepath.Join(p.dir, name), []byte(strings.Replace(text, old, with, 1)), 0o644))
}

// An author plays on a table over HTTP, and hands it each build.
type author struct {
	project
	table  *table
	url    string
	header http.Header
	told   []string
}

func newAuthor(t *testing.T, overlays ...string) *author {
	t.Helper()
	return authorOf(t, compilertest.Write(t, append([]string{inn}, overlays...)...))
}

func authorOf(t *testing.T, dir string) *author {
	t.Helper()
	t.Parallel()
	a := &author{project: project{t, dir}, header: http.Header{}}
	var err error
	a.table, err = openTable(t.Context(), a.dir, func(text string, _ diag.List) { a.told = append(a.told, text) })
	must(t, err)
	host := httptest.NewServer(a.table)
	t.Cleanup(host.Close)
	t.Cleanup(a.table.close)
	a.url = host.URL
	a.build()
	return a
}

func (a *author) build() {
	a.t.Helper()
	result, err := compiler.Compile(a.dir)
	must(a.t, err)
	must(a.t, a.table.load(a.t.Context(), result.Bundle, result.Diagnostics))
}

func (a *author) edit(name, old, with string) {
	a.t.Helper()
	a.replace(name, old, with)
	a.build()
}

func (a *author) send(method, path, body string) *http.Response {
	a.t.Helper()
	r, err := http.NewRequestWithContext(a.t.Context(), method, a.url+path, strings.NewReader(body))
	must(a.t, err)
	r.Header, r.Host = a.header.Clone(), a.header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	must(a.t, err)
	return response
}

func (a *author) ask(status int, method, path, body string) (answer object) {
	a.t.Helper()
	response := a.send(method, path, body)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(a.t, err)
	if response.StatusCode != status {
		a.t.Fatalf("%s %s: want %d, got %d %s", method, path, status, response.StatusCode, text)
	}
	must(a.t, json.Unmarshal(text, &answer))
	return answer
}

func (a *author) create() string {
	a.t.Helper()
	return a.createWith(`{"preset": "ash"}`)
}

func (a *author) act(status int, element, action, inputs string) {
	a.t.Helper()
	a.ask(status, "POST", elementsPath+"/"+element+"/actions/"+action, `{"inputs": {`+inputs+`}}`)
}

func (a *author) sing(element string) {
	a.t.Helper()
	path := elementsPath + "/" + element + "/actions/sing"
	a.ask(200, "POST", path+"/rolls", `{"input": "roll"}`)
	roll := a.ask(200, "POST", path+"/rolls", `{"input": "roll"}`)["id"].(string)
	a.ask(200, "POST", path, `{"rolls": {"roll": "`+roll+`"}}`)
}

func (a *author) undo(element string) {
	a.t.Helper()
	a.ask(200, "POST", elementsPath+"/"+element+"/undo", "")
}

func (a *author) sheet(element string) object {
	a.t.Helper()
	return a.ask(200, "GET", elementsPath+"/"+element, "")
}

func (a *author) field(element, name string) float64 {
	a.t.Helper()
	return a.sheet(element)["fields"].(object)[name].(float64)
}

func (a *author) viewAs(seat seat) {
	a.header.Set("Cookie", seatCookie(strings.TrimPrefix(a.url, "http://"))+"="+string(seat))
}

func (a *author) status() (s status) {
	a.t.Helper()
	response := a.send("GET", "/dev/status", "")
	defer response.Body.Close()
	return a.nextStatus(bufio.NewReader(response.Body))
}

// nextStatus reads a stream up to its next event named dev.
func (a *author) nextStatus(stream *bufio.Reader) (s status) {
	a.t.Helper()
	for previous := ""; ; {
		line, err := stream.ReadString('\n')
		must(a.t, err)
		if previous == "event: dev\n" {
			must(a.t, json.Unmarshal([]byte(strings.TrimPrefix(line, "data:")), &s))
			return s
		}
		previous = line
	}
}

// skip drops the step that fails, agreeing to the loss of so many in all.
func (a *author) skip(status, steps int) {
	a.t.Helper()
	a.ask(status, "POST", "/dev/skip", fmt.Sprintf(`{"stage": %d, "steps": %d}`, a.status().Stage, steps))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("- want, + got:\n%s", diff)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("no %q in:\n%s", part, text)
		}
	}
}
