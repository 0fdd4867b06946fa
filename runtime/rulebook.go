// Package runtime plays a bundle: it creates elements, runs their actions in a
// sandbox and keeps their derived fields current. It does no I/O.
//
// A method's error is a [*Refusal], a [*Fault], an [*Unknown] or a [*rulebook.Misfit], or one that
// the host's [Sheets] gave. After any of them, nothing has been written.
package runtime

import (
	"fmt"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// A Rulebook is a loaded bundle. It is safe for concurrent use.
type Rulebook struct {
	model   *rulebook.Rulebook
	program *sandbox.Program
	memo    sandbox.Memo
	kinds   map[string]*kind

	mostSecret ledger.Secrecy
	hasRefs    bool

	coverage *Coverage // nil unless it is measured
}

// Load reads a bundle, and trusts none of it. A hostile script can still keep
// the JavaScript compiler busy, so a long-lived host first tries a new bundle in a child process.
func Load(data []byte) (*Rulebook, error) {
	model, err := rulebook.Decode(data)
	if err != nil {
		return nil, err
	}
	rules, diags := compile(model, sandbox.Options{})
	if rules == nil {
		why := diags[0].Message
		if at := diags[0].At; at.Path != "" {
			why = fmt.Sprintf("%s: %s", at, why)
		}
		return nil, fmt.Errorf("the sandbox refuses the bundle's rules: %s", why)
	}
	return rules.Load(model)
}

// Model returns the rulebook's schemas, tables and layouts, which must not be changed.
func (r *Rulebook) Model() *rulebook.Rulebook { return r.model }

// Rules is a compiled script. A compiler makes one to learn what the sandbox
// refuses, and then loads its bundle without compiling twice.
type Rules struct{ program *sandbox.Program }

// Compile checks and compiles the script of a model that is being built, more strictly than [Load]. Of the rest of
// the model it reads only the linked tables, and which functions its Frameworks name. The diagnostics' places are
// like those of a [Fault].
func Compile(model *rulebook.Rulebook) (*Rules, diag.List) {
	return compile(model, sandbox.Options{Building: true})
}

func compile(model *rulebook.Rulebook, options sandbox.Options) (*Rules, diag.List) {
	options.Wanted = calledBy(model)
	program, problems := sandbox.Compile(model.Code.Script, tables{model}, options)
	var diags diag.List
	for _, p := range problems {
		at, _ := model.Code.Locate(p.Offset)
		d := diags.Errorf(p.Code, at, "%s", p.Message)
		d.Hint, d.Near = p.Hint, p.Near
		from, ok := model.Code.Locate(p.From)
		if p.From != 0 && ok && (from.Path != at.Path || from.Line != at.Line) {
			d.Also(from, "the top level gets there by this call")
		}
	}
	if len(diags) > 0 {
		return nil, diags
	}
	return &Rules{program}, nil
}

// Load plays a model that has passed Check, and whose script gave these rules.
func (r *Rules) Load(model *rulebook.Rulebook) (*Rulebook, error) {
	book := r.Bind(model)
	for _, f := range model.Frameworks {
		if missing := book.kinds[f.ID].missing; missing != "" {
			return nil, fmt.Errorf("the bundle's script lacks the function %s", missing)
		}
	}
	return book, nil
}

// Bind plays a linked model that may have mistakes, as a compiler does to try
// presets. Only Frameworks that passed Check, and whose rules compiled, may be created.
func (r *Rules) Bind(model *rulebook.Rulebook) *Rulebook {
	book := &Rulebook{model: model, program: r.program, kinds: make(map[string]*kind, len(model.Frameworks))}
	for _, f := range model.Frameworks {
		book.kinds[f.ID] = newKind(model, model.Framework(f.ID), r.program)
		book.hasRefs = book.hasRefs || len(f.Refs) > 0
		for name := range f.Secret.All() {
			book.mostSecret = max(book.mostSecret, f.Secrecy(name))
		}
	}
	return book
}

func (r *Rulebook) kind(id string) (*kind, *Fault) {
	if k := r.kinds[id]; k != nil && k.missing == "" {
		return k, nil
	}
	return nil, faultf(rulebook.CodeUnknownFramework, "There is no Framework %s.", rulebook.Quote(id)).
		suggest(id, r.model.FrameworkIDs())
}
