package runtime

import (
	"math"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// checkWritable refuses an element that a rule may no longer change.
func (n *node) checkWritable() error {
	switch {
	case n.detached:
		return faultf(rulebook.CodeBadWrite, "This %s has been detached, and can no longer be changed.", n.kind.ID).
			advise("Detach it last. After a move to another sheet, use the element that ledger.move returns.")
	case n.tree.removed:
		return faultf(rulebook.CodeBadWrite, "This %s has been removed, and can no longer be changed.", n.tree.root.kind.ID).
			advise("Remove it last.")
	}
	return nil
}

func (r *run) writableField(n *node, name string) (*cell, error) {
	if err := n.checkWritable(); err != nil {
		return nil, err
	}
	c, fault := n.field(name)
	if fault != nil {
		return nil, fault
	}
	return c, r.mayWrite(n, c.ownSecrecy(), name)
}

func (r *run) setField(n *node, field string, value any) error {
	c, err := r.writableField(n, field)
	if err != nil {
		return err
	}
	return c.set(value)
}

func (r *run) addToField(n *node, field string, amount float64) error {
	c, err := r.writableField(n, field)
	if err != nil {
		return err
	}
	stored, ok := c.stored.(float64)
	if !ok {
		return faultf(rulebook.CodeBadWrite,
			"ledger.add needs a number to add to, and the field %s holds %s.", field, rulebook.Quote(c.stored)).
			advise("Use ledger.set.")
	}
	return c.set(stored + amount)
}

// set writes a field, if the value has its type.
func (c *cell) set(value any) error {
	if m := c.node.kind.Fields[c.index].Value.Check(value); m != nil {
		return mistyped(rulebook.CodeBadWrite, "The field "+c.name(), m).advise(writeAdvice(value))
	}
	c.node.tree.write(c, unsignedZero(value))
	return nil
}

func writeAdvice(value any) string {
	if n, ok := value.(float64); ok && (math.IsNaN(n) || math.IsInf(n, 0)) {
		return "Look for a division by zero, or for arithmetic on something that is not a number."
	}
	return "A field keeps the type that its constructor declares."
}

// writableCollection finds the place of one of an element's collections.
func (r *run) writableCollection(n *node, name string) (int, error) {
	if err := n.checkWritable(); err != nil {
		return 0, err
	}
	i, fault := n.collection(name)
	if fault != nil {
		return 0, fault
	}
	return i, r.mayWrite(n, n.kind.Secrecy(name), name)
}

// writableMember finds a member's place in its collection. done completes "can be".
func (r *run) writableMember(n *node, done string) (int, error) {
	if err := n.checkWritable(); err != nil {
		return 0, err
	}
	c, index := n.membership()
	if c == nil {
		r.aboveRoot = r.aboveRoot || n == r.tree.root
		return 0, faultf(rulebook.CodeBadWrite,
			"Only a member of a collection can be %s, and this %s is in none.", done, n.kind.ID).
			advise("Where element.parent(self) is null, refuse() instead.")
	}
	return index, r.mayWrite(n, ledger.Open, n.holder)
}

func (r *run) attach(owner *node, collection, framework string, params any) (ledger.ID, error) {
	i, err := r.writableCollection(owner, collection)
	if err != nil {
		return 0, err
	}
	if err := owner.hasRoom(i); err != nil {
		return 0, err
	}
	member, err := r.constructChild(owner, collection, framework, params)
	if err != nil {
		return 0, err
	}
	return member.ref(), r.record(ledger.Attach, member, len(owner.collections[i].members))
}

func (r *run) detach(member *node) error {
	index, err := r.writableMember(member, "detached")
	if err != nil {
		return err
	}
	return r.record(ledger.Detach, member, index)
}

// move detaches a member, and attaches one rebuilt from its stored state. So all
// that it derives, its depth and its secrecy follow from its new place.
func (r *run) move(member, owner *node, collection string) (ledger.ID, error) {
	index, err := r.writableMember(member, "moved")
	if err != nil {
		return 0, err
	}
	i, err := r.writableCollection(owner, collection)
	if err != nil {
		return 0, err
	}
	for above := owner; above != nil; above = above.parent {
		if above == member {
			return 0, refusal(rulebook.RefusalInsideItself)
		}
	}
	if err := r.record(ledger.Detach, member, index); err != nil {
		return 0, err
	}
	if err := owner.hasRoom(i); err != nil {
		return 0, err
	}
	stored := member.stored()
	if owner.tree != member.tree {
		renumber(stored, owner.tree.next)
	}
	moved, err := r.rebuildChild(owner, collection, stored)
	if err != nil {
		return 0, err
	}
	if owner.tree != member.tree {
		r.noteMove(member, moved)
	}
	return moved.ref(), r.record(ledger.Attach, moved, len(owner.collections[i].members))
}

// renumber gives an element and all below it the ids from next on, and returns the first that it left.
func renumber(e *ledger.Element, next ledger.ID) ledger.ID {
	e.ID = next
	next++
	for _, child := range e.Children.All() {
		next = renumber(child, next)
	}
	for _, members := range e.Collections.All() {
		for _, member := range members {
			next = renumber(member, next)
		}
	}
	return next
}

// record attaches a member to its parent's collection at index, or detaches it from there, and charges for that.
func (r *run) record(op ledger.Op, member *node, index int) error {
	t := member.tree
	t.members = append(t.members, member)
	t.changes = append(t.changes, ledger.Change{
		Op: op, Element: member.parent.id, Name: member.holder, Index: index, Member: member.stored(), Secret: member.secrecy,
	})
	t.shift(op, member, index)
	steps := 0
	member.walk(func(n *node) {
		steps += n.steps()
		if op == ledger.Attach {
			t.added += n.bytes()
		}
	})
	return r.vm.Charge(steps)
}

// checkBytes refuses a run that has added too much. A stored sheet may be past the limit already, and can still shrink.
func (r *run) checkBytes() error {
	added := 0
	for _, t := range r.trees {
		added += t.added
		if added > rulebook.MaxSheetBytes || t.bytes > max(t.bytesBefore, rulebook.MaxSheetBytes) {
			return refusal(rulebook.RefusalSheetFull, ledger.Member{Key: "max", Value: rulebook.MaxSheetBytes >> 20})
		}
	}
	return nil
}
