package typescript

import (
	"maps"
	"slices"
	"strings"
)

// plainNames are the built-in types without arguments, in the order of their kinds.
var plainNames = [...]string{"number", "string", "boolean", "null", "undefined", "void", "ElementRef", "FrameworkRef"}

// plainShapes are theirs, which all resolvers share and none writes to.
var plainShapes = [len(plainNames)]shape{
	{kind: kindNumber}, {kind: kindString}, {kind: kindBoolean}, {kind: kindNull},
	{kind: kindUndefined}, {kind: kindVoid}, {kind: kindElementRef}, {kind: kindFrameworkRef},
}

// generics are the built-in types with arguments, and how many each takes.
var generics = map[string]int{
	"Array": 1, "ReadonlyArray": 1, "Readonly": 1, "Partial": 1, "Required": 1, "NonNullable": 1, "ReturnType": 1,
	"Record": 2, "Pick": 2, "Omit": 2, "Exclude": 2, "Extract": 2,
}

func (r *resolver) builtIn(n *node, in *scope) *shape {
	name := strings.Join(n.path, ".")
	if i := slices.Index(plainNames[:], name); i >= 0 && len(n.args) == 0 {
		return &plainShapes[i]
	}
	if name == "never" {
		return union(nil)
	}
	want := generics[name]
	if want == 0 {
		panic(r.unknown(name, n, in))
	}
	if len(n.args) != want {
		panic(r.wrongArguments(n, in, want))
	}
	first, last := in.later(n.args[0]), in.later(n.args[want-1])
	switch name {
	case "Array", "ReadonlyArray":
		return &shape{kind: kindArray, element: first}
	case "Partial", "Required":
		object := *r.asObject(first)
		object.properties = slices.Clone(object.properties)
		for i := range object.properties {
			object.properties[i].optional = name == "Partial"
		}
		return &object
	case "NonNullable":
		return filter(r.force(first), func(part *shape) bool { return part.kind != kindNull && part.kind != kindUndefined })
	case "ReturnType":
		if f := r.force(first); f.kind == kindFunction && f.function.result != nil {
			return r.resolve(f.function.result, f.scope)
		}
		panic(r.fail(n, in, "Write the type out.", "ReturnType needs a function whose return type is written."))
	case "Record":
		b := newObject()
		r.putKeys(b, first, false, func(*shape) *thunk { return last })
		return b.object
	case "Pick", "Omit":
		return r.pick(r.asObject(first), last, name == "Pick")
	case "Exclude", "Extract":
		return r.extract(r.force(first), last, name == "Extract")
	}
	return r.force(first)
}

func filter(s *shape, keep func(*shape) bool) *shape {
	return union(slices.DeleteFunc(slices.Clone(s.alternatives()), func(part *shape) bool { return !keep(part) }))
}

// pick keeps the properties that keys names, or all the others.
func (r *resolver) pick(from *shape, keys *thunk, named bool) *shape {
	listed := newObject()
	r.putKeys(listed, keys, false, func(*shape) *thunk { return keys })
	all := newObject()
	all.putAll(from)
	picked := &shape{kind: kindObject}
	for _, p := range from.properties {
		if _, found := listed.positions[p.name]; found == named {
			picked.properties = append(picked.properties, p)
		}
	}
	if !named {
		picked.element = from.element
		return picked
	}
	for _, p := range listed.object.properties {
		if _, found := all.positions[p.name]; found {
			continue
		}
		p.value = from.element
		if p.value == nil {
			r.report(keys.node, keys.scope, "The type has no property %s.", p.name).Suggest(p.name, from.names())
			panic(unresolved{})
		}
		picked.properties = append(picked.properties, p)
	}
	return picked
}

// extract keeps the alternatives that by covers, or all the others.
func (r *resolver) extract(from *shape, by *thunk, covered bool) *shape {
	covers := map[any]bool{}
	for _, part := range r.force(by).alternatives() {
		if part.kind > kindLiteral {
			panic(r.fail(by.node, by.scope, "Write the type out.",
				"Exclude and Extract can only choose among literals, number, string, boolean and null."))
		}
		covers[part.identity()] = true
	}
	return filter(from, func(part *shape) bool { return (covers[part.identity()] || covers[part.primitive()]) == covered })
}

func (r *resolver) unknown(name string, n *node, in *scope) unresolved {
	switch name {
	case "any", "unknown", "object", "Object", "symbol", "bigint", "Date", "Function", "Promise", "RegExp":
		return r.fail(n, in, typeAdvice, "The type %s cannot be stored or entered.", name)
	case "Map", "ReadonlyMap":
		return r.fail(n, in, "Write Record<string, T> instead.", "A %s cannot be stored.", name)
	case "Set", "ReadonlySet":
		return r.fail(n, in, "Write an array, T[], instead.", "A %s cannot be stored.", name)
	case "int", "integer", "float":
		return r.fail(n, in, `Write number; an input takes "integer": true in its schema.`, "There is no type %s.", name)
	}
	if local := in.file.symbols[name]; local != nil && local.value != nil {
		return r.fail(n, in, "For the type of a constant, write typeof before its name.", "%s is not a type.", name)
	}
	r.undeclared++
	known := slices.Concat(plainNames[:], slices.Sorted(maps.Keys(generics)))
	for name, s := range in.file.symbols {
		if s.isType() || s.link != nil {
			known = append(known, name)
		}
	}
	if d := r.report(n, in, "There is no type %s in this file.", name).Suggest(name, known); d.Near == "" {
		d.Advise("Declare it, or import it from the file that does.")
	}
	return unresolved{}
}
