package runtime

import (
	"slices"
	"strconv"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// What the host's own work costs, in steps.
const (
	stepsPerNode = 40
	stepsPerCell = 8
)

// A node is a live element.
type node struct {
	place
	id      ledger.ID
	kind    *kind
	depth   int            // 1 at the root
	secrecy ledger.Secrecy // of the most secret slot or collection that it lies in

	cells       []cell // its fields, its refs, then its invariants
	slots       []*node
	collections []collection

	detached bool  // it can be read until the action ends, but not written
	view     *View // nil after anything in or below it changed
	partial  *partialViews
}

// A place is where a node is. It is kept after a detach, so that the rest of the action can still reach the owner.
type place struct {
	tree   *Tree
	parent *node
	holder string // the parent's slot or collection
}

func (n *node) inside(holder string) place { return place{n.tree, n, holder} }

type collection struct {
	members []*node
	readers signal
}

// newNode makes an element with empty refs and no children yet, which its parent does not hold yet.
func (r *run) newNode(id ledger.ID, k *kind, fields []any, at place) (*node, error) {
	n, t := &node{place: at, id: id, kind: k, depth: 1, detached: true}, at.tree
	if at.parent != nil {
		n.depth = at.parent.depth + 1
		n.secrecy = max(at.parent.secrecy, at.parent.kind.Secrecy(at.holder))
	}
	if n.depth > rulebook.MaxDepth {
		return nil, faultf(codeTreeLimit,
			"Elements may hold each other to a depth of %d, and this %s would be deeper.", rulebook.MaxDepth, k.ID)
	}
	if t.size >= rulebook.MaxElements {
		return nil, faultf(codeTreeLimit,
			"One tree may have %d elements, and this %s would be one more.", rulebook.MaxElements, k.ID).
			advise("Keep a count in a field, in place of many members that are alike.")
	}
	n.cells = make([]cell, len(k.rules))
	n.collections = make([]collection, len(k.Collections))
	for i := range n.cells {
		c := &n.cells[i]
		c.node, c.index = n, int32(i)
		switch {
		case c.isInvariant():
			continue
		case c.isRefs():
			c.stored = []any{}
		default:
			c.stored = fields[i]
		}
		c.value, c.bytes = c.stored, int32(ledger.Size(c.stored))
	}
	t.next = max(t.next, id+1)
	t.made = append(t.made, n)
	t.mark(n, false)
	return n, r.vm.Charge(n.steps())
}

func (n *node) steps() int { return stepsPerNode + stepsPerCell*len(n.cells) }

func (n *node) bytes() (sum int) {
	for i := range n.cells {
		sum += int(n.cells[i].bytes)
	}
	return sum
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

// cell returns a field or a list of refs that the node is known to have.
func (n *node) cell(name string) *cell {
	i := n.kind.FieldIndex(name)
	if i < 0 {
		i = slices.Index(n.kind.names, name)
	}
	return &n.cells[i]
}

func (n *node) name() string { return n.cell("name").value.(string) }

func (n *node) refs(name string) (*cell, *rulebook.Collection, *Fault) {
	i, fault := find(n.kind.Refs, name, n.kind.ID, "refs")
	if fault != nil {
		return nil, nil, fault
	}
	return &n.cells[len(n.kind.Fields)+i], n.kind.Refs[i].Value, nil
}

func (n *node) slot(name string) (int, *Fault) {
	return find(n.kind.ChildFrameworks, name, n.kind.ID, "slot")
}

func (n *node) collection(name string) (int, *Fault) {
	return find(n.kind.Collections, name, n.kind.ID, "collection")
}

func find[T any](declared ordered.Map[T], name, framework, what string) (int, *Fault) {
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
