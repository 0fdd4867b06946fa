package server_test

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/archive"
	"fabled.example/fabledc/internal/heap"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/internal/testkit/pgtest"
	"fabled.example/fabledc/server"
)

const operatorToken = "the operator's token"

func TestMain(m *testing.M) {
	defer pgtest.Shutdown()
	go capMemory()
	m.Run()
}

// capMemory ends the tests past the 2 GiB that the binary's have. A ulimit would also bind the browser and the database.
func capMemory() {
	for range time.Tick(20 * time.Millisecond) {
		if heap.Used() > 2<<30 {
			panic("the tests took more than 2 GiB")
		}
	}
}

var noLimits = server.Limits{Rate: 1e9}

var bundles sync.Map

// crypt compiles testdata/crypt, after edits that each give a file, a text in it and its replacement.
func crypt(t testing.TB, edits ...string) []byte {
	t.Helper()
	return edited(t, "testdata/crypt", edits...)
}

// edited is crypt for any rulebook.
func edited(t testing.TB, source string, edits ...string) []byte {
	t.Helper()
	key := source + strings.Join(edits, "\x00")
	if made, ok := bundles.Load(key); ok {
		return made.([]byte)
	}
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(source)))
	for ; len(edits) > 0; edits = edits[3:] {
		path := filepath.Join(dir, edits[0])
		text, _ := os.ReadFile(path) // a missing file is a new one
		if !bytes.Contains(text, []byte(edits[1])) {
			t.Fatalf("%s lacks %q", edits[0], edits[1])
		}
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, bytes.ReplaceAll(text, []byte(edits[1]), []byte(edits[2])), 0o644))
	}
	result := compilertest.Build(t, dir)
	bundles.Store(key, result.Bundle)
	return result.Bundle
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A host is a real server on a loopback port, with a clock that tests can put forward.
type host struct {
	t       *testing.T
	url     string
	store   string
	service *campaign.Service
	ahead   atomic.Int64
	stop    func()
}

func startHost(t *testing.T, store string, book []byte, limits server.Limits) *host {
	t.Helper()
	h := &host{t: t, store: store}
	var err error
	h.service, err = campaign.Open(t.Context(), campaign.Options{
		Store: store, Bundle: book, OperatorToken: operatorToken,
		Now: func() time.Time { return time.Now().Add(time.Duration(h.ahead.Load())) },
	})
	must(t, err)
	url, stop := listen(t, h.service, limits)
	h.url, h.stop = url, sync.OnceFunc(func() {
		stop()
		must(t, h.service.Close())
	})
	t.Cleanup(h.stop)
	return h
}

// startHostOn serves a service that is open already, and returns the server's URL.
func startHostOn(t *testing.T, service *campaign.Service, limits server.Limits) string {
	url, stop := listen(t, service, limits)
	t.Cleanup(stop)
	return url
}

func listen(t *testing.T, service *campaign.Service, limits server.Limits) (url string, stop func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() {
		done <- server.New(service, server.Options{Limits: limits, Log: testLog(t)}).Serve(ctx, listener)
	}()
	return "http://" + listener.Addr().String(), func() {
		client.CloseIdleConnections()
		cancel()
		must(t, <-done)
	}
}

// A table is a campaign with a GM and two players. Ana owns the hero, whom everyone may read.
type table struct {
	*host
	id                    string
	operator, gm, ana, bo user
	hero                  string // its path below the campaign's
}

func (h *host) newTable() *table {
	h.t.Helper()
	tb := &table{host: h, operator: user{t: h.t, base: h.url, token: operatorToken}}
	tb.id = tb.operator.post("/api/campaigns", `{"name":"The Crypt"}`).ok().text("id")
	tb.operator.base += "/api/campaigns/" + tb.id
	tb.gm = tb.operator.invite("Gwen", "gm")
	tb.ana, tb.bo = tb.gm.invite("Ana", "player"), tb.gm.invite("Bo", "player")
	tb.hero = tb.ana.create(`{"preset":"ash","readers":"all"}`)
	return tb
}

// atTable runs a test on both stores, and then has the ledger that it leaves verified.
func atTable(t *testing.T, test func(t *testing.T, tb *table)) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		tb := startHost(t, store, crypt(t), noLimits).newTable()
		test(t, tb)
		tb.verify()
	})
}

func testLog(t *testing.T) *slog.Logger { return slog.New(slog.NewTextHandler(t.Output(), nil)) }

func same[T any](t testing.TB, found, wanted T) {
	t.Helper()
	if diff := cmp.Diff(wanted, found); diff != "" {
		t.Errorf("(-wanted +found)\n%s", diff)
	}
}

func (tb *table) verify() {
	tb.t.Helper()
	v, err := archive.Verify(tb.t.Context(), tb.service, tb.id)
	must(tb.t, err)
	same(tb.t, v.Differences, nil)
}
