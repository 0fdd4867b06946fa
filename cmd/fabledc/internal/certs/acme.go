package certs

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"fabled.example/fabledc/internal/campaign/store"
)

// LetsEncrypt is the address of the usual ACME directory.
const LetsEncrypt = autocert.DefaultACMEDirectory

// watchInterval is how often Watch looks at the certificate.
const watchInterval = 12 * time.Hour

// An ACME gets the certificate for one name, and renews it when a third of its time, or 30 days, is left.
type ACME struct {
	name    string
	manager *autocert.Manager
	lookUp  func(ctx context.Context, name string) ([]string, error)
}

// NewACME accepts the directory's terms. The account, the certificate and the answers
// to challenges are kept in the store, so that all its servers share them.
func NewACME(name, directory string, in *store.Store) *ACME {
	return &ACME{name: name, lookUp: net.DefaultResolver.LookupHost, manager: &autocert.Manager{
		Prompt: autocert.AcceptTOS,
		Client: &acme.Client{DirectoryURL: directory, UserAgent: "fabledc"},
		Cache:  cache{in, directory},
		HostPolicy: func(_ context.Context, host string) error {
			if asked := (&url.URL{Host: host}).Hostname(); !strings.EqualFold(strings.TrimSuffix(asked, "."), name) {
				return fmt.Errorf("this server is %s", name)
			}
			return nil
		},
	}}
}

// Config serves the certificate, and answers the authority's challenges over TLS.
func (a *ACME) Config() *tls.Config { return a.manager.TLSConfig() }

// Answering answers the authority's challenges over plain HTTP, and leaves other requests to a handler.
func (a *ACME) Answering(others http.Handler) http.Handler { return a.manager.HTTPHandler(others) }

// Obtain returns once there is a certificate, which the store may have had. The server must be answering already.
func (a *ACME) Obtain(ctx context.Context) error {
	failure := make(chan error, 1)
	go func() { // which cannot be interrupted
		_, err := a.certificate()
		failure <- err
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err := <-failure:
		if err != nil {
			return fmt.Errorf("no certificate was given for %s: %w\n%s", a.name, err, a.advice(ctx, err))
		}
		return nil
	}
}

// certificate gets the one that browsers are given.
func (a *ACME) certificate() (*tls.Certificate, error) {
	return a.manager.GetCertificate(&tls.ClientHelloInfo{
		ServerName: a.name, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
	})
}

// advice says what most likely went wrong, as the library does not pass on why a challenge failed.
func (a *ACME) advice(ctx context.Context, failure error) string {
	if _, limited := acme.RateLimit(failure); limited {
		return "The authority has been asked too often. Wait an hour before you start again."
	}
	if !strings.Contains(failure.Error(), "no viable challenge") {
		return "Check that this machine can reach " + a.manager.Client.DirectoryURL + ", and that the name is a public one."
	}
	addresses, err := a.lookUp(ctx, a.name)
	if err != nil {
		return "The name does not resolve. Give it an A or AAAA record with this machine's public address, " +
			"wait until that has spread, and start again."
	}
	return fmt.Sprintf("The name resolves to %s, where the authority did not find this server. Check that each is this "+
		"machine's public address, and that the router and the firewall let ports 443 and 80 through to it.",
		strings.Join(addresses, " and "))
}

// Watch logs an error while renewal is overdue, until the context ends. The library goes on trying in silence.
func (a *ACME) Watch(ctx context.Context, log *slog.Logger) {
	const overdue = 6 // by the part of its time that a certificate has left
	for {
		if cert, err := a.certificate(); err == nil {
			if leaf := cert.Leaf; time.Until(leaf.NotAfter) < leaf.NotAfter.Sub(leaf.NotBefore)/overdue {
				log.Error("the certificate has not been renewed; check that the name leads here, on ports 443 and 80",
					"name", a.name, "expires", leaf.NotAfter)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(watchInterval):
		}
	}
}

// A cache is an autocert.Cache among the store's settings. Each directory has its own, so
// that a certificate from a staging one is not served once the real one is named.
type cache struct {
	store     *store.Store
	directory string
}

// setting quotes the key, which may come from a stranger's request.
func (c cache) setting(key string) store.Setting {
	return store.Setting(fmt.Sprintf("acme %s %+q", c.directory, key))
}

func (c cache) Get(ctx context.Context, key string) ([]byte, error) {
	text, err := c.setting(key).Get(ctx, c.store)
	if err == nil && text == "" {
		return nil, autocert.ErrCacheMiss
	}
	return []byte(text), err
}

func (c cache) Put(_ context.Context, key string, data []byte) error {
	return c.store.Commit("", c.setting(key).Set(string(data)))
}

func (c cache) Delete(_ context.Context, key string) error {
	return c.store.Commit("", c.setting(key).Remove())
}
