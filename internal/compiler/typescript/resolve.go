package typescript

import (
	"strconv"

	"fabled.example/fabledc/diag"
)

const (
	maxWork  = 500_000        // steps for one type, as aliases can double its size at each line
	maxStack = 4 * maxNesting // one level of a type may take several thunks
)

const typeAdvice = "Use number, string, boolean, a union of literals, or an array, an object, a Record or T | null of those."

// A resolver turns one written type into a shape. A mistake unwinds it by a panic of unresolved.
type resolver struct {
	root  *thunk
	diags *diag.List
	known map[*node]*thunk // declarations without type parameters
	stack []*thunk         // the types being resolved or converted
	work  int

	undeclared int  // the names met that nothing declares
	exhausted  bool // the type is too large or endless, so nothing more is worth a report
}

type unresolved struct{}

// report adds a mistake; the caller then panics with unresolved.
func (r *resolver) report(n *node, in *scope, format string, args ...any) *diag.Diagnostic {
	return r.diags.Errorf(codeType, in.file.place(n.at), format, args...)
}

func (r *resolver) fail(n *node, in *scope, hint, format string, args ...any) unresolved {
	r.report(n, in, format, args...).Advise("%s", hint)
	return unresolved{}
}

func (r *resolver) charge(steps int) {
	r.work += steps
	if r.work > maxWork {
		r.exhausted = true
		panic(r.fail(r.root.node, r.root.scope,
			"Use an array or a Record for what repeats.", "This type is too large once it is written out in full."))
	}
}

// enter pushes t until leave. A recursive type overflows the stack, and the entry
// in its middle, which is sure to be part of the recursion, gets the blame.
func (r *resolver) enter(t *thunk) {
	r.stack = append(r.stack, t)
	if len(r.stack) > maxStack {
		panic(r.endless())
	}
	r.charge(1)
}

func (r *resolver) leave() { r.stack = r.stack[:len(r.stack)-1] }

func (r *resolver) endless() unresolved {
	r.exhausted = true
	t := r.stack[len(r.stack)/2]
	return r.fail(t.node, t.scope, "For things that hold others of their kind, use a collection.",
		"This type contains itself, or nests more than %d levels deep.", maxNesting)
}

func (r *resolver) force(t *thunk) *shape {
	if t.shape == nil {
		r.enter(t)
		if t.both[0] != nil {
			t.shape = r.intersect(r.force(t.both[0]), r.force(t.both[1]), t)
		} else {
			t.shape = r.compute(t.node, t.scope)
		}
		r.leave()
	}
	r.charge(1 + len(t.shape.parts) + len(t.shape.properties))
	return t.shape
}

func (r *resolver) resolve(n *node, in *scope) *shape { return r.force(in.later(n)) }

func (r *resolver) compute(n *node, in *scope) *shape {
	switch n.op {
	case opName:
		return r.named(n, in)
	case opLiteral:
		return literal(n.value)
	case opUnion:
		parts := make([]*shape, len(n.args))
		for i, arg := range n.args {
			parts[i] = r.resolve(arg, in)
		}
		return union(parts)
	case opIntersection:
		all := r.resolve(n.args[0], in)
		for _, arg := range n.args[1:] {
			all = r.intersect(all, r.resolve(arg, in), in.later(n))
		}
		return all
	case opArray:
		return &shape{kind: kindArray, element: in.later(n.args[0])}
	case opList:
		list := &shape{kind: kindList, element: in.later(&node{op: opUnion, at: n.at, args: n.args})}
		for i, item := range n.args {
			list.properties = append(list.properties, property{name: strconv.Itoa(i), value: in.later(item)})
		}
		return list
	case opObject:
		return r.object(n, in)
	case opMapped:
		return r.mapped(n, in)
	case opTemplate:
		return r.template(n, in)
	case opKeyof:
		return r.keys(in.later(n.args[0]))
	case opIndex:
		return r.indexed(r.resolve(n.args[0], in), r.resolve(n.args[1], in), n.args[1], in)
	case opTypeof:
		return r.typeOf(n, in)
	case opWiden:
		return r.widened(n.args[0], in)
	case opFunction:
		return &shape{kind: kindFunction, function: n.value.(*function), scope: in}
	}
	panic(r.fail(n, in, typeAdvice, "%s cannot be part of a signature.", n.value))
}

func (r *resolver) object(n *node, in *scope) *shape {
	b := newObject()
	b.expect(len(n.members))
	for _, m := range n.members {
		value := in.later(m.value)
		switch {
		case m.spread:
			b.putAll(r.asObject(value))
		case m.key != nil:
			r.putKeys(b, in.later(m.key), m.optional, func(*shape) *thunk { return value })
		default:
			b.put(property{m.name, in.file, m.at, m.optional, value})
		}
	}
	return b.object
}

// putKeys adds a property for each literal among the keys, and an index signature for string.
func (r *resolver) putKeys(b *objectBuilder, keys *thunk, optional bool, value func(key *shape) *thunk) {
	alternatives := r.force(keys).alternatives()
	b.expect(len(alternatives))
	for _, key := range alternatives {
		switch key.kind {
		case kindLiteral:
			b.put(property{keyText(key.value), keys.scope.file, keys.node.at, optional, value(key)})
		case kindString, kindNumber, kindFrameworkRef:
			b.object.element = value(key)
		default:
			panic(r.fail(keys.node, keys.scope,
				`Write string, or a union such as "str" | "dex".`, "This type cannot be the key of an object."))
		}
	}
}

func (r *resolver) mapped(n *node, in *scope) *shape {
	b := newObject()
	keys := in.later(n.args[0])
	r.putKeys(b, keys, n.value == "?", func(key *shape) *thunk {
		return in.with(n.path[0], &thunk{node: keys.node, scope: in, shape: key}).later(n.args[1])
	})
	if keys.node.op == opKeyof && n.value == "" {
		for _, p := range r.resolve(keys.node.args[0], in).properties {
			if i, found := b.positions[p.name]; found {
				b.object.properties[i].optional = p.optional
			}
		}
	}
	return b.object
}

func (r *resolver) asObject(t *thunk) *shape {
	s := r.force(t)
	if s.kind != kindObject {
		panic(r.fail(t.node, t.scope, "Name an interface, or write the properties out.", "An object type is needed here."))
	}
	return s
}

func (r *resolver) keys(of *thunk) *shape {
	object := r.asObject(of)
	if object.element != nil {
		return &shape{kind: kindString}
	}
	keys := make([]*shape, len(object.properties))
	for i, p := range object.properties {
		keys[i] = literal(p.name)
		if text := p.file.text(p.at); text != "" && isDigit(text[0]) {
			n, _ := numberValue(p.name)
			keys[i] = literal(n)
		}
	}
	return union(keys)
}

// indexed resolves of[keys], where at is the place to blame.
func (r *resolver) indexed(of, keys *shape, at *node, in *scope) *shape {
	var found []*shape
	for _, s := range of.alternatives() {
		for _, key := range keys.alternatives() {
			r.charge(len(s.properties) / 16)
			name := keyText(key.value)
			switch i := s.index(name); {
			case key.kind == kindLiteral && i >= 0:
				found = append(found, r.force(s.properties[i].value))
				if s.properties[i].optional {
					found = append(found, &shape{kind: kindUndefined})
				}
			case s.element != nil && (key.primitive() == kindNumber || key.primitive() == kindString && s.kind == kindObject):
				found = append(found, r.force(s.element))
			case key.kind == kindLiteral:
				r.report(at, in, "The type has no property %s.", name).Suggest(name, s.names())
				panic(unresolved{})
			default:
				panic(r.fail(at, in, `Write List[number] for an array's items, or Thing["name"] for a property.`,
					"The type cannot be indexed in this way."))
			}
		}
	}
	return union(found)
}

func (r *resolver) intersect(a, b *shape, at *thunk) *shape {
	var parts []*shape
	for _, x := range a.alternatives() {
		for _, y := range b.alternatives() {
			r.charge(1 + len(x.properties) + len(y.properties))
			if part := intersectParts(x, y); part != nil {
				parts = append(parts, part)
			}
		}
	}
	if len(parts) == 0 && len(a.alternatives()) > 0 && len(b.alternatives()) > 0 && at.both[0] != nil {
		panic(r.fail(at.node, at.scope, "Give it the same type on both sides of the &.",
			"This property has another type elsewhere in the intersection."))
	}
	return union(parts)
}

// intersectParts is the intersection of two shapes that are no unions, or nil if it is empty.
func intersectParts(x, y *shape) *shape {
	switch {
	case x.identity() == y.identity() || x.kind == kindLiteral && y.kind == x.primitive():
		return x
	case y.kind == kindLiteral && x.kind == y.primitive():
		return y
	case x.kind == kindArray && y.kind == kindArray:
		return &shape{kind: kindArray, element: lazyIntersection(x.element, y.element)}
	case x.kind == kindObject && y.kind == kindObject:
		b := newObject()
		b.putAll(x)
		for _, p := range y.properties {
			if i, found := b.positions[p.name]; found {
				p.optional = p.optional && x.properties[i].optional
				p.value = lazyIntersection(x.properties[i].value, p.value)
			}
			b.put(p)
		}
		b.object.element = lazyIntersection(x.element, y.element)
		return b.object
	case x.primitive() <= kindBoolean && y.kind == kindObject: // a brand, which no value carries
		return x
	case y.primitive() <= kindBoolean && x.kind == kindObject:
		return y
	}
	return nil
}
