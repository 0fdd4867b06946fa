package main

import (
	"fmt"
	"net"
	"strings"

	"fabled.example/fabledc/cmd/fabledc/internal/lan"
	"fabled.example/fabledc/server"
)

// forPhones says how a phone reaches the server. The token is "" unless the operator's has just been made.
func (c *console) forPhones(addr *net.TCPAddr, token string, tokenIsGiven bool) string {
	if addr.IP.IsLoopback() {
		again := " --new-token"
		if tokenIsGiven {
			again = ""
		}
		return fmt.Sprintf("Only this computer can reach it. For phones on your network, start it with --addr :%d%s\n",
			addr.Port, again)
	}
	path := "/"
	if token != "" {
		path = server.Link(token)
	}
	var b strings.Builder
	for i, ip := range lan.Addresses(addr.IP) {
		link := "http://" + (&net.TCPAddr{IP: ip, Port: addr.Port}).String() + path
		if i == 0 {
			b.WriteString("On a phone on the same network:\n")
		}
		b.WriteString("  " + link + "\n")
		if i == 0 && inColour(c.stdout) {
			b.WriteString(lan.DrawQR(link))
		}
	}
	return b.String()
}
