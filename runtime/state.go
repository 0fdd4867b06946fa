package runtime

import (
	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// rebuildBudget leaves room for rebuilding and migrating, as deriving alone may take a whole budget.
const rebuildBudget = 4 * sandbox.Budget

// Save returns the stored state as JSON, the same bytes for the same state.
func (t *Tree) Save() []byte {
	t.mu.Lock()
	state := ledger.State{Version: ledger.StateVersion, Next: t.next, Root: t.root.stored()}
	t.mu.Unlock()
	data, err := json.Marshal(state)
	if err != nil {
		panic(err) // every stored value has passed its type's check
	}
	return data
}

// Restore brings back a saved tree. It runs the migrations that each element has
// not had, checks every value's type, derives every field and tests the invariants.
func (r *Rulebook) Restore(saved []byte) (*Tree, error) {
	var state ledger.State
	if err := json.Unmarshal(saved, &state); err != nil {
		return nil, faultf(codeStoredData, "This is not a saved element: %v", err)
	}
	if state.Version > ledger.StateVersion {
		return nil, faultf(codeStoredData, "This element was saved in the newer format %d.", state.Version).
			advise("Upgrade fabledc.")
	}
	if state.Version < 1 || state.Root == nil || state.Root.ID != ledger.Root {
		return nil, faultf(codeStoredData, "This is not a saved element.")
	}
	k, fault := r.kind(state.Root.Framework)
	if fault != nil {
		return nil, fault
	}
	t := r.newTree()
	err := t.transact(rebuildBudget, func(r *run) (err error) {
		if t.root, err = r.rebuild(k, state.Root, place{tree: t}); err != nil {
			return err
		}
		return r.settle()
	})
	if err != nil {
		return nil, err
	}
	t.next = max(t.next, state.Next)
	return t, nil
}

// rebuild makes nodes from a stored element and all below it.
func (r *run) rebuild(k *kind, e *ledger.Element, at place) (*node, error) {
	if holder := at.tree.nodes[e.ID]; e.ID < ledger.Root || holder != nil && !holder.detached {
		return nil, faultf(codeStoredData, "The stored element id %d is not valid, or is used twice.", e.ID)
	}
	e, err := r.migrate(k, e)
	if err != nil {
		return nil, err
	}
	stored, mismatch := k.arrange(e.Values)
	if mismatch != nil {
		return nil, needsMigration(mistyped(codeStoredData, "The stored "+k.ID, mismatch))
	}
	n, err := r.newNode(e.ID, k, stored, at)
	if err != nil {
		return nil, err
	}
	for name, ids := range e.Refs.All() {
		c, err := n.storedRefs(name, rulebook.FromGo(ids))
		if err != nil {
			return nil, err
		}
		at.tree.store(c, rulebook.FromGo(ids))
	}
	return n, r.rebuildBelow(n, e)
}

// storedRefs finds a list of refs, if it can hold a stored value.
func (n *node) storedRefs(name string, value any) (*cell, error) {
	c, declared, fault := n.refs(name)
	if fault != nil {
		return nil, needsMigration(fault)
	}
	if m := allTexts.Check(value); m != nil {
		return nil, mistyped(codeStoredData, "The stored "+n.kind.ID+"."+name, m)
	}
	if most := declared.Max; most != nil && len(value.([]any)) > *most {
		return nil, faultf(codeStoredData,
			"The stored %s lists too many sheets. %v", n.kind.ID, noRoom(n.kind.Framework, name, *most))
	}
	return c, nil
}

func needsMigration(f *Fault) *Fault {
	return f.advise("Add a migration to the Framework, so that stored elements follow the change.")
}

func (r *run) rebuildBelow(n *node, e *ledger.Element) error {
	for slot := range e.Children.All() {
		if _, fault := n.slot(slot); fault != nil {
			return needsMigration(fault)
		}
	}
	for slot := range n.kind.ChildFrameworks.All() {
		stored, _ := e.Children.Get(slot)
		child, err := r.rebuildChild(n, slot, stored)
		if err != nil {
			return err
		}
		n.slots = append(n.slots, child)
	}
	for name, members := range e.Collections.All() {
		for _, stored := range members {
			c, member, err := r.rebuildMember(n, name, stored)
			if err != nil {
				return err
			}
			c.members = append(c.members, member)
		}
	}
	return nil
}

func (r *run) rebuildMember(parent *node, name string, e *ledger.Element) (*collection, *node, error) {
	i, fault := parent.collection(name)
	if fault != nil {
		return nil, nil, needsMigration(fault)
	}
	if err := parent.hasRoom(i); err != nil {
		return nil, nil, faultf(codeStoredData, "The stored %s has too many members. %v", parent.kind.ID, err)
	}
	member, err := r.rebuildChild(parent, name, e)
	return &parent.collections[i], member, err
}

func (r *run) rebuildChild(parent *node, holder string, e *ledger.Element) (*node, error) {
	if e == nil {
		return nil, faultf(codeStoredData, "The stored %s has no child in %s.", parent.kind.ID, holder).
			advise("A slot cannot be added to elements that exist. Use a collection, which starts empty.")
	}
	k, fault := parent.tree.book.childKind(parent.kind, holder, e.Framework)
	if fault != nil {
		return nil, fault
	}
	return r.rebuild(k, e, parent.inside(holder))
}
