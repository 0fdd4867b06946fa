package main

import (
	"net"
	"os"
	"strings"
	"testing"
)

func TestPhonesAreToldWhereToGo(t *testing.T) {
	file, err := os.Create(t.TempDir() + "/out")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for _, c := range []struct {
		ip, token string
		given     bool
		want      string
	}{
		{"127.0.0.1", "T", false, "--addr :7777 --new-token\n"},
		{"127.0.0.1", "", true, "--addr :7777\n"},
		{"192.0.2.7", "T", false, "  http://192.0.2.7:7777/join#T\n"},
		{"2001:db8::7", "", false, "  http://[2001:db8::7]:7777/\n"},
	} {
		said := (&console{stdout: file}).forPhones(&net.TCPAddr{IP: net.ParseIP(c.ip), Port: 7777}, c.token, c.given)
		if !strings.HasSuffix(said, c.want) {
			t.Errorf("at %s: %q does not end in %q", c.ip, said, c.want)
		}
	}
}
