package browser

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// elementKey is what WebDriver files an element's id under.
	elementKey   = "element-6066-11e4-a52e-4f735466cecf"
	pollInterval = 50 * time.Millisecond
	// exitPatience is how long a program has to end before it is killed.
	exitPatience = 10 * time.Second
)

// A Remote is a window of WebKit or Firefox, driven by WebDriver's commands. It does the few things that a smoke
// test needs, and takes the queries that a Page takes.
type Remote struct {
	t    *testing.T
	send func(c command, parameters object) (jsontext.Value, error)
}

type object = map[string]any

// A command is one of WebDriver's, by its name in Firefox's own protocol and its path in the standard one.
type command struct{ name, path string }

var (
	navigate      = command{"Navigate", "/url"}
	executeScript = command{"ExecuteScript", "/execute/sync"}
	elementClick  = command{"ElementClick", "/element/{id}/click"}
	sendKeys      = command{"ElementSendKeys", "/element/{id}/value"}
	switchToFrame = command{"SwitchToFrame", "/frame"}
)

func (r *Remote) do(c command, parameters object) jsontext.Value {
	r.t.Helper()
	value, err := r.send(c, parameters)
	if err != nil {
		r.t.Fatalf("%s: %v", c.name, err)
	}
	return value
}

func script(expression string) object {
	return object{"script": "return " + expression, "args": []any{}}
}

// Go loads an address.
func (r *Remote) Go(address string) {
	r.t.Helper()
	r.do(navigate, object{"url": address})
}

// Until waits for a JavaScript expression to be true, and returns its value. It outlasts a navigation.
func (r *Remote) Until(expression string) jsontext.Value {
	r.t.Helper()
	return r.until(expression, expression)
}

func (r *Remote) until(expression, what string) jsontext.Value {
	r.t.Helper()
	var value jsontext.Value
	err := retry(patience, func() (err error) {
		value, err = r.send(executeScript, script("("+expression+") || null"))
		if err == nil && value.Kind() == 'n' {
			return errors.New("not yet")
		}
		return err
	})
	if err != nil {
		page := r.do(executeScript, script("[location.href, document.body.innerText]"))
		r.t.Fatalf("gave up waiting for %s (%v). The page reads:\n%.3000s", what, err, page)
	}
	return value
}

// element waits for an expression to give an element, and returns WebDriver's id for it.
func (r *Remote) element(expression, what string) string {
	r.t.Helper()
	var reference map[string]string
	check(r.t, json.Unmarshal(r.until(expression, what), &reference))
	return reference[elementKey]
}

// See waits for something to be visible.
func (r *Remote) See(query string) {
	r.t.Helper()
	r.until(finder(query)+".length", query)
}

// Click clicks with the mouse.
func (r *Remote) Click(query string) {
	r.t.Helper()
	r.do(elementClick, object{"id": r.element(finder(query)+"[0]", query)})
}

// Fill types over the text of the control with that label.
func (r *Remote) Fill(label, text string) {
	r.t.Helper()
	emptied := finder(`input, textarea "`+label+`"`) + `.map((box) => Object.assign(box, {value: ""}))[0]`
	r.do(sendKeys, object{"id": r.element(emptied, label), "text": text})
}

// Enter moves into the frame that an expression gives, until the next Go.
func (r *Remote) Enter(expression string) {
	r.t.Helper()
	r.do(switchToFrame, object{"id": object{elementKey: r.element(expression, expression)}})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// retry calls attempt until it succeeds or the limit has passed, and returns its last error.
func retry(limit time.Duration, attempt func() error) error {
	deadline := time.Now().Add(limit)
	for {
		err := attempt()
		if err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pollInterval)
	}
}

// refusingProxy returns the host and port of a proxy that passes nothing on. With it a browser reaches loopback alone.
func refusingProxy(t *testing.T) string {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Logf("the browser was kept from %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	return proxy.Listener.Addr().String()
}

// start runs a program until the test ends. It has a home of its own, and of the environment only the PATH.
func start(t *testing.T, environment []string, files []*os.File, name string, arguments ...string) {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	program := exec.CommandContext(ctx, name, arguments...)
	program.Env = append(environment,
		"PATH="+os.Getenv("PATH"), "HOME="+t.TempDir(), "LANG=C.UTF-8", "DBUS_SESSION_BUS_ADDRESS=disabled:")
	program.ExtraFiles = files
	program.Cancel = func() error { return program.Process.Signal(syscall.SIGTERM) }
	program.WaitDelay = exitPatience
	t.Cleanup(func() {
		stop()
		_ = program.Wait() // it was told to end, so its status says nothing
	})
	check(t, program.Start())
}
