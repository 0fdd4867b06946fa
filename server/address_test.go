package server_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fabled.example/fabledc/server"
)

// from makes a request that comes from an address. Headers are pairs of name and value.
func from(handler http.Handler, address, method, path, body string, headers ...string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(method, path, strings.NewReader(body))
	r.RemoteAddr = net.JoinHostPort(address, "4000")
	for ; len(headers) > 0; headers = headers[2:] {
		r.Header.Add(headers[0], headers[1])
	}
	handler.ServeHTTP(w, r)
	return w
}

func TestAnAddressMayMakeSoManyRequestsWithNoValidToken(t *testing.T) {
	inBubble(t, func(b *bubble) {
		link := "/shared/sheet" + b.link()
		status := func(address, token, path string) int {
			return from(b.handler, address, "GET", path, "", "Authorization", "Bearer "+token).Code
		}
		for range 5000 - 1 {
			same(b.t, status("198.51.100.1", "", "/nowhere"), 404)
		}
		for range 3 {
			same(b.t, []int{status("198.51.100.1", b.gm, b.hero), status("198.51.100.1", "", link)}, []int{200, 200})
		}
		same(b.t, status("198.51.100.1", "guess", b.hero), 401)
		same(b.t, status("198.51.100.1", b.gm, b.hero), 429)
		same(b.t, status("198.51.100.2", "guess", b.hero), 401)
		pass(time.Second)
		for range 100 {
			same(b.t, status("198.51.100.1", "guess", b.hero), 401)
		}
		same(b.t, status("198.51.100.1", "guess", b.hero), 429)
	})
}

func TestForwardedHeadersAreTrustedOnlyFromAProxy(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		options := server.Options{
			Proxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/24")},
			Limits:  server.Limits{AddressRate: 1e-9, AddressBurst: 1},
		}
		for _, c := range []struct {
			first, second [2]string // a peer, and what it forwards for
			oneClient     bool
		}{
			{[2]string{"198.51.100.1", "203.0.113.1"}, [2]string{"198.51.100.1", "203.0.113.2"}, true},
			{[2]string{"198.51.100.1", "127.0.0.1"}, [2]string{"::ffff:198.51.100.1", "10.0.0.1"}, true},
			{[2]string{"127.0.0.1", "203.0.113.1"}, [2]string{"10.0.0.1", "203.0.113.1"}, true},
			{[2]string{"10.0.0.1", "203.0.113.1"}, [2]string{"10.0.0.1", "203.0.113.2"}, false},
			{[2]string{"10.0.0.1", "192.0.2.1, 203.0.113.1"}, [2]string{"::1", "192.0.2.2, 203.0.113.1, 10.0.0.2"}, true},
			{[2]string{"2001:db8::1", ""}, [2]string{"2001:db8::2", ""}, true},
			{[2]string{"2001:db8::1", ""}, [2]string{"2001:db8:0:1::1", ""}, false},
			{[2]string{"127.0.0.1", ""}, [2]string{"127.0.0.1", ""}, false},
		} {
			handler := server.New(tb.service, options)
			status := func(request [2]string) int {
				if request[1] == "" {
					return from(handler, request[0], "GET", "/healthz", "").Code
				}
				return from(handler, request[0], "GET", "/healthz", "", "X-Forwarded-For", request[1]).Code
			}
			if status(c.first) != 200 || (status(c.second) == 429) != c.oneClient {
				t.Errorf("%v and %v are not counted as they should be", c.first, c.second)
			}
		}
		for peer, secure := range map[string]bool{"127.0.0.1": true, "10.0.0.1": true, "10.0.1.1": false} {
			w := from(server.New(tb.service, options), peer, "POST", "/api/session", `{"token":"`+tb.bo.token+`"}`,
				"X-Forwarded-Proto", "https")
			same(t, w.Result().Cookies()[0].Secure, secure)
		}
		user{t: t, base: tb.url}.post("/api/session", strings.Repeat(" ", 4<<10+1)).fails(413)
	})
}

// A remoteConn seems to come from an address.
type remoteConn struct {
	net.Conn
	address string
}

func (c remoteConn) RemoteAddr() net.Addr {
	return &net.TCPAddr{IP: net.ParseIP(c.address), Port: 4000}
}

func TestAnAddressMayHoldSoManyConnections(t *testing.T) {
	inBubble(t, func(b *bubble) {
		connect := func(address string) (wire, string) {
			near, far := net.Pipe()
			b.pipes.conns <- remoteConn{far, address}
			b.t.Cleanup(func() { _ = near.Close() })
			w := wire{near}.say(b.head("GET", "/healthz") + "\r\n")
			return w, w.hear()
		}
		var last wire
		var heard string
		for range 256 {
			last, heard = connect("198.51.100.1")
			same(b.t, heard, "HTTP/1.1 200")
		}
		for address, wanted := range map[string]string{"198.51.100.1": "closed", "198.51.100.2": "HTTP/1.1 200"} {
			_, heard = connect(address)
			same(b.t, heard, wanted)
		}
		must(b.t, last.Close())
		synctest.Wait()
		_, heard = connect("198.51.100.1")
		same(b.t, heard, "HTTP/1.1 200")
	})
}
