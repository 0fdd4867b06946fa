package typescript

import (
	"cmp"
	"slices"
	"strings"
)

// named resolves a type parameter, a declared type or a built-in one.
func (r *resolver) named(n *node, in *scope) *shape {
	if bound := in.parameter(n.path[0]); bound != nil {
		return r.force(bound)
	}
	local := in.file.symbols[n.path[0]]
	// A project may declare the two refs for its editor, which does not change what they are.
	if local == nil || local.link == nil && !local.isType() || n.path[0] == "ElementRef" || n.path[0] == "FrameworkRef" {
		return r.builtIn(n, in)
	}
	s, rest := r.declaration(n, in)
	switch {
	case s.isEnum && len(rest) == 1:
		return r.indexed(enumObject(s), literal(rest[0]), n, in)
	case !s.isType() || len(rest) > 0:
		panic(r.fail(n, in, "For the type of a constant, write typeof before its name.",
			"%s is not a type.", strings.Join(n.path, ".")))
	case s.isEnum:
		values := make([]*shape, len(s.enum))
		for i, m := range s.enum {
			values[i] = r.resolve(m.value, &scope{file: s.file})
		}
		return union(values)
	}
	inner := r.bind(s, n, in)
	if s.alias != nil {
		return r.declared(s.alias, inner)
	}
	if len(s.bases) == 0 && len(s.bodies) == 1 {
		return r.asObject(&thunk{node: s.bodies[0], scope: inner, shape: r.declared(s.bodies[0], inner)})
	}
	b := newObject()
	for _, part := range slices.Concat(s.bases, s.bodies) {
		b.putAll(r.asObject(&thunk{node: part, scope: inner, shape: r.declared(part, inner)}))
	}
	return b.object
}

// declaration finds what a dotted name starts with.
func (r *resolver) declaration(n *node, in *scope) (*symbol, []string) {
	s, rest := in.file.named(n.path)
	if s != nil {
		return s, rest
	}
	if whole, _ := in.file.symbols[n.path[0]].origin(); whole != nil && whole.link.from.Target != nil {
		if found, known := whole.link.from.Target.find(n.path[1]); known && found.symbol == nil {
			whole.link.from.Target.missingExport(r.diags, n.path[1], in.file.place(n.at), "%s does not export %s.")
		}
	}
	panic(unresolved{})
}

// declared resolves a part of a declaration, only once if it has no type parameters.
func (r *resolver) declared(n *node, in *scope) *shape {
	if in.outer != nil {
		return r.resolve(n, in)
	}
	if r.known == nil {
		r.known = map[*node]*thunk{}
	}
	if r.known[n] == nil {
		r.known[n] = in.later(n)
	}
	return r.force(r.known[n])
}

// bind gives the type parameters of s the arguments that n is written with.
func (r *resolver) bind(s *symbol, n *node, in *scope) *scope {
	inner := &scope{file: s.file}
	for i, param := range s.generic {
		switch {
		case i < len(n.args):
			inner = inner.with(param.name, in.later(n.args[i]))
		case param.fallback != nil:
			inner = inner.with(param.name, inner.later(param.fallback))
		default:
			panic(r.wrongArguments(n, in, len(s.generic)))
		}
	}
	if len(n.args) > len(s.generic) {
		panic(r.wrongArguments(n, in, len(s.generic)))
	}
	return inner
}

func (r *resolver) wrongArguments(n *node, in *scope, want int) unresolved {
	r.report(n, in, "%s takes %d between < and >, but has %d.", strings.Join(n.path, "."), want, len(n.args))
	return unresolved{}
}

func enumObject(s *symbol) *shape {
	object, in := &shape{kind: kindObject}, &scope{file: s.file}
	for _, m := range s.enum {
		object.properties = append(object.properties, property{name: m.name, file: s.file, at: m.at, value: in.later(m.value)})
	}
	return object
}

// typeOf resolves the type of a top-level constant, or of a property of one.
func (r *resolver) typeOf(n *node, in *scope) *shape {
	if local := in.file.symbols[n.path[0]]; local == nil || local.link == nil && local.value == nil && !local.isEnum {
		panic(r.fail(n, in, "Write the type out.", "%s is not a constant at the top of this file.", n.path[0]))
	}
	s, rest := r.declaration(n, in)
	var found *shape
	switch {
	case s.isEnum:
		found = enumObject(s)
	case s.value != nil:
		found = r.declared(cmp.Or(s.written, s.value), &scope{file: s.file})
	default:
		panic(r.fail(n, in, "Leave out typeof.", "%s is not a constant.", strings.Join(n.path, ".")))
	}
	for _, name := range rest {
		found = r.indexed(found, literal(name), n, in)
	}
	return found
}

// widened resolves a literal to its primitive type, and an enum member to its enum.
func (r *resolver) widened(n *node, in *scope) *shape {
	if n.op == opTypeof {
		s, rest := in.file.named(n.path)
		if s != nil && s.isEnum && len(rest) == 1 {
			return r.resolve(&node{op: opName, at: n.at, path: n.path[:len(n.path)-1]}, in)
		}
		if s != nil && (s.written != nil || s.value != nil && s.value.op == opUnion) {
			return r.resolve(n, in)
		}
	}
	s := r.resolve(n, in)
	if s.kind == kindLiteral {
		return &shape{kind: s.primitive()}
	}
	return s
}
