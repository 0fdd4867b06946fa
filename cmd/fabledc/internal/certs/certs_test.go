package certs

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/testkit/acmetest"
	"fabled.example/fabledc/internal/testkit/pgtest"
	"fabled.example/fabledc/internal/testkit/tlstest"
)

const days90 = 90 * 24 * 60 * 60

func TestMain(m *testing.M) {
	defer pgtest.Shutdown()
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("the error is %v, wanted %q", err, says)
	}
}

func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came about")
		}
	}
}

func serve(listener net.Listener, handler http.Handler) {
	host := &http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = host.Serve(listener) }() // until the test closes the listener
}

// shown is the serial number of the certificate that a listener has for the name, or "" if the roots do not trust it.
func shown(listener net.Listener, name string, roots *x509.CertPool) string {
	conn, err := tls.Dial("tcp", listener.Addr().String(), &tls.Config{ServerName: name, RootCAs: roots})
	if err != nil {
		return ""
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0].SerialNumber.String()
}

// client asks an authority on loopback, and looks up no name.
func client(t *testing.T, name string, authority *acmetest.Authority, address string) *ACME {
	in := must(store.Open(t.Context(), address, func(string) {}))
	t.Cleanup(func() { in.Close() })
	a := NewACME(name, authority.Directory, in)
	a.manager.Client.HTTPClient = authority.Client()
	a.lookUp = func(_ context.Context, name string) ([]string, error) {
		if name != acmetest.Name {
			return nil, errors.New("no such host")
		}
		return []string{"127.0.0.1"}, nil
	}
	return a
}

func closedPort(t *testing.T) int {
	listener := acmetest.Listen(t)
	defer listener.Close()
	return acmetest.Port(listener)
}

func TestServersShareOneCertificateAndItsChallenges(t *testing.T) {
	pgtest.EachStore(t, func(t *testing.T, address string) {
		// The authority reaches only the second server, and only over plain HTTP.
		plain, first, second := acmetest.Listen(t), acmetest.Listen(t), acmetest.Listen(t)
		authority := acmetest.Start(t, acmetest.Port(plain), closedPort(t), days90)
		asking, other := client(t, acmetest.Name, authority, address), client(t, acmetest.Name, authority, address)
		asking.Answering(nil)
		serve(plain, other.Answering(nil))
		serve(tls.NewListener(first, asking.Config()), nil)
		serve(tls.NewListener(second, other.Config()), nil)
		if err := asking.Obtain(t.Context()); err != nil {
			t.Fatal(err)
		}
		authority.Close()
		serial := shown(first, acmetest.Name, authority.Roots)
		if serial == "" || shown(second, acmetest.Name, authority.Roots) != serial {
			t.Errorf("the first server shows %q, and the second another", serial)
		}
		_, err := asking.Config().GetCertificate(&tls.ClientHelloInfo{ServerName: "other.fabled.test"})
		wantError(t, err, "this server is "+acmetest.Name)
	})
}

func TestACertificateIsRenewed(t *testing.T) {
	listener := acmetest.Listen(t)
	authority := acmetest.Start(t, closedPort(t), acmetest.Port(listener), days90)
	a := client(t, acmetest.Name, authority, store.Memory)
	serve(tls.NewListener(listener, a.Config()), nil)
	if err := a.Obtain(t.Context()); err != nil {
		t.Fatal(err)
	}
	first := shown(listener, acmetest.Name, authority.Roots)

	// It is renewed 30 days before its end, and this one's end is nearer.
	dir, stored := t.TempDir(), a.manager.Cache
	old := must(tlstest.Write(dir, time.Now().Add(29*24*time.Hour), acmetest.Name))
	if err := stored.Put(t.Context(), acmetest.Name, append(must(os.ReadFile(old.KeyFile)), must(os.ReadFile(old.CertFile))...)); err != nil {
		t.Fatal(err)
	}
	restarted, again := client(t, acmetest.Name, authority, store.Memory), acmetest.Listen(t)
	restarted.manager.Cache = stored
	serve(tls.NewListener(again, restarted.Config()), nil)
	eventually(t, func() bool {
		serial := shown(again, acmetest.Name, authority.Roots)
		return serial != "" && serial != first
	})
}

func TestAFailureToGetACertificateSaysWhatToDo(t *testing.T) {
	authority := acmetest.Start(t, closedPort(t), closedPort(t), days90)
	obtain := func(name string) error { return client(t, name, authority, store.Memory).Obtain(t.Context()) }
	wantError(t, obtain("typo.fabled.test"), "The name does not resolve. Give it an A or AAAA record")
	wantError(t, obtain(acmetest.Name), "resolves to 127.0.0.1, where the authority did not find this server")
	authority.Close()
	wantError(t, obtain(acmetest.Name), "Check that this machine can reach "+authority.Directory)
}

func TestFilesAreFollowedAsTheyAreRenewed(t *testing.T) {
	dir, tomorrow := t.TempDir(), time.Now().Add(24*time.Hour)
	first := must(tlstest.Write(dir, tomorrow, "*.fabled.test", acmetest.Name))
	files := must(FromFiles(first.CertFile, first.KeyFile, slog.New(slog.DiscardHandler)))
	if name := must(files.Name("")); name != acmetest.Name {
		t.Errorf("its name is %s", name)
	}
	listener := acmetest.Listen(t)
	serve(tls.NewListener(listener, files.Config()), nil)

	next := must(tlstest.Write(t.TempDir(), tomorrow, acmetest.Name))
	_ = os.Rename(next.CertFile, first.CertFile)
	files.checked = time.Time{}
	if shown(listener, acmetest.Name, first.Roots) == "" {
		t.Error("half a renewal has ended the first certificate")
	}
	_ = os.Rename(next.KeyFile, first.KeyFile)
	eventually(t, func() bool { return shown(listener, acmetest.Name, next.Roots) != "" })
}

func TestBadFilesSayWhatToDo(t *testing.T) {
	sound := must(tlstest.Write(t.TempDir(), time.Now().Add(time.Hour), acmetest.Name))
	expired := must(tlstest.Write(t.TempDir(), time.Now().Add(-time.Hour)))
	for files, says := range map[[2]string]string{
		{sound.CertFile, expired.KeyFile}:   "the private key that was made for it",
		{sound.KeyFile, sound.CertFile}:     "are not a certificate and its key",
		{sound.CertFile, "missing.pem"}:     "Give --tls-key a file",
		{expired.CertFile, expired.KeyFile}: "expired on",
	} {
		_, err := FromFiles(files[0], files[1], nil)
		wantError(t, err, says)
	}
	_, err := must(FromFiles(sound.CertFile, sound.KeyFile, nil)).Name("other.fabled.test")
	wantError(t, err, "Give --domain one of its names")
}
