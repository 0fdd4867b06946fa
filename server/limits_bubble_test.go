package server_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/server"
)

// A bubble is a server with the default limits, on a clock that moves only while everything waits.
// It has no socket: a request goes straight to the handler, or down a pipe that buffers nothing.
type bubble struct {
	t       *testing.T
	handler *server.Server
	pipes   *pipes
	ahead   atomic.Int64 // of the service's clock
	stop    func()

	campaign, hero string // paths
	gm             string // a token
}

func inBubble(t *testing.T, test func(b *bubble)) {
	book := crypt(t, dressed()...)
	synctest.Test(t, func(t *testing.T) {
		b := &bubble{t: t, pipes: &pipes{make(chan net.Conn)}}
		service, err := campaign.Open(t.Context(), campaign.Options{
			Store: campaign.Memory, Bundle: book, OperatorToken: operatorToken,
			Now: func() time.Time { return time.Now().Add(time.Duration(b.ahead.Load())) },
		})
		must(t, err)
		b.handler = server.New(service, server.Options{Log: testLog(t)})
		ctx, cancel := context.WithCancel(context.Background())
		var serving sync.WaitGroup
		serving.Go(func() { same(t, b.handler.Serve(ctx, b.pipes), nil) })
		b.stop = cancel
		t.Cleanup(func() {
			cancel()
			serving.Wait()
			time.Sleep(time.Second) // net/http lingers over a connection whose request it has not read
			must(t, service.Close())
		})
		b.newCampaign()
		test(b)
	})
}

func (b *bubble) newCampaign() {
	b.campaign = "/api/campaigns/" + b.do(operatorToken, "POST", "/api/campaigns", `{"name":"The Crypt"}`).ok().text("id")
	b.gm = b.invite()
	b.hero = b.campaign + "/elements/" + b.do(b.gm, "POST", b.campaign+"/elements", `{"preset":"ash"}`).ok().text("id")
}

func (b *bubble) invite() (token string) {
	return b.do(operatorToken, "POST", b.campaign+"/members", `{"name":"Gwen","role":"gm"}`).ok().text("token")
}

// link returns the query of a new share link.
func (b *bubble) link() string {
	return "?link=" + b.do(b.gm, "POST", b.hero+"/links", "").ok().text("token")
}

// do takes headers as pairs of name and value.
func (b *bubble) do(token, method, path, body string, headers ...string) answer {
	w := b.serve(b.t.Context(), token, method, path, body, headers...)
	return answer{b.t, method + " " + path, w.Code, w.Header(), w.Body.String()}
}

func (b *bubble) serve(ctx context.Context, token, method, path, body string, headers ...string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, method, path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+token)
	for ; len(headers) > 0; headers = headers[2:] {
		r.Header.Set(headers[0], headers[1])
	}
	b.handler.ServeHTTP(w, r)
	return w
}

// hold opens n streams, which must all stay open until end is called or the test is over.
func (b *bubble) hold(n int, token, path string) (end func()) {
	b.t.Helper()
	ctx, cancel := context.WithCancel(b.t.Context())
	var ended atomic.Int64
	for range n {
		go func() {
			b.serve(ctx, token, "GET", path, "")
			ended.Add(1)
		}()
		synctest.Wait()
	}
	same(b.t, ended.Load(), 0)
	end = func() {
		cancel()
		synctest.Wait()
	}
	b.t.Cleanup(end)
	return end
}

// refuses wants a stream to be turned down. One that is let in is ended after a while.
func (b *bubble) refuses(token, path, says string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), time.Second)
	defer cancel()
	w := b.serve(ctx, token, "GET", path, "")
	answer{b.t, path, w.Code, w.Header(), w.Body.String()}.fails(http.StatusTooManyRequests, "too-many-streams", says)
}

// pipes is a net.Listener.
type pipes struct{ conns chan net.Conn }

func (p *pipes) Addr() net.Addr { return &net.UnixAddr{Name: "pipe"} }

func (p *pipes) Close() error {
	close(p.conns)
	return nil
}

func (p *pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

// A wire is the client's end of a pipe.
type wire struct{ net.Conn }

func (b *bubble) dial() wire {
	near, far := net.Pipe()
	b.pipes.conns <- far
	b.t.Cleanup(func() { _ = near.Close() })
	return wire{near}
}

// head is a request of the GM's up to its last header.
func (b *bubble) head(method, path string) string {
	return fmt.Sprintf("%s %s HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer %s\r\n", method, path, b.gm)
}

// say returns once the server has done all that it will with a text.
func (w wire) say(text string) wire {
	go func() { _, _ = io.WriteString(w, text) }() // the server may have hung up, which hear shows
	synctest.Wait()
	return w
}

// hear returns the start of what the server is waiting to send, or "closed".
func (w wire) hear() string {
	start := make([]byte, len("HTTP/1.1 200"))
	if _, err := io.ReadFull(w, start); err != nil {
		return "closed"
	}
	return string(start)
}

// pass lets time go by, and the server act on it.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}
