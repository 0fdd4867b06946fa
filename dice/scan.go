package dice

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scanner reads an expression token by token. It always rests after spaces.
type scanner struct {
	text string
	at   int  // the byte offset of next
	end  int  // where the last token ended
	next rune // in its plain form; -1 at the end
	size int
}

// fail abandons the parse, with a mistake at a byte offset.
func (s *scanner) fail(at int, format string, args ...any) {
	panic(&Error{Column: utf8.RuneCountInString(s.text[:at]) + 1, Message: fmt.Sprintf(format, args...)})
}

func (s *scanner) advance() { s.seek(s.at + s.size) }

func (s *scanner) seek(at int) {
	s.at, s.end = at, at
	if at < len(s.text) && '!' <= s.text[at] && s.text[at] < utf8.RuneSelf {
		s.next, s.size = plain(rune(s.text[at])), 1
		return
	}
	s.seekPastSpaces()
}

func (s *scanner) seekPastSpaces() {
	for ; s.at < len(s.text); s.at += s.size {
		s.next, s.size = utf8.DecodeRuneInString(s.text[s.at:])
		if !unicode.IsSpace(s.next) {
			s.next = plain(s.next)
			return
		}
	}
	s.next, s.size = -1, 0
}

// plain folds letter case, and the signs that typeset books use.
func plain(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		return r + 'a' - 'A'
	case r == '−' || r == '–':
		return '-'
	case r == '×':
		return '*'
	case r == '÷':
		return '/'
	}
	return r
}

func (s *scanner) take(r rune) bool {
	if s.next != r {
		return false
	}
	s.advance()
	return true
}

func (s *scanner) sees(word string) bool {
	return s.next == rune(word[0]) && s.spells(word)
}

func (s *scanner) spells(word string) bool {
	end := s.at + len(word)
	return end <= len(s.text) && strings.EqualFold(s.text[s.at:end], word)
}

func (s *scanner) takeWord(word string) bool {
	if !s.sees(word) {
		return false
	}
	s.seek(s.at + len(word))
	return true
}

func (s *scanner) seesDigit() bool { return '0' <= s.next && s.next <= '9' }

// digits returns the digits that start at a byte offset.
func (s *scanner) digits(at int) string {
	end := at
	for end < len(s.text) && '0' <= s.text[end] && s.text[end] <= '9' {
		end++
	}
	return s.text[at:end]
}

// integer reads digits. A value past limit comes back as limit+1.
func (s *scanner) integer(limit int64) int64 {
	var n int64
	digits := s.digits(s.at)
	for i := range len(digits) {
		n = min(n*10+int64(digits[i]-'0'), limit+1)
	}
	s.seek(s.at + len(digits))
	return n
}

// number reads a whole number or a decimal.
func (s *scanner) number() number {
	at := s.at
	n, d := s.integer(maxExact), int64(1)
	if s.next == '.' && s.at == s.end {
		decimals := s.digits(s.at + 1)
		if decimals == "" {
			s.fail(s.at, "a decimal point needs digits after it, as in 1.5")
		}
		for _, digit := range strings.TrimRight(decimals, "0") {
			n, d = min(n*10+int64(digit-'0'), maxExact+1), min(d*10, maxExact+1)
		}
		s.seek(s.at + 1 + len(decimals))
	}
	if max(n, d) > maxExact {
		s.fail(at, "this number has too many digits; use at most 15")
	}
	return fraction(n, d)
}

// label reads the text between square brackets.
func (s *scanner) label() string {
	start := s.at + 1
	length := strings.IndexAny(s.text[start:], "[]")
	if length < 0 || s.text[start+length] != ']' {
		s.fail(s.at, "this label is never closed; end it with ], as in 2d6[fire]")
	}
	label := s.text[start : start+length]
	for i, r := range label {
		if unicode.IsControl(r) || r == utf8.RuneError || unicode.Is(unicode.Bidi_Control, r) {
			s.fail(start+i, "a label cannot hold the character %U; remove it", r)
		}
	}
	s.seek(start + length + 1)
	return strings.TrimSpace(label)
}
