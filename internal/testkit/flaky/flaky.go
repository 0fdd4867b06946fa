// Package flaky is a bad network for tests: a proxy that delays, cuts and loses what passes through it.
package flaky

import (
	"bytes"
	"context"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// patience is how long a test waits for a request.
const patience = 30 * time.Second

// A Mishap is what befalls a request.
type Mishap int

// The mishaps.
const (
	Cut         Mishap = iota // the request never reaches the server
	LoseAnswer                // the server handles it, and the connection then breaks
	HoldRequest               // it reaches the server only once the fault is lifted, even if its sender has gone
	HoldAnswer                // the server handles it, and the answer comes once the fault is lifted
)

// A Network stands in front of one server.
type Network struct {
	URL string

	t     testing.TB
	front *httptest.Server
	proxy *httputil.ReverseProxy
	down  atomic.Bool

	mu     sync.Mutex
	faults []*Fault
}

// New starts a network, with no fault yet, that ends with the test.
func New(t testing.TB, server string) *Network {
	t.Helper()
	target, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	transport := new(http.Transport)
	n := &Network{t: t, proxy: httputil.NewSingleHostReverseProxy(target)}
	n.proxy.Transport = transport
	n.proxy.ErrorLog = log.New(io.Discard, "", 0)
	n.front = httptest.NewServer(http.HandlerFunc(n.carry))
	n.URL = n.front.URL
	t.Cleanup(func() {
		n.Down()
		n.front.Close()
		transport.CloseIdleConnections()
	})
	return n
}

// Down breaks every connection, and cuts all requests until Up.
func (n *Network) Down() {
	n.down.Store(true)
	n.front.CloseClientConnections()
}

// Up ends what Down began.
func (n *Network) Up() { n.down.Store(false) }

// A Fault brings a mishap on some requests, until it is lifted.
type Fault struct {
	network      *Network
	mishap       Mishap
	method, path string

	met, lifted chan struct{}
	meet        func()
	carrying    sync.WaitGroup
}

// Next sets a fault for the requests that have a method, and a path that holds a text. The latest fault comes first.
func (n *Network) Next(mishap Mishap, method, path string) *Fault {
	f := &Fault{network: n, mishap: mishap, method: method, path: path}
	f.met, f.lifted = make(chan struct{}), make(chan struct{})
	f.meet = sync.OnceFunc(func() { close(f.met) })
	n.mu.Lock()
	defer n.mu.Unlock()
	n.faults = append(n.faults, f)
	n.t.Cleanup(f.Lift)
	return f
}

// Met waits until a request has met the fault. If it is the answer that suffers, the server has given it by then.
func (f *Fault) Met() {
	f.network.t.Helper()
	select {
	case <-f.met:
	case <-time.After(patience):
		f.network.t.Fatalf("no request %s %s came", f.method, f.path)
	}
}

// Lift ends the fault, and waits until the server has answered all that was held.
func (f *Fault) Lift() {
	f.network.mu.Lock()
	if !f.isLifted() {
		close(f.lifted)
	}
	f.network.mu.Unlock()
	f.carrying.Wait()
}

func (f *Fault) isLifted() bool {
	select {
	case <-f.lifted:
		return true
	default:
		return false
	}
}

// faultFor gives the request to the fault that it meets, if any, which must be told when it has been carried.
func (n *Network) faultFor(r *http.Request) *Fault {
	n.mu.Lock()
	defer n.mu.Unlock()
	for i := len(n.faults) - 1; i >= 0; i-- {
		f := n.faults[i]
		if !f.isLifted() && f.method == r.Method && strings.Contains(r.URL.Path, f.path) {
			f.carrying.Add(1)
			return f
		}
	}
	return nil
}

func (n *Network) carry(w http.ResponseWriter, r *http.Request) {
	if n.down.Load() {
		panic(http.ErrAbortHandler)
	}
	f := n.faultFor(r)
	if f == nil {
		n.proxy.ServeHTTP(w, r)
		return
	}
	defer f.carrying.Done()
	body, err := io.ReadAll(r.Body)
	if err != nil || f.mishap == Cut {
		f.meet()
		panic(http.ErrAbortHandler)
	}
	if f.mishap == HoldRequest {
		f.meet()
		<-f.lifted
	}
	answer := n.deliver(r, body)
	f.meet()
	if f.mishap == LoseAnswer {
		panic(http.ErrAbortHandler)
	}
	<-f.lifted
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = answer.Body.WriteTo(w) // the sender may have gone
}

// deliver hands a request to the server, whether or not its sender still waits.
func (n *Network) deliver(r *http.Request, body []byte) *httptest.ResponseRecorder {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), patience)
	defer cancel()
	copied := r.Clone(ctx)
	copied.Body = io.NopCloser(bytes.NewReader(body))
	answer := httptest.NewRecorder()
	n.proxy.ServeHTTP(answer, copied)
	return answer
}
