// Package source reads users' files: text, JSON with positions, CSV and workbooks.
package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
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

// block is the stretch of bytes for which a File keeps one count of code points.
const block = 256

// A File is a user's text, as UTF-8 with "\n" line ends. It is safe for concurrent use.
type File struct {
	Path string
	Text string
	Root *Root // of its part, where a build has several

	index sync.Once
	lines []int32 // the offset at which each line starts
	runes []int32 // how many code points start before each block, so that a long line is as quick to place in; nil for ASCII
}

// NewFile decodes text that is saved as UTF-8, or as UTF-16 with its mark. It returns nil when the bytes are not text.
func NewFile(path string, saved []byte, diags *diag.List) *File {
	return decodeFile(path, saved, transform.Nop, diags)
}

// NewEncodedFile is NewFile for text whose encoding its author has stated.
func NewEncodedFile(path string, saved []byte, stated encoding.Encoding, diags *diag.List) *File {
	f := decodeFile(path, saved, stated.NewDecoder(), diags)
	if f == nil || !utf8.Valid(saved) || utf8.RuneCount(saved) == len(saved) {
		return f
	}
	if plain := NewFile(path, saved, new(diag.List)); plain != nil && plain.Text != f.Text {
		diags.Errorf(codeEncoding, diag.Place{Path: path}, "This file is saved as UTF-8, and the stated encoding would garble its accents.").
			Advise(`Take "encoding" out of its table.`)
		return nil
	}
	return f
}

func unixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func decodeFile(path string, saved []byte, decoder transform.Transformer, diags *diag.List) *File {
	text, _, err := transform.String(unicode.BOMOverride(decoder), string(saved))
	text = unixLines(text)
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
	return readText(disk(""), name, filepath.ToSlash(name), MaxDataBytes, diags)
}

// buffers spare a build of thousands of small files as many allocations.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func readText(files fs.FS, name, shown string, limit int, diags *diag.List) *File {
	saved := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(saved)
	saved.Reset()
	if !readInto(saved, files, name, shown, limit, diags) {
		return nil
	}
	return NewFile(shown, saved.Bytes(), diags)
}

func readInto(saved *bytes.Buffer, files fs.FS, name, shown string, limit int, diags *diag.List) bool {
	f, err := files.Open(name)
	if err == nil {
		defer f.Close()
		err = readUpTo(saved, f, int64(limit)+1)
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

// readUpTo asks for the size of a large file only, as that costs a small one more than it saves.
func readUpTo(saved *bytes.Buffer, f fs.File, most int64) error {
	const small = 64 << 10
	n, err := saved.ReadFrom(io.LimitReader(f, min(small, most)))
	if err != nil || n < small {
		return err
	}
	if info, err := f.Stat(); err == nil {
		saved.Grow(int(min(info.Size(), most)))
	}
	_, err = saved.ReadFrom(io.LimitReader(f, most-n))
	return err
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
	f.index.Do(f.makeIndex)
	offset = min(max(offset, 0), len(f.Text))
	number, _ := slices.BinarySearch(f.lines, int32(offset+1))
	start, line := f.line(number)
	before := f.runesBefore(offset)
	return diag.Place{
		Path: f.Path, Line: number, Text: line,
		Column: before - f.runesBefore(start) + 1,
		Length: f.runesBefore(min(offset+max(length, 0), start+len(line))) - before,
	}
}

// PlaceAt locates a line and a column, both from 1.
func (f *File) PlaceAt(line, column int) diag.Place {
	start, text := f.line(line)
	for i := range text {
		if column <= 1 {
			return f.Place(start+i, 1)
		}
		column--
	}
	return f.Place(start+len(text), 1)
}

// ColumnOf converts a column in UTF-16 units, as TypeScript's tools count, to one in code points.
func (f *File) ColumnOf(line, units int) int {
	_, text := f.line(line)
	column := 1
	for _, r := range text {
		if units <= 1 {
			break
		}
		units -= utf16.RuneLen(r)
		column++
	}
	return column
}

// line gives the line of that number, or the nearest that there is.
func (f *File) line(number int) (start int, text string) {
	f.index.Do(f.makeIndex)
	number = min(max(number, 1), len(f.lines))
	start = int(f.lines[number-1])
	if number < len(f.lines) {
		return start, f.Text[start : f.lines[number]-1]
	}
	return start, f.Text[start:]
}

func (f *File) runesBefore(offset int) int {
	if f.runes == nil {
		return offset
	}
	return int(f.runes[offset/block] + runeStarts(f.Text[offset-offset%block:offset]))
}

func (f *File) makeIndex() {
	f.lines = make([]int32, 0, strings.Count(f.Text, "\n")+1)
	start := 0
	for line := range strings.SplitSeq(f.Text, "\n") {
		f.lines = append(f.lines, int32(start))
		start += len(line) + 1
	}
	if utf8.RuneCountInString(f.Text) == len(f.Text) {
		return
	}
	f.runes = make([]int32, len(f.Text)/block+1)
	for i := 1; i < len(f.runes); i++ {
		f.runes[i] = f.runes[i-1] + runeStarts(f.Text[(i-1)*block:i*block])
	}
}

func runeStarts(text string) (n int32) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}
