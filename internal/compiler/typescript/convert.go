package typescript

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
)

// partWork is what each part of a finished type costs, as a bundle has to hold it.
const partWork = 20

// convert resolves a written type in full. It is nil after a report, and for a result that is void.
func convert(t *thunk, diags *diag.List, isResult bool) (converted *rulebook.Type, void bool) {
	r := resolver{root: t, diags: diags}
	r.try(func() {
		void = isResult && !slices.ContainsFunc(r.force(t).alternatives(), func(s *shape) bool {
			return s.kind != kindVoid && s.kind != kindUndefined
		})
		if !void {
			converted = r.convert(t, false)
		}
	})
	return converted, void
}

// try runs a step that may unwind, and reports whether it came to its end.
func (r *resolver) try(step func()) (ok bool) {
	defer func(depth int) {
		r.stack = r.stack[:depth]
		if problem := recover(); problem != nil && problem != (unresolved{}) {
			panic(problem)
		}
	}(len(r.stack))
	step()
	return true
}

func (r *resolver) convert(t *thunk, isProperty bool) *rulebook.Type {
	whole := r.force(t)
	r.enter(t)
	if len(r.stack) > maxNesting {
		panic(r.endless())
	}
	r.charge(partWork)
	out := &rulebook.Type{}
	parts := make([]*shape, 0, 1) // most types have one, which needs no allocation
	for _, part := range whole.alternatives() {
		switch {
		case part.kind == kindNull:
			out.Nullable = true
		case part.kind == kindUndefined && isProperty:
			out.Optional = true
		case part.kind == kindUndefined || part.kind == kindVoid:
			panic(r.fail(t.node, t.scope, "For a value that may be absent, write T | null.",
				"%s cannot be stored or entered, as it may be undefined.", t.written()))
		default:
			parts = append(parts, part)
		}
	}
	switch {
	case len(parts) == 0:
		panic(r.fail(t.node, t.scope, typeAdvice, "%s has no room for a value.", t.written()))
	case len(parts) > 1 || parts[0].kind == kindLiteral:
		r.convertLiterals(out, parts, t)
	default:
		r.convertOne(out, parts[0], t)
	}
	r.leave()
	return out
}

var scalarKinds = [...]rulebook.Kind{
	kindNumber: rulebook.Number, kindString: rulebook.String, kindBoolean: rulebook.Boolean,
	kindElementRef: rulebook.ElementRef, kindFrameworkRef: rulebook.FrameworkRef,
}

func (r *resolver) convertLiterals(out *rulebook.Type, parts []*shape, t *thunk) {
	for i, part := range parts {
		switch part.kind {
		case kindLiteral:
			out.Literals = append(out.Literals, part.value)
		case kindBoolean:
			out.Literals = append(out.Literals, true, false)
		default:
			panic(r.fail(t.node, t.scope, "Choose one type, use T | null, or give one object optional properties.",
				"%s is a union of more than literals and null.", t.written()))
		}
		if kind := scalarKinds[part.primitive()]; i == 0 || kind == out.Kind {
			out.Kind = kind
		} else {
			out.Kind = rulebook.Mixed
		}
	}
}

func (r *resolver) convertOne(out *rulebook.Type, s *shape, t *thunk) {
	switch {
	case s.kind == kindFunction:
		panic(r.fail(t.node, t.scope, "Store a name, and look the function up by it.",
			"A function cannot be stored or entered."))
	case s.kind == kindList:
		panic(r.fail(t.node, t.scope, "Put [number] after it for one of its items.",
			"%s is a tuple, which cannot be part of a signature.", t.written()))
	case s.kind == kindArray:
		out.Kind, out.Item = rulebook.Array, r.convert(s.element, false)
	case s.kind == kindObject && s.element != nil:
		out.Kind, out.Item = rulebook.Record, r.convert(s.element, true)
		out.Item.Optional = false
	case s.kind == kindObject:
		out.Kind, out.Properties = rulebook.Object, r.convertProperties(s)
	default:
		out.Kind = scalarKinds[s.kind]
	}
}

// convertProperties goes on after a mistake in one property, to report those in the others.
func (r *resolver) convertProperties(s *shape) ordered.Map[*rulebook.Type] {
	properties := make(ordered.Map[*rulebook.Type], len(s.properties))
	failed := false
	for i, p := range s.properties {
		var converted *rulebook.Type
		reported, undeclared := len(*r.diags), r.undeclared
		if r.try(func() { converted = r.convert(p.value, true) }) {
			converted.Optional = converted.Optional || p.optional
		} else if r.exhausted {
			panic(unresolved{})
		} else if r.undeclared == undeclared && r.describesChildren(s, p.name) {
			*r.diags = (*r.diags)[:reported]
			converted = &rulebook.Type{Kind: rulebook.Record, Item: &rulebook.Type{Kind: rulebook.Mixed}}
		} else {
			failed = true
		}
		properties[i] = ordered.Pair[*rulebook.Type]{Key: p.name, Value: converted}
	}
	if failed {
		panic(unresolved{})
	}
	return properties
}

// describesChildren reports a constructor's children, or a child's params. These are
// checked as the children are built, so their type may be as loose as the author likes.
func (r *resolver) describesChildren(owner *shape, property string) bool {
	if property == "children" {
		return owner == r.root.shape && owner.index("values") >= 0 && owner.index("name") < 0
	}
	return property == "params" && owner.index("framework") >= 0
}
