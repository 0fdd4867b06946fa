package main

import (
	"fmt"
	"net"
	"strings"

	"rsc.io/qr"

	"fabled.example/fabledc/server"
)

// forPhones says how a phone reaches the server. The token is "" unless the operator's has just been made.
func (c *console) forPhones(addr *net.TCPAddr, token string, tokenIsGiven bool) string {
	if addr.IP.IsLoopback() {
		again := " --new-token"
		if tokenIsGiven {
			again = ""
		}
		return fmt.Sprintf("Only this computer can reach it. For phones on your network, start it with --addr :%d%s\n", addr.Port, again)
	}
	path := "/"
	if token != "" {
		path = server.Link(token)
	}
	var b strings.Builder
	for i, ip := range reachableAt(addr.IP) {
		link := "http://" + (&net.TCPAddr{IP: ip, Port: addr.Port}).String() + path
		if i == 0 {
			b.WriteString("On a phone on the same network:\n")
		}
		b.WriteString("  " + link + "\n")
		if i == 0 && inColour(c.stdout) {
			b.WriteString(drawQR(link))
		}
	}
	return b.String()
}

// reachableAt lists the addresses that a listener answers on. Of this computer's, those usual for a home network come first.
func reachableAt(listening net.IP) (ips []net.IP) {
	if !listening.IsUnspecified() {
		return []net.IP{listening}
	}
	addrs, _ := net.InterfaceAddrs() // with none there is nothing to tell a phone
	for _, addr := range addrs {
		if network, ok := addr.(*net.IPNet); !ok || network.IP.To4() == nil || !network.IP.IsGlobalUnicast() {
			continue
		} else if strings.HasPrefix(network.IP.String(), "192.168.") {
			ips = append([]net.IP{network.IP}, ips...)
		} else {
			ips = append(ips, network.IP)
		}
	}
	return ips
}

// drawQR draws two rows of the code in each line, in black on white whatever the terminal's own colours.
func drawQR(text string) string {
	const margin = 3
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return ""
	}
	var b strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		b.WriteString("  \x1b[30;107m")
		for x := -margin; x < code.Size+margin; x++ {
			switch upper, lower := code.Black(x, y), code.Black(x, y+1); {
			case upper && lower:
				b.WriteString("█")
			case upper:
				b.WriteString("▀")
			case lower:
				b.WriteString("▄")
			default:
				b.WriteString(" ")
			}
		}
		b.WriteString("\x1b[0m\n")
	}
	return b.String()
}
