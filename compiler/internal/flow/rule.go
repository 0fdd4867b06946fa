package flow

import (
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

func (c *checker) countRules() (n int) {
	for _, f := range c.book.Frameworks {
		n += len(f.Actions) + len(f.Invariants)
		for _, l := range f.LedgerFunctions {
			n += len(l.Targets())
		}
	}
	return n
}

// framework follows each rule of a Framework.
func (c *checker) framework(f *rulebook.Framework) {
	self := one(&atom{kind: refAtom, framework: f})
	start := func(role *binding.Role, id string) *walk {
		return &walk{checker: c, left: c.steps, role: role, owner: f, id: id}
	}
	w := start(binding.Constructor, f.ID)
	w.run(f.Function(), w.inputs(value{}, f.Inputs)...)
	for _, m := range f.Migrations {
		start(binding.Migration, f.ID).run(m.Function())
	}
	for _, a := range f.Actions {
		w := start(binding.Action, a.ID)
		w.action = a
		args := append([]value{self}, w.inputs(self, a.Inputs)...)
		w.give(args)
		w.run(a.Function(), args...)
	}
	for _, l := range f.LedgerFunctions {
		for _, field := range l.Targets() {
			w := start(binding.LedgerFunction, l.ID)
			w.field, w.clearance = field, max(f.Secrecy(field), c.hidden[f])
			current, name := anything, anything
			if t := f.Field(field); t != nil {
				name = constant(field)
				if t.IsScalar() {
					current, w.gives = w.typed(t, field, false, nil), declaredTypes(t)
				}
			}
			w.run(l.Function(), current, self, name)
		}
	}
	for _, i := range f.Invariants {
		w := start(binding.Invariant, i.ID)
		w.clearance, w.gives = ledger.Nobody, booleanType
		w.run(i.Function(), self)
	}
}

// run follows the function that has a key in the script.
func (w *walk) run(key string, args ...value) {
	if function, found := w.functions.property(key); found {
		w.apply(function, arguments{list: args, open: true}, nil)
		if w.left > 0 {
			w.reportEdits()
			w.trySuspects(function, args)
		}
	}
}

// unreached looks into the top-level functions that no rule calls, for what needs no Framework.
func (c *checker) unreached() {
	for _, v := range c.top.variables {
		if f := v.value.only(); f != nil && f.kind == functionAtom && !c.entered[f.function] {
			(&walk{checker: c}).apply(v.value, arguments{open: true}, nil)
		}
	}
}
