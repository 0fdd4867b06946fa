package golden

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fabled.example/fabledc/internal/testkit/acmetest"
	"fabled.example/fabledc/internal/testkit/tlstest"
)

func freePort(t *testing.T) int {
	listener := acmetest.Listen(t)
	defer listener.Close()
	return acmetest.Port(listener)
}

// onLoopback is a client that looks up no name, and follows no redirect.
func onLoopback(roots *x509.CertPool) *http.Transport {
	return &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: true,
		DialContext: func(_ context.Context, network, address string) (net.Conn, error) {
			_, port, _ := net.SplitHostPort(address)
			return net.Dial(network, "127.0.0.1:"+port)
		},
	}
}

// servesHTTPS starts a server, and holds it to all that HTTPS promises.
func servesHTTPS(t *testing.T, dir string, plainPort, port int, roots *x509.CertPool, env []string, args ...string) {
	t.Helper()
	base, client := fmt.Sprintf("https://%s:%d", acmetest.Name, port), onLoopback(roots)
	do := func(method, url, body string) *http.Response {
		request, _ := http.NewRequest(method, url, strings.NewReader(body))
		response, err := client.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		return response
	}
	args = append(args, "--addr", fmt.Sprint("127.0.0.1:", port), "--http-addr", fmt.Sprint("127.0.0.1:", plainPort))
	serveWith(t, dir, append(env, "FABLED_ADMIN_TOKEN=secret"), func(url string) {
		defer client.CloseIdleConnections()
		if url != base {
			t.Errorf("it says that it is at %s", url)
		}
		signedIn := do("POST", base+"/api/session", `{"token":"secret"}`)
		if cookies := signedIn.Cookies(); signedIn.ProtoMajor != 2 || len(cookies) != 1 || !cookies[0].Secure {
			t.Errorf("signing in gave %s and the cookies %v", signedIn.Proto, cookies)
		}
		moved := do("GET", fmt.Sprintf("http://elsewhere.test:%d//table?campaign=a", plainPort), "")
		if to := moved.Header.Get("Location"); to != base+"//table?campaign=a" {
			t.Errorf("plain HTTP gave %s, to %q", moved.Status, to)
		}
	}, args...)
}

func TestServeGetsItsCertificateOnceByACME(t *testing.T) {
	dir, plainPort, port := t.TempDir(), freePort(t), freePort(t)
	authority := acmetest.Start(t, plainPort, port, 90*24*60*60)
	trusted := filepath.Join(dir, "authority.pem")
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authority.Certificate().Raw})
	if err := os.WriteFile(trusted, text, 0o600); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		servesHTTPS(t, dir, plainPort, port, authority.Roots, []string{"SSL_CERT_FILE=" + trusted},
			"--domain", strings.ToUpper(acmetest.Name), "--acme", authority.Directory)
		authority.Close()
	}
}

func TestServeTakesOnesOwnCertificate(t *testing.T) {
	dir := t.TempDir()
	pair, err := tlstest.Write(dir, time.Now().Add(time.Hour), acmetest.Name)
	if err != nil {
		t.Fatal(err)
	}
	own := []string{"--tls-cert", pair.CertFile, "--tls-key", pair.KeyFile}
	servesHTTPS(t, dir, freePort(t), freePort(t), pair.Roots, nil, own...)
	if printed, _ := serveOnce(t, dir, func(string) {}, own...); !strings.Contains(printed, "  https://"+acmetest.Name+":") {
		t.Errorf("the operator's link is in %q", printed)
	}

	taken := acmetest.Listen(t).Addr().String()
	args := append([]string{"serve", "--addr", "127.0.0.1:0", "--http-addr", taken}, own...)
	second := exec.Command(filepath.Join(binDir, "fabledc"), args...)
	second.Dir = dir
	if out, _ := second.CombinedOutput(); !strings.Contains(string(out), "Stop it, or choose another address with --http-addr") {
		t.Errorf("with a port in use, it printed %s", out)
	}
}
