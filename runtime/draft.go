package runtime

import (
	"slices"

	"fabled.example/fabledc/ledger"
)

// usualChanges is how many changes most actions make to their own sheet.
const usualChanges = 2

// A draft is what the current run has done to one tree, with all that is needed to take it back.
type draft struct {
	number int    // counts the tree's runs, from 1
	place  int    // among the run's trees
	sheet  string // the host's id for the tree

	nextBefore  ledger.ID
	bytesBefore int

	changes          []ledger.Change
	members          []*node // that of each Attach and Detach among the changes
	added            int     // the bytes that the changes added, whatever was taken away afterwards
	created, removed bool

	made, gone []*node // nodes made, and nodes detached
	stale      []*cell // each cell that went stale, once
}

// mark counts one node out of its tree, or into it.
func (t *Tree) mark(n *node, detached bool) {
	if n.detached == detached {
		return
	}
	n.detached = detached
	if detached {
		t.size--
		t.bytes -= n.bytes()
		t.gone = append(t.gone, n)
	} else {
		t.size++
		t.bytes += n.bytes()
		t.nodes[n.id] = n
	}
	for i := range n.cells {
		c := &n.cells[i]
		t.cost -= int(c.cost)
		c.cost = 0
		if !detached && c.rules() != nil {
			t.invalidate(c)
		}
	}
}

// write stores a value that has been checked, and records that. Several writes to one cell make one change.
func (t *Tree) write(c *cell, value any) {
	if ledger.Equal(c.stored, value) {
		return
	}
	if c.setIn != t.number {
		c.setIn, c.change = t.number, len(t.changes)
		change := ledger.Change{Op: ledger.Set, Element: c.node.id, Name: c.name(), Old: ledger.Value{Any: c.stored}}
		change.Secret = max(c.node.secrecy, c.ownSecrecy())
		if c.isRefs() {
			change.Op = ledger.Refs
		}
		if t.changes == nil && t.place == 0 {
			t.changes = make([]ledger.Change, 0, usualChanges)
		}
		t.changes = append(t.changes, change)
	}
	t.changes[c.change].New.Any = value
	t.store(c, value)
}

func (t *Tree) store(c *cell, value any) {
	growth := ledger.Size(value) - int(c.bytes)
	if !c.node.detached {
		t.bytes += growth
	}
	t.added += max(0, growth)
	c.stored = value
	c.bytes += int32(growth)
	if c.storedReaders != nil {
		t.notify(c.storedReaders)
	}
	if c.rules() != nil {
		t.invalidate(c)
		return
	}
	c.value = value
	c.node.dropView()
	t.notify(&c.valueReaders)
}

// shift attaches a member to its parent's collection at index, or detaches it from there.
func (t *Tree) shift(op ledger.Op, member *node, index int) {
	i, _ := member.parent.collection(member.holder)
	c := &member.parent.collections[i]
	if op == ledger.Attach {
		c.members = slices.Insert(c.members, index, member)
	} else {
		c.members = slices.Delete(c.members, index, index+1)
	}
	member.walk(func(n *node) { t.mark(n, op == ledger.Detach) })
	member.parent.dropView()
	t.notify(&c.readers)
}

// revert takes back the draft's changes, and leaves what they touched for resettle.
func (t *Tree) revert() {
	members := t.members
	for _, change := range ledger.Revert(t.changes) {
		if change.Member == nil {
			t.store(t.nodes[change.Element].cell(change.Name), change.New.Any)
			continue
		}
		last := len(members) - 1
		t.shift(change.Op, members[last], change.Index)
		members = members[:last]
	}
	for _, n := range t.made {
		t.mark(n, true)
	}
	for _, c := range t.stale {
		c.value = c.before
	}
	t.next = t.nextBefore
	t.unsettled = append(t.unsettled, t.stale...)
}

// sweep forgets the nodes that the run left detached.
func (t *Tree) sweep() {
	for _, n := range t.gone {
		if !n.detached {
			continue
		}
		if t.nodes[n.id] == n { // else it moved within the tree, and its id lives on
			delete(t.nodes, n.id)
		}
		for i := range n.cells {
			n.cells[i].round++
		}
	}
}
