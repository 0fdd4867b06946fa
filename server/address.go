package server

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"fabled.example/fabledc/internal/campaign"
)

// homeNetworkBits is the prefix that one IPv6 subscriber has to themselves, and so counts as one address.
const homeNetworkBits = 64

// parseAddress reads an address with or without a port. It is not valid if the text is neither, as for a Unix socket.
func parseAddress(text string) netip.Addr {
	text = strings.TrimSpace(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap().WithZone("")
	}
	address, _ := netip.ParseAddr(text)
	return address.Unmap().WithZone("")
}

// trusts reports whether an address is this machine's or a proxy's, whose forwarded headers are believed.
func (s *Server) trusts(address netip.Addr) bool {
	return !address.IsValid() || address.IsLoopback() ||
		slices.ContainsFunc(s.options.Proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address) })
}

// quotaOf names an address for the limits. A trusted one is not limited, and has no name.
func (s *Server) quotaOf(address netip.Addr) string {
	if s.trusts(address) {
		return ""
	}
	if address.Is6() {
		address = netip.PrefixFrom(address, homeNetworkBits).Masked().Addr()
	}
	return address.String()
}

// client is the last address in X-Forwarded-For that a trusted proxy wrote. All before it may be made up.
func (s *Server) client(r *http.Request) netip.Addr {
	address := parseAddress(r.RemoteAddr)
	for _, header := range slices.Backward(r.Header.Values("X-Forwarded-For")) {
		for _, hop := range slices.Backward(strings.Split(header, ",")) {
			if !s.trusts(address) {
				return address
			}
			address = cmp.Or(parseAddress(hop), netip.IPv4Unspecified())
		}
	}
	return address
}

// isSecure reports whether a request came over TLS, to this server or to a trusted proxy.
func (s *Server) isSecure(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" && s.trusts(parseAddress(r.RemoteAddr))
}

// chargeAddress counts a request against its address, until its token or link proves valid.
// An address that is over its limit is refused before any token is looked up, so that it cannot go on guessing.
func (s *Server) chargeAddress(r *http.Request) error {
	if name := s.quotaOf(s.client(r)); name != "" && !s.addresses.take(name, 1) {
		return campaign.Problemf(http.StatusTooManyRequests, "too-many-requests",
			"One address may make %g requests a second that have no valid token, in bursts of %d. Wait a moment.",
			s.addresses.rate, s.addresses.burst)
	}
	return nil
}

// refundAddress takes back the charge for a request that has a quota of its own.
func (s *Server) refundAddress(r *http.Request) {
	if name := s.quotaOf(s.client(r)); name != "" {
		s.addresses.take(name, -1)
	}
}

// limitConnections is an http.Server's ConnState. It closes a new connection that is over a limit.
func (s *Server) limitConnections() func(net.Conn, http.ConnState) {
	var releases sync.Map
	return func(conn net.Conn, state http.ConnState) {
		if state == http.StateClosed {
			if release, held := releases.LoadAndDelete(conn); held {
				release.(func())()
			}
		}
		if state != http.StateNew {
			return
		}
		name := s.quotaOf(parseAddress(conn.RemoteAddr().String()))
		if name == "" {
			return
		}
		if release := s.addresses.hold(name); release != nil {
			releases.Store(conn, release)
		} else {
			_ = conn.Close()
		}
	}
}
