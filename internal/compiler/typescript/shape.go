package typescript

import "slices"

type kind uint8

const (
	kindNumber kind = iota
	kindString
	kindBoolean
	kindNull
	kindUndefined
	kindVoid
	kindElementRef
	kindFrameworkRef
	kindLiteral  // value
	kindUnion    // parts, none a union; without any, the type never
	kindArray    // element
	kindList     // properties "0", "1"…, of a constant array
	kindObject   // properties and, with an index signature, element
	kindFunction // function, in scope
)

// A shape is a resolved type. What it holds is resolved only on demand, so
// that a part which no signature needs may be anything.
type shape struct {
	kind       kind
	value      any
	parts      []*shape
	element    *thunk
	properties []property
	function   *function
	scope      *scope
}

type property struct {
	name     string
	file     *File
	at       span
	optional bool
	value    *thunk
}

// A thunk is a written type with its scope, or the intersection of two. It is resolved on demand, once.
type thunk struct {
	node  *node
	scope *scope
	both  [2]*thunk
	shape *shape
}

// A scope is where a type is written: its file, and the type parameters around it.
type scope struct {
	file  *File
	outer *scope
	name  string
	bound *thunk
}

func (s *scope) with(name string, bound *thunk) *scope {
	return &scope{file: s.file, outer: s, name: name, bound: bound}
}

func (s *scope) parameter(name string) *thunk {
	for ; s != nil; s = s.outer {
		if s.name == name {
			return s.bound
		}
	}
	return nil
}

func (s *scope) later(n *node) *thunk { return &thunk{node: n, scope: s} }

func literal(value any) *shape { return &shape{kind: kindLiteral, value: value} }

// alternatives returns the parts of a union, or the shape alone.
func (s *shape) alternatives() []*shape {
	if s.kind == kindUnion {
		return s.parts
	}
	return []*shape{s}
}

// primitive returns the kind that a literal belongs to, or the shape's own.
func (s *shape) primitive() kind {
	switch s.value.(type) {
	case float64:
		return kindNumber
	case string:
		return kindString
	case bool:
		return kindBoolean
	}
	return s.kind
}

func (s *shape) index(name string) int {
	return slices.IndexFunc(s.properties, func(p property) bool { return p.name == name })
}

func (s *shape) names() []string {
	names := make([]string, len(s.properties))
	for i, p := range s.properties {
		names[i] = p.name
	}
	return names
}

// identity is equal for two shapes that are plainly the same.
func (s *shape) identity() any {
	switch {
	case s.kind == kindLiteral:
		return s.value
	case s.kind < kindLiteral:
		return s.kind
	}
	return s
}

// union flattens its parts in their order, without those that another covers.
func union(shapes []*shape) *shape {
	parts := make([]*shape, 0, len(shapes))
	seen := map[any]bool{}
	for _, s := range shapes {
		for _, part := range s.alternatives() {
			if id := part.identity(); !seen[id] {
				seen[id] = true
				parts = append(parts, part)
			}
		}
	}
	if seen[true] && seen[false] && !seen[kindBoolean] {
		seen[kindBoolean] = true
		parts = append(parts, &shape{kind: kindBoolean})
	}
	parts = slices.DeleteFunc(parts, func(part *shape) bool { return part.kind == kindLiteral && seen[part.primitive()] })
	if len(parts) == 1 {
		return parts[0]
	}
	return &shape{kind: kindUnion, parts: parts}
}

// An objectBuilder gathers properties in the order in which they first appear.
type objectBuilder struct {
	object    *shape // apart, so that it does not keep the positions alive
	positions map[string]int
}

func newObject() *objectBuilder { return &objectBuilder{&shape{kind: kindObject}, map[string]int{}} }

// expect makes room for so many more properties.
func (b *objectBuilder) expect(n int) { b.object.properties = slices.Grow(b.object.properties, n) }

// put adds a property, or replaces the one of that name.
func (b *objectBuilder) put(p property) {
	if i, found := b.positions[p.name]; found {
		b.object.properties[i] = p
		return
	}
	b.positions[p.name] = len(b.object.properties)
	b.object.properties = append(b.object.properties, p)
}

func (b *objectBuilder) putAll(from *shape) {
	b.expect(len(from.properties))
	for _, p := range from.properties {
		b.put(p)
	}
	if from.element != nil {
		b.object.element = from.element
	}
}

// lazyIntersection joins two thunks, either of which may be nil.
func lazyIntersection(a, b *thunk) *thunk {
	switch {
	case a == nil:
		return b
	case b == nil || a == b:
		return a
	}
	return &thunk{node: b.node, scope: b.scope, both: [2]*thunk{a, b}}
}
