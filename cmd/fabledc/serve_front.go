package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/pflag"
	"golang.org/x/net/idna"

	"fabled.example/fabledc/cmd/fabledc/internal/certs"
)

const (
	plainAddr    = "127.0.0.1:7777"
	httpsPort    = 443
	redirectAddr = ":80"
)

// A front is how a server meets the network, as its flags say.
type front struct {
	addr, httpAddr    string
	domain, directory string
	certFile, keyFile string
	proxyFlags        []string

	proxies  []netip.Prefix
	files    *certs.Files // nil unless the certificate is the operator's own
	listener net.Listener
	plain    net.Listener // which only redirects; nil if there is none
}

func (f *front) define(flags *pflag.FlagSet) {
	flags.StringVar(&f.addr, "addr", "", "listen on `HOST:PORT` (default "+plainAddr+", or :443 with HTTPS)")
	flags.StringVar(&f.domain, "domain", "", "serve HTTPS as `NAME`, with a certificate that is got and renewed by ACME")
	flags.StringVar(&f.directory, "acme", certs.LetsEncrypt, "the `URL` of the ACME directory, whose terms --domain accepts")
	flags.StringVar(&f.certFile, "tls-cert", "", "serve HTTPS with the certificate in `FILE`, following its renewal")
	flags.StringVar(&f.keyFile, "tls-key", "", "that certificate's private key, in `FILE`")
	flags.StringVar(&f.httpAddr, "http-addr", "",
		"with HTTPS, redirect plain HTTP on `HOST:PORT`, or none (default :80, if HTTPS is on port 443)")
	flags.StringSliceVar(&f.proxyFlags, "proxy", nil, "trust the forwarded headers of this `ADDRESS` or network, as of loopback")
}

func (f *front) isSecure() bool { return f.domain != "" || f.certFile != "" }

// check reads the flags and the files that they name.
func (f *front) check(log *slog.Logger) (err error) {
	switch {
	case (f.certFile == "") != (f.keyFile == ""):
		return usagef("--tls-cert and --tls-key go together. Give both.")
	case f.httpAddr != "" && !f.isSecure():
		return usagef("--http-addr redirects to HTTPS, so it needs --domain or --tls-cert. For plain HTTP, use --addr.")
	}
	for _, text := range f.proxyFlags {
		proxy, err := netip.ParsePrefix(text)
		if address, addressErr := netip.ParseAddr(text); addressErr == nil {
			proxy, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return usagef("--proxy takes an address such as 10.0.0.2, or a network such as 10.0.0.0/24, not %q.", text)
		}
		f.proxies = append(f.proxies, proxy)
	}
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(f.domain, "."))
	_, notAddress := netip.ParseAddr(name)
	isPublic := strings.Contains(name, ".") && notAddress != nil
	if f.domain != "" && (err != nil || !isPublic && f.certFile == "") {
		return usagef("--domain takes a public name alone, such as table.example.org, not %q.", f.domain)
	}
	f.domain = name
	if f.certFile != "" {
		if f.files, err = certs.FromFiles(f.certFile, f.keyFile, log); err != nil {
			return err
		}
		f.domain, err = f.files.Name(f.domain)
	}
	return err
}

// open takes the ports. The caller must close the front, even after an error.
func (f *front) open() (err error) {
	addr := plainAddr
	if f.isSecure() {
		addr = ":" + strconv.Itoa(httpsPort)
	}
	if f.listener, err = listen("--addr", cmp.Or(f.addr, addr)); err != nil {
		return err
	}
	if f.httpAddr == "" && f.isSecure() && f.tcpAddr().Port == httpsPort {
		f.httpAddr = redirectAddr
	}
	if f.httpAddr != "" && f.httpAddr != "none" {
		f.plain, err = listen("--http-addr", f.httpAddr)
	}
	return err
}

func (f *front) close() {
	for _, listener := range []net.Listener{f.listener, f.plain} {
		if listener != nil {
			listener.Close()
		}
	}
}

func (f *front) tcpAddr() *net.TCPAddr { return f.listener.Addr().(*net.TCPAddr) }

// base is the address that links begin with.
func (f *front) base() string {
	addr := f.tcpAddr()
	port := strconv.Itoa(addr.Port)
	switch {
	case f.isSecure():
		return "https://" + strings.TrimSuffix(net.JoinHostPort(f.domain, port), ":"+strconv.Itoa(httpsPort))
	case addr.IP.IsUnspecified():
		return "http://localhost:" + port
	}
	return "http://" + addr.String()
}

// redirect sends a request to the public name, whichever it came by. A browser keeps a link's fragment.
func (f *front) redirect(w http.ResponseWriter, r *http.Request) {
	rest := url.URL{Path: "/" + strings.TrimPrefix(r.URL.Path, "/"), RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, f.base()+rest.RequestURI(), http.StatusPermanentRedirect)
}

// listen listens on the address of a flag, or says what to do.
func listen(flag, addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err == nil {
		return listener, nil
	}
	advice := "Choose another address with " + flag + "."
	if errors.Is(err, syscall.EADDRINUSE) {
		advice = "Another program has that port. Stop it, or choose another address with " + flag + "."
	} else if errors.Is(err, fs.ErrPermission) {
		advice = "Ports below 1024 need a privilege. On Linux, give it with 'sudo setcap cap_net_bind_service=+ep' and\n" +
			"the path of fabledc, or choose another address with " + flag + "."
	}
	return nil, fmt.Errorf("cannot listen on %s: %w\n%s", addr, err, advice)
}
