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

func (c *checker) start(f *rulebook.Framework, role *binding.Role, id string) *walk {
	return &walk{checker: c, left: c.steps, role: role, owner: f, id: id}
}

// constructor follows a Framework's constructor, and the summaries of its steps.
func (c *checker) constructor(f *rulebook.Framework) {
	w := c.start(f, binding.Constructor, f.ID)
	args := w.inputs(value{}, f.Inputs)
	w.run(f.Function(), args...)
	for _, s := range f.Sections {
		if s != nil && s.Summary != "" {
			c.keepSentences(c.start(f, binding.Summary, s.Summary).run(s.Key(f), taken(s.Takes, f.Inputs, args)...))
		}
	}
}

// framework follows each rule of a Framework.
func (c *checker) framework(f *rulebook.Framework) {
	self := one(&atom{kind: refAtom, framework: f})
	c.constructor(f)
	for _, m := range f.Migrations {
		c.start(f, binding.Migration, f.ID).run(m.Function())
	}
	for _, a := range f.Actions {
		w := c.start(f, binding.Action, a.ID)
		w.action = a
		args := append([]value{self}, w.inputs(self, a.Inputs)...)
		w.give(args)
		w.run(a.Function(), args...)
	}
	for _, l := range f.LedgerFunctions {
		for _, field := range l.Targets() {
			w := c.start(f, binding.LedgerFunction, l.ID)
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
		w := c.start(f, binding.Invariant, i.ID)
		w.clearance, w.gives = ledger.Nobody, booleanType
		w.run(i.Function(), self)
	}
}

// run follows the function that has a key in the script, and returns its result.
func (w *walk) run(key string, args ...value) value {
	function, found := w.functions.property(key)
	if !found {
		return anything
	}
	result := w.apply(function, arguments{list: args, open: true}, nil)
	if w.left > 0 {
		w.reportEdits()
		w.trySuspects(function, args)
	}
	return result
}

// unreached looks into the top-level functions that no rule calls, for what needs no Framework.
func (c *checker) unreached() {
	for _, v := range c.top.variables {
		if f := v.value.only(); f != nil && f.kind == functionAtom && !c.entered[f.function] {
			(&walk{checker: c}).apply(v.value, arguments{open: true}, nil)
		}
	}
}
