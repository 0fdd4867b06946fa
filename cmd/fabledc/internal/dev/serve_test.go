package dev

import (
	"context"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fabled.example/fabledc/cmd/fabledc/internal/worker"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/testkit/compilertest"
)

const childVariable = "DEV_TEST_PROJECT"

// TestMain doubles as the child process, which a word in a rule makes crash or hang.
func TestMain(m *testing.M) {
	dir := os.Getenv(childVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	builder := Builder{Dir: dir, Compile: func() (*compiler.Result, error) { return compiler.Compile(dir) }}
	worker.Serve(os.Stdin, os.Stdout, func(changed []string, say func(message)) error {
		rule, _ := os.ReadFile(filepath.Join(dir, "rules/earn.ts"))
		if strings.Contains(string(rule), "crash") {
			os.Exit(3)
		} else if strings.Contains(string(rule), "hang") {
			say(message{Failure: "hanging"})
			time.Sleep(time.Hour)
		}
		return builder.Build(changed, say)
	})
}

func (a *author) await(reached func(status) bool) {
	a.t.Helper()
	for deadline := time.Now().Add(time.Minute); !reached(a.status()); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			a.t.Fatalf("the status stays %+v", a.status())
		}
	}
}

func TestThePlayOutlivesACrashedAndAHungBuild(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	a := &author{project: project{t, compilertest.Write(t, inn)}, url: "http://" + listener.Addr().String(), header: http.Header{}}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		ended <- Serve(ctx, a.dir, listener, Options{Tell: func(string, diag.List) {}, Child: func() *exec.Cmd {
			child := exec.Command(os.Args[0])
			child.Env = append(os.Environ(), childVariable+"="+a.dir)
			return child
		}})
	}()
	defer func() {
		stop()
		must(t, <-ended)
	}()
	guest := a.create()
	a.act(200, guest, "earn", `"amount": 5`)
	a.await(func(s status) bool { return s.Tests != nil && s.Tests.Passed == 1 })

	a.replace("rules/earn.ts", "amount);", "amount); // crash")
	a.await(func(s status) bool { return strings.Contains(s.Crash, "exit status 3") })
	equal(t, a.field(guest, "gold"), 5)
	a.replace("rules/earn.ts", "crash", "hang")
	a.await(func(s status) bool { return strings.Contains(s.Crash, "hanging") })
	a.replace("rules/earn.ts", "amount); // hang", "amount * 2);")
	a.await(func(s status) bool { return !s.Broken && s.Tests != nil && s.Tests.Failed == 1 })
	equal(t, a.field(guest, "gold"), 10)
	contains(t, a.status().Tests.List.Entries[0].Excerpt, `"expect": { "gold": 2 }`)

	// A scenario that the checks refuse fails, and play goes on with the new rules.
	a.replace("scenarios/earn.json", `"gold": 2`, `"coins": 2`)
	a.replace("rules/earn.ts", "* 2", "* 3")
	a.await(func(s status) bool {
		return s.Tests != nil && s.Tests.Failed == 1 && s.Tests.List.Entries[0].Code == "unknown-field" && a.field(guest, "gold") == 15
	})
	equal(t, a.status().Broken, false)
}
