package typescript

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// numberValue reads a number token. It is false for a BigInt or a number out of range.
func numberValue(text string) (float64, bool) {
	text = strings.ReplaceAll(text, "_", "")
	if len(text) > 2 && text[0] == '0' && strings.ContainsRune("xob", rune(lower(text[1]))) {
		n, err := strconv.ParseUint(text, 0, 64)
		return float64(n), err == nil
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil
}

// stringValue reads a string token, whose quotes and escapes it takes away.
func stringValue(text string) string {
	rest := text[1 : len(text)-1]
	if !strings.Contains(rest, `\`) {
		return rest
	}
	var units []uint16
	for rest != "" {
		r, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
		if r == '\\' {
			r, rest = unescape(rest)
		}
		switch {
		case utf16.RuneLen(r) == 2:
			units = utf16.AppendRune(units, r)
		case r >= 0:
			units = append(units, uint16(r))
		}
	}
	return string(utf16.Decode(units))
}

// unescape reads what follows a backslash. A continued line gives -1.
func unescape(text string) (rune, string) {
	r, size := utf8.DecodeRuneInString(text)
	rest := text[size:]
	if i := strings.IndexRune("ntrbfv0", r); i >= 0 {
		return rune("\n\t\r\b\f\v\x00"[i]), rest
	}
	var digits string
	switch {
	case strings.ContainsRune(lineEnds, r):
		return -1, rest
	case r == 'u' && strings.HasPrefix(rest, "{"):
		digits, rest, _ = strings.Cut(rest[1:], "}")
	case r == 'u' && len(rest) >= 4:
		digits, rest = rest[:4], rest[4:]
	case r == 'x' && len(rest) >= 2:
		digits, rest = rest[:2], rest[2:]
	default:
		return r, rest
	}
	code, _ := strconv.ParseUint(digits, 16, 21) // esbuild reports a bad escape
	return rune(code), rest
}
