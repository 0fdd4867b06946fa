package dev

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// CheckAddress refuses a HOST:PORT that another machine could reach, since a table has no sign-in.
func CheckAddress(address string) error {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return fmt.Errorf("%q is not HOST:PORT, such as 127.0.0.1:7777", address)
	}
	if !isLoopback(host) {
		return fmt.Errorf("%q is not a loopback address. With no sign-in, only 127.0.0.1, [::1] and localhost are safe", address)
	}
	return nil
}

// isLoopback looks no name up: whoever owns one can point it here.
func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// isLocal reports whether a request comes from this machine, for it, and from no other site's page.
func isLocal(r *http.Request) bool {
	for _, origin := range r.Header.Values("Origin") {
		if address, err := url.Parse(origin); err != nil || !isLoopback(address.Hostname()) {
			return false
		}
	}
	peer, _, _ := net.SplitHostPort(r.RemoteAddr)
	return isLoopback(peer) && isLoopback((&url.URL{Host: r.Host}).Hostname())
}
