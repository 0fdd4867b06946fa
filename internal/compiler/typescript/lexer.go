package typescript

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenName
	tokenNumber
	tokenString // also a template without substitutions
	tokenRegexp
	tokenPunct // < and > always stand alone, as type arguments need
	tokenOpen  // a bracket, or a template up to its first substitution
	tokenClose // a bracket, or a template after its last substitution
)

type token struct {
	kind     tokenKind
	newline  bool // a line ends before it
	operand  bool // an expression may end with it
	property bool // a name after a dot, so never a keyword
	header   bool // a bracket around the head of an if, a for or a while
	offset   int32
	partner  int32 // the index of a bracket's other half
	text     string
}

// is reports whether the token is that keyword or punctuation.
func (t *token) is(text string) bool { return t.text == text && !t.property }

func (t *token) isAny(texts ...string) bool { return !t.property && slices.Contains(texts, t.text) }

// A flaw is a mistake at a stretch of the text being read.
type flaw struct {
	span
	message string
}

// A span is a stretch of a file, in bytes.
type span struct{ offset, length int32 }

func (t *token) span() span { return span{t.offset, int32(len(t.text))} }

func (t *token) flaw(format string, args ...any) *flaw {
	return &flaw{t.span(), fmt.Sprintf(format, args...)}
}

// A lexer splits a whole file into tokens. It carries on after a mistake, so
// that the guards see everything that esbuild could.
type lexer struct {
	text    string
	at      int
	newline bool
	tokens  []token
	open    []int32 // the brackets not yet closed
	flaw    *flaw   // the first mistake
}

// lex reads text, reusing the memory of the file before. The last token is a tokenEnd.
func (l *lexer) lex(text string) {
	*l = lexer{text: text, tokens: l.tokens[:0], open: l.open[:0]}
	if strings.HasPrefix(text, "#!") {
		l.skipLine()
	}
	for l.skipSpace(); l.at < len(text); l.skipSpace() {
		l.token()
	}
	for _, i := range l.open {
		l.tokens[i].partner = int32(len(l.tokens))
	}
	if len(l.open) > 0 {
		l.fail(int(l.tokens[l.open[len(l.open)-1]].offset), "This bracket is never closed.")
	}
	l.emit(tokenEnd, l.at, false)
}

func (l *lexer) fail(at int, message string) {
	if l.flaw == nil {
		l.flaw = &flaw{span{int32(at), 1}, message}
	}
}

func (l *lexer) emit(kind tokenKind, start int, operand bool) *token {
	l.tokens = append(l.tokens, token{})
	t := &l.tokens[len(l.tokens)-1] // filled in place, which is much quicker than a copy
	t.kind, t.newline, t.operand = kind, l.newline, operand
	t.offset, t.text = int32(start), l.text[start:l.at]
	l.newline = false
	return t
}

// noToken stands before the first, and is never written to.
var noToken token

func (l *lexer) previous() *token {
	if len(l.tokens) == 0 {
		return &noToken
	}
	return &l.tokens[len(l.tokens)-1]
}

const lineEnds = "\n\u2028\u2029"

func (l *lexer) skipLine() { l.at += lineLength(l.text[l.at:]) }

// lineLength counts the bytes before the first of the lineEnds, or all of them.
func lineLength(text string) int {
	for i, r := range text {
		if r == '\n' || r == '\u2028' || r == '\u2029' {
			return i
		}
	}
	return len(text)
}

func (l *lexer) skipSpace() {
	for l.at < len(l.text) {
		switch rest := l.text[l.at:]; {
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\v' || rest[0] == '\f':
			l.at++
		case rest[0] == '\n':
			l.newline = true
			l.at++
		case rest[0] != '/' && rest[0] < utf8.RuneSelf:
			return
		case strings.HasPrefix(rest, "//"):
			l.skipLine()
		case strings.HasPrefix(rest, "/*"):
			body, after, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				l.fail(l.at, "This comment is never closed.")
			}
			l.newline = l.newline || lineLength(body) < len(body)
			l.at = len(l.text) - len(after)
		case rest[0] >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(rest)
			if !isWideSpace(r) {
				return
			}
			l.newline = l.newline || r == '\u2028' || r == '\u2029'
			l.at += size
		default:
			return
		}
	}
}

func isWideSpace(r rune) bool { return r == '\ufeff' || unicode.IsSpace(r) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// lower is right only for letters.
func lower(c byte) byte { return c | ('a' - 'A') }

func inName(c byte) bool {
	return 'a' <= lower(c) && lower(c) <= 'z' || isDigit(c) || c == '_' || c == '$' || c == '\\' || c >= utf8.RuneSelf
}

func (l *lexer) token() {
	start, rest := l.at, l.text[l.at:]
	switch c := rest[0]; {
	case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
		l.number()
	case inName(c):
		l.name()
	case c == '"' || c == '\'':
		l.quoted(c)
	case c == '`' || c == '}' && l.innermost() == '`':
		l.template()
	case c == '/' && l.regexpMayStart() && l.regexp():
	case c == '(' || c == '[' || c == '{':
		before := l.previous()
		l.at++
		l.push(start).header = c == '(' && (before.is("if") || before.is("for") || before.is("while") || before.is("with"))
	case c == ')' && l.innermost() == '(' || c == ']' && l.innermost() == '[' || c == '}' && l.innermost() == '{':
		l.at++
		l.pop(start)
	default:
		if c == ')' || c == ']' || c == '}' {
			l.fail(start, "This bracket closes nothing.")
		}
		l.punctuation()
	}
}

// innermost returns the first byte of the last bracket that is still open, or 0.
func (l *lexer) innermost() byte {
	if len(l.open) == 0 {
		return 0
	}
	return l.tokens[l.open[len(l.open)-1]].text[0]
}

func (l *lexer) push(start int) *token {
	l.open = append(l.open, int32(len(l.tokens)))
	return l.emit(tokenOpen, start, false)
}

func (l *lexer) pop(start int) {
	open := l.open[len(l.open)-1]
	l.open = l.open[:len(l.open)-1]
	l.tokens[open].partner = int32(len(l.tokens))
	l.emit(tokenClose, start, !l.tokens[open].header).partner = open
}

func (l *lexer) name() {
	start := l.at
	l.at = len(l.text)
	for i, r := range l.text[start:] {
		if r < utf8.RuneSelf && !inName(byte(r)) || r >= utf8.RuneSelf && isWideSpace(r) {
			l.at = start + i
			break
		}
	}
	before := l.previous()
	property := before.is(".") || before.is("?.")
	l.emit(tokenName, start, property || !wantsOperand(l.text[start:l.at])).property = property
}

// wantsOperand reports whether a word is a keyword that more must follow.
func wantsOperand(word string) bool {
	switch word {
	case "return", "typeof", "instanceof", "in", "new", "delete", "void", "throw", "case", "do", "else", "yield", "await":
		return true
	}
	return false
}

func (l *lexer) number() {
	start, dotted := l.at, false
	decimal := !strings.HasPrefix(l.text[start:], "0x") && !strings.HasPrefix(l.text[start:], "0X")
	for ; l.at < len(l.text); l.at++ {
		c := l.text[l.at]
		signed := (c == '+' || c == '-') && decimal && lower(l.text[l.at-1]) == 'e'
		if c == '.' && decimal && !dotted {
			dotted = true
		} else if !signed && (!inName(c) || c >= utf8.RuneSelf) {
			break
		}
	}
	l.emit(tokenNumber, start, true)
}

// escape passes a backslash, so that the byte after it means nothing.
func (l *lexer) escape() { l.at = min(l.at+1, len(l.text)-1) }

func (l *lexer) quoted(quote byte) {
	start := l.at
	for l.at++; l.at < len(l.text) && l.text[l.at] != '\n'; l.at++ {
		switch l.text[l.at] {
		case '\\':
			l.escape()
		case quote:
			l.at++
			l.emit(tokenString, start, true)
			return
		}
	}
	l.fail(start, "This text has no closing quote on its line.")
}

// template reads from a backtick, or from the end of a substitution, to the next of either.
func (l *lexer) template() {
	start, first := l.at, l.text[l.at] == '`'
	for l.at++; l.at < len(l.text); l.at++ {
		switch rest := l.text[l.at:]; {
		case rest[0] == '\\':
			l.escape()
		case rest[0] == '`':
			l.at++
			if first {
				l.emit(tokenString, start, true)
			} else {
				l.pop(start)
			}
			return
		case strings.HasPrefix(rest, "${"):
			l.at += 2
			if first {
				l.push(start)
			} else {
				l.emit(tokenPunct, start, false)
			}
			return
		}
	}
	l.fail(start, "This template has no closing backtick.")
}

// regexpMayStart tells a regular expression from a division by the token before.
// Nobody divides a block or an object, or compares with a regular expression.
func (l *lexer) regexpMayStart() bool {
	before := l.previous()
	return l.flaw == nil && (before.is("}") || !before.operand && !before.is(">"))
}

func (l *lexer) regexp() bool {
	inClass := false
	for i := l.at + 1; i < len(l.text) && l.text[i] != '\n'; i++ {
		switch c := l.text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			start := l.at
			for l.at = i + 1; l.at < len(l.text) && 'a' <= l.text[l.at] && l.text[l.at] <= 'z'; {
				l.at++
			}
			l.emit(tokenRegexp, start, true)
			return true
		}
	}
	l.fail(l.at, "This slash has no value on its left to divide.")
	return false
}

func (l *lexer) punctuation() {
	start, rest := l.at, l.text[l.at:]
	l.at++
	switch three := rest[:min(3, len(rest))]; three {
	case "...", "===", "!==":
		l.at += 2
	default:
		switch three[:min(2, len(three))] {
		case "=>", "??", "||", "&&", "++", "--", "==", "!=":
			l.at++
		case "?.":
			if len(three) < 3 || !isDigit(three[2]) {
				l.at++
			}
		}
	}
	text := l.text[start:l.at]
	postfix := (text == "!" || text == "++" || text == "--") && l.previous().operand && !l.newline
	l.emit(tokenPunct, start, postfix)
}
