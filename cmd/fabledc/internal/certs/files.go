// Package certs gives a server its TLS certificate, from files or by ACME, and keeps it fresh.
package certs

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"
)

// recheck is how long a certificate is used before its files are read again.
const recheck = time.Second

// Files is a certificate that something else renews.
type Files struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	current *tls.Certificate
	read    []byte // what the files last held
	checked time.Time
}

// FromFiles reads a PEM certificate, with any chain after it, and its key.
func FromFiles(certFile, keyFile string, log *slog.Logger) (*Files, error) {
	f := &Files{certFile: certFile, keyFile: keyFile, log: log}
	return f, f.load()
}

// load keeps the present certificate unless the files hold a sound new one.
func (f *Files) load() error {
	f.checked = time.Now()
	cert, err := os.ReadFile(f.certFile)
	if err != nil {
		return fmt.Errorf("the certificate cannot be read: %w\nGive --tls-cert a file that this user may read.", err)
	}
	key, err := os.ReadFile(f.keyFile)
	if err != nil {
		return fmt.Errorf("the key cannot be read: %w\nGive --tls-key a file that this user may read.", err)
	}
	both := append(bytes.Clone(cert), key...)
	if f.current != nil && bytes.Equal(both, f.read) {
		return nil
	}
	f.read = both
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return fmt.Errorf("%s and %s are not a certificate and its key (%w).\n"+
			"Give --tls-cert the chain and --tls-key the private key that was made for it, both as PEM and with no passphrase.",
			f.certFile, f.keyFile, err)
	}
	if end := pair.Leaf.NotAfter; time.Now().After(end) {
		return fmt.Errorf("the certificate in %s expired on %s.\nRenew it, or use --domain alone to get one.",
			f.certFile, end.Format(time.DateOnly))
	}
	f.current = &pair
	return nil
}

// Config serves the certificate as the files have it at each handshake, over HTTP/2 or HTTP/1.1.
func (f *Files) Config() *tls.Config {
	return &tls.Config{NextProtos: []string{"h2", "http/1.1"}, GetCertificate: f.certificate}
}

func (f *Files) certificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(f.checked) >= recheck {
		if err := f.load(); err != nil { // as between the writing of the two files
			f.log.Warn("the earlier certificate stays in use", "error", err)
		}
	}
	return f.current, nil
}

// Name checks that the certificate is for a name or, given "", returns the first that it is for.
func (f *Files) Name(wanted string) (string, error) {
	leaf := f.current.Leaf
	if wanted != "" {
		if err := leaf.VerifyHostname(wanted); err != nil {
			return "", fmt.Errorf("%s is not for %s (%w).\nGive --domain one of its names.", f.certFile, wanted, err)
		}
		return wanted, nil
	}
	for _, name := range leaf.DNSNames {
		if !strings.HasPrefix(name, "*") {
			return name, nil
		}
	}
	if len(leaf.IPAddresses) > 0 {
		return leaf.IPAddresses[0].String(), nil
	}
	return "", fmt.Errorf("%s is for no single name.\nSay with --domain which one the links should have.", f.certFile)
}
