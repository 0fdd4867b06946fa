package runtime

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// What the host's own work costs, in steps.
const (
	stepsPerNode = 40
	stepsPerCell = 8
)

func (n *node) steps() int { return stepsPerNode + stepsPerCell*len(n.cells) }

func (n *node) bytes() (sum int) {
	for i := range n.cells {
		sum += n.cells[i].bytes
	}
	return sum
}

// newNode makes an element that has no children yet, and that its parent does not hold yet.
func (r *run) newNode(id ledger.ID, k *kind, stored []any, parent *node, holder string) (*node, error) {
	n := &node{id: id, kind: k, parent: parent, holder: holder, depth: 1, detached: true}
	if parent != nil {
		n.depth = parent.depth + 1
	}
	if n.depth > rulebook.MaxDepth {
		return nil, faultf(codeTreeLimit,
			"Elements may hold each other to a depth of %d, and this %s would be deeper.", rulebook.MaxDepth, k.ID)
	}
	if r.tree.size >= rulebook.MaxElements {
		return nil, faultf(codeTreeLimit,
			"One tree may have %d elements, and this %s would be one more.", rulebook.MaxElements, k.ID).
			advise("Keep a count in a field, in place of many members that are alike.")
	}
	n.cells = make([]cell, len(stored)+len(k.invariants))
	n.collections = make([]collection, len(k.Collections))
	for i := range n.cells {
		c := &n.cells[i]
		c.node, c.index = n, i
		if i < len(stored) {
			c.rules, c.stored, c.value = k.derivers[i], stored[i], stored[i]
			c.bytes = ledger.Size(c.stored)
		} else {
			c.rules = k.invariants[i-len(stored):][:1]
		}
	}
	r.tree.nodes[id], r.tree.next = n, max(r.tree.next, id+1)
	r.made = append(r.made, n)
	r.mark(n, false)
	return n, r.vm.Charge(n.steps())
}

// mark counts one node out of its tree, or into it.
func (r *run) mark(n *node, detached bool) {
	if n.detached == detached {
		return
	}
	n.detached = detached
	if detached {
		r.tree.size--
		r.tree.bytes -= n.bytes()
		r.gone = append(r.gone, n)
	} else {
		r.tree.size++
		r.tree.bytes += n.bytes()
	}
	for i := range n.cells {
		c := &n.cells[i]
		r.tree.cost, c.cost = r.tree.cost-c.cost, 0
		if !detached && c.rules != nil {
			r.invalidate(c)
		}
	}
}

// set checks a value, stores it and records the change. Several writes to one field make one change.
func (r *run) set(c *cell, value any) error {
	if m := c.node.kind.Fields[c.index].Value.Check(value); m != nil {
		return mistyped(rulebook.CodeBadWrite, "The field "+c.name(), m).advise(writeAdvice(value))
	}
	value = unsignedZero(value)
	if ledger.Equal(c.stored, value) {
		return nil
	}
	if c.setIn != r.number {
		c.setIn, c.change = r.number, len(r.changes)
		if r.changes == nil {
			r.changes = make([]ledger.Change, 0, 2)
		}
		r.changes = append(r.changes,
			ledger.Change{Op: ledger.Set, Element: c.node.id, Name: c.name(), Old: ledger.Value{Any: c.stored}})
	}
	r.changes[c.change].New.Any = value
	r.store(c, value)
	return nil
}

func writeAdvice(value any) string {
	if n, ok := value.(float64); ok && n-n != 0 {
		return "Look for a division by zero, or for arithmetic on something that is not a number."
	}
	return "A field keeps the type that its constructor declares."
}

func (r *run) store(c *cell, value any) {
	bytes := ledger.Size(value)
	if !c.node.detached {
		r.tree.bytes += bytes - c.bytes
	}
	r.written += max(0, bytes-c.bytes)
	c.stored, c.bytes = value, bytes
	r.notify(&c.storedReaders)
	if c.rules != nil {
		r.invalidate(c)
		return
	}
	c.value = value
	c.node.dropView()
	r.notify(&c.valueReaders)
}

// move attaches a member to its parent's collection at index, or detaches it from there, and records that.
func (r *run) move(op ledger.Op, member *node, index int) error {
	r.changes = append(r.changes,
		ledger.Change{Op: op, Element: member.parent.id, Name: member.holder, Index: index, Member: member.stored()})
	r.shift(op, member, index)
	steps := 0
	member.walk(func(n *node) {
		steps += n.steps()
		if op == ledger.Attach {
			r.written += n.bytes()
		}
	})
	return r.vm.Charge(steps)
}

func (r *run) shift(op ledger.Op, member *node, index int) {
	i, _ := member.parent.collection(member.holder)
	c := &member.parent.collections[i]
	if op == ledger.Attach {
		c.members = slices.Insert(c.members, index, member)
	} else {
		c.members = slices.Delete(c.members, index, index+1)
	}
	member.walk(func(n *node) { r.mark(n, op == ledger.Detach) })
	member.parent.dropView()
	r.notify(&c.readers)
}

// takeBack applies the reverse of one of this run's own changes, whose nodes are all still at hand.
func (r *run) takeBack(change ledger.Change) {
	if change.Op == ledger.Set {
		c, _ := r.tree.nodes[change.Element].field(change.Name)
		r.store(c, change.New.Any)
		return
	}
	r.shift(change.Op, r.tree.nodes[change.Member.ID], change.Index)
}
