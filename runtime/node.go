package runtime

import (
	"slices"
	"strconv"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A node is a live element.
type node struct {
	id     ledger.ID
	kind   *kind
	parent *node  // kept after a detach, so that the rest of the action can still reach the owner
	holder string // the parent's slot or collection
	depth  int    // 1 at the root

	cells       []cell // its fields, then its invariants
	slots       []*node
	collections []collection

	detached bool  // it can be read until the action ends, but not written
	view     *View // nil after anything in or below it changed
}

type collection struct {
	members []*node
	readers signal
}

func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, child := range n.slots {
		child.walk(visit)
	}
	for i := range n.collections {
		for _, member := range n.collections[i].members {
			member.walk(visit)
		}
	}
}

func (n *node) dropView() {
	for ; n != nil && n.view != nil; n = n.parent {
		n.view = nil
	}
}

func (n *node) field(name string) (*cell, *Fault) {
	if i := n.kind.FieldIndex(name); i >= 0 {
		return &n.cells[i], nil
	}
	return nil, faultf(rulebook.CodeUnknownField, "The Framework %s has no field %s.", n.kind.ID, rulebook.Quote(name)).
		suggest(name, n.kind.Fields.Keys())
}

func (n *node) slot(name string) (int, *Fault) {
	return place(n.kind.ChildFrameworks, name, n.kind.ID, "slot")
}

func (n *node) collection(name string) (int, *Fault) {
	return place(n.kind.Collections, name, n.kind.ID, "collection")
}

func place[T any](declared ordered.Map[T], name, framework, what string) (int, *Fault) {
	for i := range declared {
		if declared[i].Key == name {
			return i, nil
		}
	}
	return 0, faultf(rulebook.CodeUnknownSlot, "The Framework %s has no %s %s.", framework, what, rulebook.Quote(name)).
		suggest(name, declared.Keys())
}

// membership gives the collection that holds the node, and its place there; nil for a root or a slot's child.
func (n *node) membership() (*collection, int) {
	if n.parent == nil {
		return nil, 0
	}
	i := slices.Index(n.parent.kind.Collections.Keys(), n.holder)
	if i < 0 {
		return nil, 0
	}
	c := &n.parent.collections[i]
	return c, slices.Index(c.members, n)
}

// path leads from the root to the node, and to its field where name is one.
func (n *node) path(name string) string {
	if n.parent == nil {
		return name
	}
	step := n.holder
	if c, i := n.membership(); c != nil {
		step += "." + strconv.Itoa(i)
	}
	return n.parent.path(joinPath(step, name))
}

func joinPath(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "." + second
}

// stored copies out what is kept of the node and all below it.
func (n *node) stored() *ledger.Element {
	e := &ledger.Element{ID: n.id, Framework: n.kind.ID, Migrations: len(n.kind.Migrations)}
	e.Values = n.fields(func(c *cell) any { return c.stored })
	e.Children, e.Collections = below(n, (*node).stored)
	return e
}

func (n *node) fields(value func(*cell) any) ledger.Object {
	fields := make(ledger.Object, len(n.kind.Fields))
	for i := range fields {
		fields[i] = ledger.Member{Key: n.kind.Fields[i].Key, Value: value(&n.cells[i])}
	}
	return fields
}

// below converts a node's children and members.
func below[T any](n *node, convert func(*node) T) (children ordered.Map[T], collections ordered.Map[[]T]) {
	for i, child := range n.slots {
		children = append(children, ordered.Pair[T]{Key: n.kind.ChildFrameworks[i].Key, Value: convert(child)})
	}
	for i := range n.collections {
		members := make([]T, len(n.collections[i].members))
		for j, member := range n.collections[i].members {
			members[j] = convert(member)
		}
		collections = append(collections, ordered.Pair[[]T]{Key: n.kind.Collections[i].Key, Value: members})
	}
	return children, collections
}
