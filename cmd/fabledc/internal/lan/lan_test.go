package lan

import (
	"strings"
	"testing"
	"unicode/utf8"

	"rsc.io/qr"
)

func TestDrawnQRCodeIsTheEncodedOne(t *testing.T) {
	const link = "http://192.0.2.7:7777/join#T"
	code, err := qr.Encode(link, qr.L)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.NewReplacer("  \x1b[30;107m", "", "\x1b[0m", "").Replace(DrawQR(link)), "\n")
	margin := (utf8.RuneCountInString(lines[0]) - code.Size) / 2
	for y := range code.Size + 2*margin {
		for x, block := range []rune(lines[y/2]) {
			if black := block == '█' || block == []rune("▀▄")[y%2]; black != code.Black(x-margin, y-margin) {
				t.Fatalf("the module at %d, %d is wrong", x, y)
			}
		}
	}
}
