// Package source reads users' files: text, JSON with positions, and spreadsheet CSV.
package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
	"strings"
	"sync"
	"syscall"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"fabled.example/fabledc/diag"
)

// Limits on any one file.
const (
	MaxRuleBytes = 1 << 20
	MaxDataBytes = 32 << 20
	MaxNesting   = 128
)

// A File is a user's text, as UTF-8 with "\n" line ends. It is safe for concurrent use.
type File struct {
	Path string
	Text string

	index sync.Once
	lines []int // the offset at which each line starts
}

// NewFile decodes saved text. It returns nil when the bytes are not text.
func NewFile(path string, saved []byte, diags *diag.List) *File {
	scratch := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(scratch)
	scratch.Reset()
	scratch.Grow(len(saved))
	data, _, err := transform.Append(unicode.BOMOverride(transform.Nop), scratch.AvailableBuffer(), saved)
	text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")
	f := &File{Path: path, Text: text}
	if err == nil && utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return f
	}
	bad := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
	diags.Errorf(codeEncoding, f.Place(max(bad, 0), 1), "This file is not UTF-8 text.").
		Advise(`Save it again with the encoding UTF-8 (in a spreadsheet, as "CSV UTF-8").`)
	return nil
}

// ReadFile reads a data file that stands alone, outside any project. It returns nil after a diagnostic.
func ReadFile(name string, diags *diag.List) *File {
	return readText(name, filepath.ToSlash(name), MaxDataBytes, diags)
}

// buffers spare a build of thousands of small files as many allocations.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func readText(name, shown string, limit int, diags *diag.List) *File {
	saved := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(saved)
	if saved.Reset(); !readInto(saved, name, shown, limit, diags) {
		return nil
	}
	return NewFile(shown, saved.Bytes(), diags)
}

func readInto(saved *bytes.Buffer, name, shown string, limit int, diags *diag.List) bool {
	// Opened any other way, each file costs four more system calls.
	f, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err == nil {
		defer f.Close()
		_, err = saved.ReadFrom(io.LimitReader(f, int64(limit)+1))
	}
	if err != nil {
		unreadable(shown, err, diags)
		return false
	}
	if saved.Len() > limit {
		diags.Errorf(CodeTooLarge, diag.Place{Path: shown}, "This file is larger than the limit of %d MiB.", limit>>20).
			Advise("Split it into smaller files.")
		return false
	}
	return true
}

func unreadable(shown string, err error, diags *diag.List) {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	diags.Errorf(CodeMissingFile, diag.Place{Path: shown}, "This file cannot be read: %v.", err).
		Advise("Check its name, and that you may open it.")
}

// Place locates length bytes of the text, from offset up to the end of that line at most.
func (f *File) Place(offset, length int) diag.Place {
	offset = min(max(offset, 0), len(f.Text))
	starts := f.lineStarts()
	number := sort.SearchInts(starts, offset+1)
	line, from := f.line(number), offset-starts[number-1]
	return diag.Place{
		Path: f.Path, Line: number, Text: line,
		Column: utf8.RuneCountInString(line[:from]) + 1,
		Length: utf8.RuneCountInString(line[from:min(from+max(length, 0), len(line))]),
	}
}

// PlaceAt locates what a source map gives: a line, and a column in UTF-16 units, both from 1.
func (f *File) PlaceAt(line, column int) diag.Place {
	starts := f.lineStarts()
	line = min(max(line, 1), len(starts))
	text := f.line(line)
	for i, r := range text {
		if column <= 1 {
			return f.Place(starts[line-1]+i, 1)
		}
		column -= utf16.RuneLen(r)
	}
	return f.Place(starts[line-1]+len(text), 1)
}

func (f *File) line(number int) string {
	if number < len(f.lines) {
		return f.Text[f.lines[number-1] : f.lines[number]-1]
	}
	return f.Text[f.lines[number-1]:]
}

func (f *File) lineStarts() []int {
	f.index.Do(func() {
		f.lines = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.lines = append(f.lines, i+1)
			}
		}
	})
	return f.lines
}
