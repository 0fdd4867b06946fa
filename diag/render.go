package diag

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// excerptWidth is how much of a long source line is shown, in code points.
const excerptWidth = 160

// Styles of a terminal, as SGR parameters.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	cyan   = "1;36"
)

// A Printer writes diagnostics for people to read.
type Printer struct {
	Colour bool // use a terminal's colours
}

// Print writes each diagnostic with its source line, its other places and its advice.
func (p Printer) Print(w io.Writer, list List) error {
	var b strings.Builder
	var mistakes, notes seeker
	for _, d := range list {
		colour := red
		if d.Severity == Warning {
			colour = yellow
		}
		fmt.Fprintf(&b, "%s %s %s %s\n", p.paint(bold, Printable(d.At.String())+":"),
			p.paint(colour, string(d.Severity)+":"), Printable(d.Message), p.paint(faint, "["+string(d.Code)+"]"))
		p.excerpt(&b, &mistakes, d.At, colour)
		for line := range strings.Lines(d.Detail) {
			fmt.Fprintf(&b, "    %s\n", Printable(strings.TrimSuffix(line, "\n")))
		}
		for _, note := range d.Notes {
			fmt.Fprintf(&b, "  %s: %s %s\n", Printable(note.At.String()), p.paint(cyan, "note:"), Printable(note.Message))
			p.excerpt(&b, &notes, note.At, cyan)
		}
		if d.Near != "" {
			fmt.Fprintf(&b, "  %s Did you mean %q?\n", p.paint(green, "help:"), d.Near)
		}
		if d.Hint != "" {
			fmt.Fprintf(&b, "  %s %s\n", p.paint(green, "help:"), Printable(d.Hint))
		}
		b.WriteByte('\n')
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (p Printer) excerpt(b *strings.Builder, s *seeker, at Place, colour string) {
	if at.Text == "" || at.Line == 0 {
		return
	}
	skipped := max(at.Column-1-excerptWidth, 0) // a line may be a whole file, so only what is near is converted
	rest := s.skip(at.Text, skipped)
	line := []rune(rest[:runeOffset(rest, 2*excerptWidth)])
	column := min(max(at.Column-1-skipped, 0), len(line))
	if skipped+len(line) > excerptWidth {
		from := max(0, column-excerptWidth/2)
		to := min(len(line), from+excerptWidth)
		if to < len(line) {
			line[to-1] = '…'
		}
		if from > 0 {
			line[from] = '…'
		}
		line, column = line[from:to], column-from
	}
	carets := strings.Repeat("^", max(1, min(at.Length, len(line)-column)))
	fmt.Fprintf(b, "%5d | %s\n", at.Line, Printable(string(line)))
	fmt.Fprintf(b, "      | %*s%s\n", column, "", p.paint(colour, carets))
}

// A seeker goes on from its last place in a line, so that many mistakes in one long line cost one pass.
type seeker struct {
	line          string
	runes, offset int
}

// skip returns a line without its first n code points.
func (s *seeker) skip(line string, n int) string {
	if n < s.runes || line != s.line {
		*s = seeker{line: line}
	}
	s.offset += runeOffset(line[s.offset:], n-s.runes)
	s.runes = n
	return line[s.offset:]
}

// runeOffset returns where the text's first n code points end.
func runeOffset(text string, n int) int {
	for i := range text {
		n--
		if n < 0 {
			return i
		}
	}
	return len(text)
}

func (p Printer) paint(colour, text string) string {
	if !p.Colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// Printable turns control characters to spaces, so that a user's text stays on
// its line and cannot drive a terminal.
func Printable(text string) string {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return strings.Map(blankControl, text)
		}
	}
	return text
}

func blankControl(r rune) rune {
	if IsControl(r) {
		return ' '
	}
	return r
}

// IsControl reports whether r is a control character or ends a line.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
}
