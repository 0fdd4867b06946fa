package main

import (
	"net"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"rsc.io/qr"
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

func TestDrawnQRCodeIsTheEncodedOne(t *testing.T) {
	const link = "http://192.0.2.7:7777/join#T"
	code, err := qr.Encode(link, qr.L)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.NewReplacer("  \x1b[30;107m", "", "\x1b[0m", "").Replace(drawQR(link)), "\n")
	margin := (utf8.RuneCountInString(lines[0]) - code.Size) / 2
	for y := range code.Size + 2*margin {
		for x, block := range []rune(lines[y/2]) {
			if black := block == '█' || block == []rune("▀▄")[y%2]; black != code.Black(x-margin, y-margin) {
				t.Fatalf("the module at %d, %d is wrong", x, y)
			}
		}
	}
}
