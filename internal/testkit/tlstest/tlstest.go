// Package tlstest makes certificates, for tests and benchmarks that serve HTTPS on loopback.
package tlstest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"time"
)

// A Pair is the files of a self-signed certificate.
type Pair struct {
	CertFile, KeyFile string
	Roots             *x509.CertPool // which trusts it
}

// Write puts a new certificate for 127.0.0.1 and some names in a folder, in place of any that it has.
func Write(dir string, expires time.Time, names ...string) (Pair, error) {
	p := Pair{filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem"), x509.NewCertPool()}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return p, err
	}
	template := &x509.Certificate{NotAfter: expires, DNSNames: names, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert, certErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, keyErr := x509.MarshalPKCS8PrivateKey(key)
	certText := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})
	keyText := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})
	p.Roots.AppendCertsFromPEM(certText)
	return p, errors.Join(certErr, keyErr, os.WriteFile(p.CertFile, certText, 0o600), os.WriteFile(p.KeyFile, keyText, 0o600))
}
