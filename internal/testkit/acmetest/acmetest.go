// Package acmetest runs Pebble, an ACME authority for tests, on loopback and with a name server of its own.
package acmetest

import (
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

// Name is the only one that the authority can resolve. It leads to 127.0.0.1.
const Name = "table.fabled.test"

// An Authority lasts as long as its test.
type Authority struct {
	*httptest.Server
	Directory string
	Roots     *x509.CertPool // which trusts what it issues
}

// Start runs an authority that looks for the answers to its challenges on two
// ports, and whose certificates last some seconds. The test must not be parallel.
func Start(t *testing.T, httpPort, tlsPort int, seconds uint64) *Authority {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	quiet, records := log.New(io.Discard, "", 0), db.NewMemoryStore()
	issuer := ca.New(quiet, records, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: seconds}})
	validator := va.New(quiet, httpPort, tlsPort, false, startNameServer(t), records)
	front := wfe.New(quiet, records, validator, issuer, []string{"authority.test"}, false, false, 0, 0)
	a := &Authority{Server: httptest.NewTLSServer(front.Handler()), Roots: x509.NewCertPool()}
	t.Cleanup(a.Close)
	a.Directory = a.URL + wfe.DirectoryPath
	a.Roots.AddCert(issuer.GetRootCert(0).Cert)
	return a
}

func startNameServer(t *testing.T) (address string) {
	listener := Listen(t)
	server := &dns.Server{Listener: listener, Handler: dns.HandlerFunc(func(w dns.ResponseWriter, asked *dns.Msg) {
		answer := new(dns.Msg).SetReply(asked)
		if q := asked.Question[0]; q.Qtype == dns.TypeA && strings.EqualFold(q.Name, Name+".") {
			header := dns.RR_Header{Name: q.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}
			answer.Answer = []dns.RR{&dns.A{Hdr: header, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(answer) // or the challenge fails, which the test shows
	})}
	go func() { _ = server.ActivateAndServe() }() // until the listener closes
	return listener.Addr().String()
}

// Listen takes a free port of loopback, until the test ends or the listener is closed.
func Listen(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

// Port is a listener's.
func Port(listener net.Listener) int { return listener.Addr().(*net.TCPAddr).Port }
