package lsp

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/testkit/compilertest"
)

const role = "FABLEDC_TEST_ROLE"

// TestMain lets the test's own program be a server and its workers.
func TestMain(m *testing.M) {
	switch os.Getenv(role) {
	case "worker":
		Work(mishaps{os.Stdin}, os.Stdout)
	case "server":
		_ = Serve(os.Stdin, os.Stdout, testOptions())
	default:
		m.Run()
	}
}

// mishaps makes a worker hang or crash on a job that says so.
type mishaps struct{ io.Reader }

func (m mishaps) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if bytes.Contains(p[:n], []byte("// hang")) {
		time.Sleep(time.Hour)
	} else if bytes.Contains(p[:n], []byte("// crash")) {
		os.Exit(3)
	}
	return n, err
}

func testOptions(with ...string) Options {
	return Options{With: with, Worker: func() *exec.Cmd {
		worker := exec.Command(os.Args[0])
		worker.Env, worker.Stderr = append(os.Environ(), role+"=worker"), os.Stderr
		return worker
	}}
}

const inn = `-- manifest/project.json --
{ "id": "inn", "name": "Inn", "version": "1.0.0", "entry": "guest" }
-- schemas/guest.json --
{ "id": "guest", "name": "Guest", "elementType": "character", "constructor": "rules/guest.ts",
  "actions": [{ "id": "drink", "name": "Drink", "source": "rules/drink.ts", "log": "🍺 {name} has {coins} left." }] }
-- rules/guest.ts --
export function construct(): { name: string; coins: number } { return { name: "Ash", coins: 5 }; }
-- rules/drink.ts --
export function drink(self: ElementRef): void {
  /* 🍺 */ ledger.add(self, "coins", -table.get("drinks", "Ale").price);
}
-- tables/drinks.json --
{ "id": "drinks", "key": "name", "source": "tables/drinks.csv",
  "columns": { "name": "string", "price": "number", "kick": "dice", "served": { "oneOf": ["warm", "chilled"] } } }
-- tables/drinks.csv --
name,price,kick,served
Ale,2,2d6,warm
-- scenarios/round.json --
{ "steps": [
  { "action": "drink", "expect": { "coins": 3 } }
] }
`

// A client is an editor that has a server to itself.
type client struct {
	*testing.T
	dir      string
	toServer io.WriteCloser
	heard    chan incoming
	shown    map[string][]diagnostic // by URI
	lastID   int
}

type incoming struct {
	ID     int            `json:"id"`
	Result jsontext.Value `json:"result"`
	Error  *failure       `json:"error"`
	Params struct {
		URI         string       `json:"uri"`
		Diagnostics []diagnostic `json:"diagnostics"`
	} `json:"params"`
}

func connect(t *testing.T, archive string, with ...string) *client {
	t.Parallel()
	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	c := &client{
		T: t, dir: compilertest.Write(t, archive), toServer: toServer,
		heard: make(chan incoming, 1000), shown: map[string][]diagnostic{},
	}
	for i := range with {
		with[i] = filepath.Join(c.dir, with[i])
	}
	ended := make(chan error)
	go func() { ended <- Serve(serverIn, serverOut, testOptions(with...)) }()
	go func() {
		for in := (&connection{in: bufio.NewReader(fromServer)}); ; {
			body, err := in.body()
			var m incoming
			if err != nil || json.Unmarshal(body, &m) != nil {
				return
			}
			c.heard <- m
		}
	}()
	t.Cleanup(func() {
		toServer.Close()
		if err := <-ended; err != nil {
			t.Error(err)
		}
		serverOut.Close()
	})
	c.ask("initialize", object{}, new(any))
	return c
}

func (c *client) uri(name string) string { return uriOf(filepath.Join(c.dir, name)) }

func (c *client) saved(name string) string {
	text, _ := os.ReadFile(filepath.Join(c.dir, name))
	return string(text)
}

func (c *client) notify(method string, params object) {
	(&connection{out: c.toServer}).notify(method, params)
}

func (c *client) open(name, text string) {
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "text": text}})
}

func (c *client) change(name, text string) {
	c.notify("textDocument/didChange", object{"textDocument": object{"uri": c.uri(name)}, "contentChanges": []object{{"text": text}}})
}

// edit opens a file with a change that is not saved.
func (c *client) edit(name, old, typed string) string {
	text := strings.Replace(c.saved(name), old, typed, 1)
	c.open(name, text)
	return text
}

func (c *client) next() incoming {
	c.Helper()
	select {
	case m := <-c.heard:
		if m.Params.URI != "" {
			c.shown[m.Params.URI] = m.Params.Diagnostics
		}
		return m
	case <-time.After(time.Minute):
		c.Fatalf("the server is silent, and has shown %+v", c.shown)
		return incoming{}
	}
}

func (c *client) call(method string, params object, result any) *failure {
	c.Helper()
	c.lastID++
	(&connection{out: c.toServer}).send(object{"id": c.lastID, "method": method, "params": params})
	m := c.next()
	for m.ID != c.lastID {
		m = c.next()
	}
	if m.Error == nil && json.Unmarshal(m.Result, result) != nil {
		c.Fatalf("%s gave %s", method, m.Result)
	}
	return m.Error
}

// ask is call for a request that has to succeed.
func (c *client) ask(method string, params object, result any) {
	c.Helper()
	if refusal := c.call(method, params, result); refusal != nil {
		c.Fatalf("%s: %v", method, refusal)
	}
}

func (c *client) at(name string, line, character int) object {
	return object{"textDocument": object{"uri": c.uri(name)}, "position": position{line, character}}
}

// await waits until a file shows a diagnostic with these words or, for "", none.
func (c *client) await(name, words string) diagnostic {
	c.Helper()
	for ; ; c.next() {
		shown, heard := c.shown[c.uri(name)]
		for _, d := range shown {
			if words != "" && strings.Contains(fmt.Sprint(d.Code, " ", d.Message), words) {
				return d
			}
		}
		if words == "" && heard && len(shown) == 0 {
			return diagnostic{}
		}
	}
}
