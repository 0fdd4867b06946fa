package flow

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"fabled.example/fabledc/internal/rulebook"
)

// bind takes a value apart by a pattern, and hands each variable's part to store.
func (w *walk) bind(target ast.Expression, v value, in *scope, store func(unistring.String, value)) {
	switch t := target.(type) {
	case *ast.Identifier:
		store(t.Name, v)
	case *ast.AssignExpression:
		w.bind(t.Left, w.withDefault(v, t.Right, in), in, store)
	case *ast.DotExpression:
		object, name := w.evaluateToEdit(t.Left, in), t.Identifier.Name.String()
		w.checkProperty(object, name, offset(&t.Identifier))
		w.noteEdit(object, t, false)
		w.write(object, constant(name), v)
	case *ast.BracketExpression:
		object, key := w.evaluateToEdit(t.Left, in), w.evaluate(t.Member, in)
		w.noteEdit(object, t, false)
		w.write(object, key, v)
	case *ast.ArrayPattern:
		for i, element := range t.Elements {
			w.bind(element, w.member(v, constant(float64(i))), in, store)
		}
		if t.Rest != nil {
			w.bind(t.Rest, w.method(v, "slice", arguments{list: []value{constant(float64(len(t.Elements)))}}, nil), in, store)
		}
	case *ast.ObjectPattern:
		for _, property := range t.Properties {
			switch p := property.(type) {
			case *ast.PropertyShort:
				w.checkProperty(v, p.Name.Name.String(), offset(p))
				store(p.Name.Name, w.withDefault(w.member(v, constant(p.Name.Name.String())), p.Initializer, in))
			case *ast.PropertyKeyed:
				if key, ok := p.Key.(*ast.StringLiteral); ok && !p.Computed {
					w.checkProperty(v, key.Value.String(), offset(key))
				}
				w.bind(p.Value, w.member(v, w.evaluate(p.Key, in)), in, store)
			}
		}
		w.bind(t.Rest, anything, in, store)
	}
}

func (w *walk) withDefault(v value, fallback ast.Expression, in *scope) value {
	if fallback == nil {
		return v
	}
	given := func(a *atom) bool { return a.kind != literalAtom || a.literal != undefined{} }
	present, absent := v.may(given)
	if !absent {
		return v
	}
	if !present {
		return w.evaluate(fallback, in)
	}
	return join(v.filter(given), w.perhaps(fallback, in)).loosened()
}

// assign adds to what variables may be, since the order of assignments is not followed.
func (w *walk) assign(target ast.Expression, v value, in *scope) {
	w.bind(target, v, in, func(name unistring.String, v value) {
		if changed := in.find(name); changed != nil {
			changed.value = join(changed.value, v).loosened()
		}
	})
}

// write sets a property. Only the building of a constant, such as an enum, is followed exactly.
func (w *walk) write(target, key, v value) {
	name, named := propertyKey(key)
	for _, a := range target.atoms {
		switch {
		case a.table != nil: // rows cannot be changed
		case a.origin != nil && a.origin.of.Kind == rulebook.Record:
			a.origin.each = join(a.origin.each, v)
		case !named || a.kind != objectAtom:
			a.mutate(v)
		case w.loading && target.only() != nil:
			a.set(name, v)
		default:
			old, _ := a.property(name)
			a.set(name, join(old, v).loosened())
		}
	}
}
