package source

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
)

// paddedQuotes matches spaces that a person typed between a cell's quotes and its separators.
var paddedQuotes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[,;\t])\p{Zs}+"|"\p{Zs}+($|[,;\t])`)
})

// records reads CSV text one record at a time. It is strict about a quote that opens a cell,
// since an unclosed one would swallow the rows below, and lenient about an inch mark inside one.
type records struct {
	text      string
	separator rune
	offset    int // of the next record

	buffer *bufio.Reader
	reader *csv.Reader
	base   int // the offset at which reader started
}

func newRecords(text string, offset int, separator rune) *records {
	r := &records{text: text, separator: separator, offset: offset, buffer: bufio.NewReader(nil)}
	r.resume()
	return r
}

func (r *records) open(text string) *csv.Reader {
	r.buffer.Reset(strings.NewReader(text))
	reader := csv.NewReader(r.buffer)
	reader.Comma, reader.FieldsPerRecord = r.separator, -1
	reader.TrimLeadingSpace = r.separator != '\t' // it would take tabs for spaces
	return reader
}

func (r *records) resume() { r.base, r.reader = r.offset, r.open(r.text[r.offset:]) }

// next returns the next record, which is nil for an empty line. It fails with io.EOF
// or a *csv.ParseError, and then leaves offset where it was.
func (r *records) next() ([]string, error) {
	if r.offset == len(r.text) {
		return nil, io.EOF
	}
	if r.text[r.offset] == '\n' {
		r.offset++ // reader passes over it unasked
		return nil, nil
	}
	cells, err := r.reader.Read()
	if err != nil {
		return r.typedLine(err)
	}
	r.offset = r.base + int(r.reader.InputOffset())
	return cells, nil
}

// typedLine reads one line whose quotes no spreadsheet would have written.
func (r *records) typedLine(strict error) ([]string, error) {
	line, rest, _ := strings.Cut(r.text[r.offset:], "\n")
	line = paddedQuotes().ReplaceAllString(line, `$1"$2`)
	cells, err := r.open(line).Read()
	if errors.Is(err, csv.ErrBareQuote) {
		lenient := r.open(line)
		lenient.LazyQuotes = true
		cells, err = lenient.Read()
	}
	if err != nil {
		return nil, strict
	}
	r.offset = len(r.text) - len(rest)
	r.resume()
	return cells, nil
}

// cellSpan finds a cell of the record at offset, or the end of the record if it has too few.
func (r *records) cellSpan(column int) span {
	r.reader.LazyQuotes = true
	cells, err := r.reader.Read()
	end := r.offset + len(strings.TrimSuffix(r.text[r.offset:r.offset+int(r.reader.InputOffset())], "\n"))
	if err != nil || column >= len(cells) {
		return span{end, end}
	}
	start := r.position(r.reader.FieldPos(column))
	if column+1 < len(cells) {
		end = start + strings.LastIndexByte(r.text[start:r.position(r.reader.FieldPos(column+1))], byte(r.separator))
	}
	return span{start, end}
}

// position turns a line and a column, counted from the record at offset, into an offset.
func (r *records) position(line, column int) int {
	at := r.offset
	for range line - 1 {
		at += strings.IndexByte(r.text[at:], '\n') + 1
	}
	return min(at+column-1, len(r.text))
}
