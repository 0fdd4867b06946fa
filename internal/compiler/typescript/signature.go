package typescript

import (
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// A Signature is the head of an exported function.
type Signature struct {
	At       diag.Place // the function's name
	Params   []Param
	Result   *rulebook.Type // nil if it is Void, if there is NoResult, or after a report
	ResultAt diag.Place     // the return type, or where it belongs
	Void     bool           // the return type is void, undefined or never
	NoResult bool           // no return type is written

	result *thunk
}

// A Param is one parameter of a Signature.
type Param struct {
	Name   string         // empty if it is Destructured
	At     diag.Place     // its name
	Type   *rulebook.Type // nil if it is Untyped, or after a report
	TypeAt diag.Place     // its type, or else its name

	Default, Optional, Rest, Destructured, Untyped bool
}

// Function resolves the signature of a file's export, which the place asks for.
// It is nil if there is none, or if a mistake that has its own report hides it.
func (p *Program) Function(path, name string, askedAt diag.Place) (*Signature, diag.List) {
	f := p.byPath[path]
	if f == nil || !f.read {
		return nil, nil
	}
	var diags diag.List
	found, known := f.find(name)
	if found.symbol == nil {
		if known {
			f.missingExport(&diags, name, askedAt, "%s does not export a function %s.")
		}
		return nil, diags
	}
	c, ok := found.callable()
	if !ok {
		if s, _ := found.symbol.origin(); s != nil && s.at.length > 0 {
			diags.Errorf(codeNoExport, s.file.place(s.at), "%s is exported, but is not written as a function.", name).
				Also(askedAt, "it is asked for here").Advise("Write export function %s(…) { … }.", name)
		}
		return nil, diags
	}
	sig := c.signature(&diags)
	return sig, diags
}

// signature takes each type from the function itself, or else from its variable's annotation.
func (c callable) signature(diags *diag.List) *Signature {
	own, in := c.head.value.value.(*function), &scope{file: c.head.file}
	declared := &shape{function: &function{}}
	if c.written != nil {
		r := resolver{root: (&scope{file: c.written.file}).later(c.written.written), diags: diags}
		if !r.try(func() { declared = r.head(r.root) }) {
			return nil
		}
	}
	file := in.file
	sig := &Signature{At: c.at.file.place(c.at.at), Params: make([]Param, len(own.params)), ResultAt: file.place(own.close)}
	for i, p := range own.params {
		param := Param{Name: p.name, At: file.place(p.at),
			Default: p.defaulted, Optional: p.optional, Rest: p.rest, Destructured: p.destructured}
		written := in.later(p.annotation)
		if written.node == nil && i < len(declared.function.params) {
			written = declared.scope.later(declared.function.params[i].annotation)
			param.Optional = declared.function.params[i].optional
		}
		param.TypeAt, param.Untyped = param.At, written.node == nil
		if !param.Untyped {
			param.TypeAt = written.place()
			param.Type, _ = convert(written, diags, false)
		}
		sig.Params[i] = param
	}
	sig.result = in.later(own.result)
	if own.result == nil {
		sig.result = declared.scope.later(declared.function.result)
	}
	sig.NoResult = sig.result.node == nil
	if !sig.NoResult {
		sig.ResultAt = sig.result.place()
		sig.Result, sig.Void = convert(sig.result, diags, true)
	}
	return sig
}

// head resolves a function type, or an object type with one call signature.
func (r *resolver) head(t *thunk) *shape {
	s := r.force(t)
	if s.kind == kindObject && len(s.properties) == 1 && s.properties[0].name == "" {
		s = r.force(s.properties[0].value)
	}
	if s.kind != kindFunction {
		panic(r.fail(t.node, t.scope, "Take it away, and give each parameter and the result a type.",
			"This is not the type of a function."))
	}
	return s
}

func (t *thunk) place() diag.Place { return t.scope.file.place(t.node.at) }

// written is the type as the author spelt it, if that is short.
func (t *thunk) written() string {
	const short = 60
	if text := t.scope.file.text(t.node.at); len(text) <= short && !strings.Contains(text, "\n") {
		return "The type " + text
	}
	return "This type"
}

// ResultPlace locates a property of the Result, through nested objects, or else as near to it as exists.
func (s *Signature) ResultPlace(path ...string) diag.Place {
	at, t := s.ResultAt, s.result
	for _, name := range path {
		if t.shape == nil || t.shape.kind != kindObject || t.shape.index(name) < 0 {
			break
		}
		p := t.shape.properties[t.shape.index(name)]
		at, t = p.file.place(p.at), p.value
	}
	return at
}
