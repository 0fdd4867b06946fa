package source

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/diag"
)

// peek gives the kind of the next value, with 't' for either boolean.
func (r *decoder) peek() jsontext.Kind {
	if kind := r.tokens.PeekKind(); kind != 'f' {
		return kind
	}
	return 't'
}

func (r *decoder) skip() span {
	value, _ := r.tokens.ReadValue()
	end := int(r.tokens.InputOffset())
	return span{end - len(value), end}
}

func (r *decoder) text() (string, span) {
	at := r.skip()
	if inner := r.doc.Text[at.start+1 : at.end-1]; strings.IndexByte(inner, '\\') < 0 {
		return inner, at
	}
	text, _ := jsontext.AppendUnquote(nil, r.doc.plain[at.start:at.end])
	return string(text), at
}

func (r *decoder) number() (float64, span) {
	at := r.skip()
	n, err := strconv.ParseFloat(r.doc.Text[at.start:at.end], 64)
	if err != nil {
		r.refuse(at, "This number is too large.")
		return 0, at
	}
	return n, at
}

// items calls read for each item of the next array, which read must consume.
func (r *decoder) items(read func()) {
	_, _ = r.tokens.ReadToken()
	depth := len(r.path)
	for i := 0; r.peek() != ']'; i++ {
		r.path = append(r.path[:depth], step{index: i})
		read()
	}
	r.path = r.path[:depth]
	_, _ = r.tokens.ReadToken()
}

// members is items for an object. It refuses repeated keys, and passes over the file's $schema.
func (r *decoder) members(read func(key string, at span)) {
	_, _ = r.tokens.ReadToken()
	depth := len(r.path)
	seen := map[string]span{}
	for r.peek() != '}' {
		key, at := r.text()
		r.path = append(r.path[:depth], step{key, -1})
		if first, repeated := seen[key]; repeated {
			r.skip()
			if d := r.fault(codeRepeatedKey, at, "The key %q is given twice.", key); r.faults <= maxFaults {
				d.Also(r.doc.place(first), "It is first given here.").Advise("Keep one of the two.")
			}
			continue
		}
		seen[key] = at
		if depth == 0 && key == "$schema" {
			r.skip()
			continue
		}
		read(key, at)
	}
	r.path = r.path[:depth]
	_, _ = r.tokens.ReadToken()
}

// name says which value is being read.
func (r *decoder) name() string {
	for i, s := range slices.Backward(r.path) {
		if s.index < 0 && i == len(r.path)-1 {
			return strconv.Quote(s.key)
		} else if s.index < 0 {
			return fmt.Sprintf("Each item of %q", s.key)
		}
	}
	return "This file's content"
}

func (r *decoder) refuse(at span, format string, args ...any) *diag.Diagnostic {
	return r.fault(CodeWrongValue, at, format, args...)
}

func (r *decoder) fault(code diag.Code, at span, format string, args ...any) *diag.Diagnostic {
	if r.faults++; r.faults > maxFaults {
		r.doc.faults = [][]any{nil}
		return new(diag.Diagnostic)
	}
	path := make([]any, len(r.path))
	for i, s := range r.path {
		if path[i] = s.index; s.index < 0 {
			path[i] = s.key
		}
	}
	r.doc.faults = append(r.doc.faults, path)
	return r.diags.Errorf(code, r.doc.place(at), format, args...)
}
