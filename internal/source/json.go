package source

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/diag"
)

// A Document is a well-formed JSON file. A path into it is a list of keys
// (strings) and indexes (ints). After Decode it is safe for concurrent use.
type Document struct {
	*File

	// Lenient makes an unknown key a warning.
	Lenient bool

	// Items counts the members of all its objects and arrays.
	Items int

	plain  string  // the text with comments and trailing commas blanked, so that offsets hold
	faults [][]any // where Decode found mistakes

	mu      sync.Mutex
	members map[int]*container // by the offset of its opening bracket
}

// ParseJSON reads JSON that may have comments and trailing commas.
// It returns nil after a diagnostic, and for a nil file.
func ParseJSON(f *File, diags *diag.List) *Document {
	if f == nil {
		return nil
	}
	scratch := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(scratch)
	scratch.Reset()
	scratch.WriteString(f.Text)
	plain := scratch.Bytes()
	items, deep := blank(plain)
	if deep >= 0 {
		diags.Errorf(CodeTooLarge, f.Place(deep, 1), "This is nested deeper than the limit of %d levels.", MaxNesting).
			Advise("Flatten it.")
		return nil
	}
	if !jsontext.Value(plain).IsValid(jsontext.AllowDuplicateNames(true)) {
		explainSyntax(f, plain, diags)
		return nil
	}
	doc := &Document{File: f, Items: items, plain: f.Text}
	if string(plain) != f.Text {
		doc.plain = string(plain)
	}
	return doc
}

// blank overwrites comments and trailing commas with spaces. It counts [Document.Items],
// and returns the offset of a bracket that is nested too deeply, or -1.
func blank(text []byte) (items, deep int) {
	depth, comma, previous := 0, -1, byte('[')
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch c {
		case ' ', '\t', '\n':
			continue
		case '/':
			if n := commentLength(text[i:]); n > 0 {
				copy(text[i:], strings.Repeat(" ", n))
				i += n - 1
				continue
			}
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			depth++
			if depth > MaxNesting {
				return 0, i
			}
			items++
		case ',':
			items++
		case '}', ']':
			depth--
			if comma >= 0 {
				text[comma] = ' '
			}
			if comma >= 0 || previous == '[' || previous == '{' {
				items--
			}
		}
		comma = -1
		if c == ',' && previous != '[' && previous != '{' {
			comma = i
		}
		previous = c
	}
	return items, -1
}

// commentLength is 0 unless text starts with a whole comment.
func commentLength(text []byte) int {
	if bytes.HasPrefix(text, []byte("//")) {
		line, _, _ := bytes.Cut(text, []byte("\n"))
		return len(line)
	}
	if bytes.HasPrefix(text, []byte("/*")) {
		if end := bytes.Index(text[2:], []byte("*/")); end >= 0 {
			return end + 4
		}
		clear(text[1:]) // nothing after it counts, and the syntax error falls on its slash
	}
	return 0
}

func explainSyntax(f *File, plain []byte, diags *diag.List) {
	dec := jsontext.NewDecoder(bytes.NewBuffer(plain), jsontext.AllowDuplicateNames(true))
	_, err := dec.ReadValue()
	syntax, _ := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case err == nil:
		rest := bytes.TrimLeft(plain[dec.InputOffset():], " \t\n")
		diags.Errorf(codeSyntax, f.Place(len(plain)-len(rest), 1),
			"There is more text after the end of the JSON value.").
			Advise("Look above for a closing bracket that comes too early.")
	case syntax == nil:
		diags.Errorf(codeSyntax, f.Place(0, 0), "This file is empty.").Advise("Write a JSON object in it, or delete it.")
	case errors.Is(err, io.ErrUnexpectedEOF):
		diags.Errorf(codeSyntax, f.Place(len(strings.TrimRight(f.Text, " \t\n")), 1), "The file ends before its JSON does.").
			Advise("Close every quote, { and [.")
	default:
		at := min(int(syntax.ByteOffset), len(f.Text))
		diags.Errorf(codeSyntax, f.Place(at, 1), "This is not valid JSON: %v.", syntax.Err).
			Advise("%s", syntaxAdvice(f.Text[at:], syntax.Err.Error()))
	}
}

func syntaxAdvice(rest, cause string) string {
	switch {
	case strings.IndexAny(rest, "'‘’“”«»") == 0:
		return `Put keys and text between straight double quotes: "like this".`
	case strings.HasPrefix(rest, "\u00a0"):
		return "This is a no-break space: type an ordinary one."
	case strings.HasPrefix(rest, "```"):
		return "Delete the lines of ``` that were copied with the JSON."
	case strings.HasPrefix(rest, "/*"):
		return "Close this comment with */."
	case strings.Contains(cause, "escape"):
		return `Write a backslash as \\, or use / in paths.`
	case strings.Contains(cause, "in string"):
		return `Close the text with ", or write a line break as \n and a tab as \t.`
	case strings.Contains(cause, "expecting ','"):
		return "A comma or a closing bracket is missing before this."
	}
	return `Keys and text go between double quotes; true, false and null are in lower case; decimals are written 0.5.`
}
