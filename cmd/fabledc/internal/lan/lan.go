// Package lan helps a phone on the same network to find a server.
package lan

import (
	"net"
	"strings"

	"rsc.io/qr"
)

// Addresses lists the addresses that a listener answers on. Of this computer's, those usual for a home network come first.
func Addresses(listening net.IP) (ips []net.IP) {
	if !listening.IsUnspecified() {
		return []net.IP{listening}
	}
	addrs, _ := net.InterfaceAddrs() // with none there is nothing to tell a phone
	for _, addr := range addrs {
		network, ok := addr.(*net.IPNet)
		if !ok || network.IP.To4() == nil || !network.IP.IsGlobalUnicast() {
			continue
		}
		if strings.HasPrefix(network.IP.String(), "192.168.") {
			ips = append([]net.IP{network.IP}, ips...)
		} else {
			ips = append(ips, network.IP)
		}
	}
	return ips
}

// DrawQR draws two rows of a QR code in each line, in black on white whatever the terminal's own colours.
func DrawQR(text string) string {
	const margin = 3
	const blackOnWhite, reset = "\x1b[30;107m", "\x1b[0m"
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return ""
	}
	halves := map[[2]bool]string{{true, true}: "█", {true, false}: "▀", {false, true}: "▄", {false, false}: " "}
	var b strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		b.WriteString("  " + blackOnWhite)
		for x := -margin; x < code.Size+margin; x++ {
			b.WriteString(halves[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		b.WriteString(reset + "\n")
	}
	return b.String()
}
