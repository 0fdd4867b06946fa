package source

import (
	"fmt"
	"slices"
	"strconv"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
)

func (r *decoder) number() (float64, span) {
	at := r.skip()
	n, err := strconv.ParseFloat(r.doc.Text[at.start:at.end], 64)
	if err != nil {
		r.refuse(at, "This number is too large.")
		return 0, at
	}
	return n, at
}

// items calls read for each item of the next array, which read must consume. Once the
// file has too many mistakes it passes over the items, as nothing that they hold would be reported.
func (r *decoder) items(read func()) {
	r.enter()
	depth := len(r.path)
	for i := 0; r.more(); i++ {
		if r.faults > maxFaults {
			r.skip()
			continue
		}
		r.path = append(r.path[:depth], step{index: i})
		read()
	}
	r.path = r.path[:depth]
}

// members is items for an object. It refuses repeated keys, and passes over the file's $schema.
func (r *decoder) members(read func(key string, at span)) {
	r.enter()
	depth := len(r.path)
	seen := map[string]span{}
	for r.more() {
		key, at := r.quoted()
		if r.faults > maxFaults && depth > 0 { // the file's own keys, such as its id, still count
			r.skip()
			continue
		}
		r.path = append(r.path[:depth], step{key, -1})
		if first, repeated := seen[key]; repeated {
			r.skip()
			if d := r.fault(codeRepeatedKey, at, "The key %q is given twice.", brief(key)); r.faults <= maxFaults {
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
}

// brief keeps a message short, whatever the file holds.
func brief(text string) string { return prose.Cut(text, 100) }

// name says which value is being read.
func (r *decoder) name() string {
	for i, s := range slices.Backward(r.path) {
		if s.index < 0 && i == len(r.path)-1 {
			return strconv.Quote(brief(s.key))
		} else if s.index < 0 {
			return fmt.Sprintf("Each item of %q", brief(s.key))
		}
	}
	return "This file's content"
}

func (r *decoder) refuse(at span, format string, args ...any) *diag.Diagnostic {
	return r.fault(CodeWrongValue, at, format, args...)
}

func (r *decoder) fault(code diag.Code, at span, format string, args ...any) *diag.Diagnostic {
	r.faults++
	if r.faults > maxFaults {
		if r.faults == maxFaults+1 {
			(*r.diags)[len(*r.diags)-1].Detail = MoreMistakes
		}
		r.doc.faults = [][]any{nil}
		return new(diag.Diagnostic)
	}
	path := make([]any, len(r.path))
	for i, s := range r.path {
		path[i] = s.index
		if s.index < 0 {
			path[i] = s.key
		}
	}
	r.doc.faults = append(r.doc.faults, path)
	return r.diags.Errorf(code, r.doc.place(at), format, args...)
}
