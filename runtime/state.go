package runtime

import (
	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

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
	// Deriving may take a whole budget, so rebuilding and migrating get more.
	err := t.transact(4*sandbox.Budget, func(r *run) (err error) {
		if t.root, err = r.rebuild(k, state.Root, nil, ""); err != nil {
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
func (r *run) rebuild(k *kind, e *ledger.Element, parent *node, holder string) (*node, error) {
	if e.ID < ledger.Root || r.tree.nodes[e.ID] != nil {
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
	n, err := r.newNode(e.ID, k, stored, parent, holder)
	if err != nil {
		return nil, err
	}
	return n, r.rebuildBelow(n, e)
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
	k, fault := r.tree.book.childKind(parent.kind, holder, e.Framework)
	if fault != nil {
		return nil, fault
	}
	return r.rebuild(k, e, parent, holder)
}

// Apply makes recorded changes, all or none, without running the rule that made
// them. To undo the last action, apply [ledger.Revert] of its changes.
func (t *Tree) Apply(changes []ledger.Change) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.transact(4*sandbox.Budget, func(r *run) error {
		for _, change := range changes {
			if err := r.apply(change); err != nil {
				return err
			}
		}
		return r.settle()
	})
}

func (r *run) apply(change ledger.Change) error {
	if change.Op == ledger.Set {
		return r.applySet(change)
	}
	n, err := r.writable(change.Element)
	if err != nil {
		return err
	}
	if change.Op == ledger.Detach && change.Member != nil {
		return r.Detach(change.Member.ID)
	}
	if change.Op == ledger.Attach {
		c, member, err := r.rebuildMember(n, change.Name, change.Member)
		if err != nil {
			return err
		}
		if change.Index >= 0 && change.Index <= len(c.members) {
			return r.move(ledger.Attach, member, change.Index)
		}
	}
	return misfitChange(change)
}

func (r *run) applySet(change ledger.Change) error {
	current, err := r.Base(change.Element, change.Name)
	if err != nil {
		return err
	}
	value, fits := change.Result(current)
	if !fits {
		return misfitChange(change)
	}
	return r.Set(change.Element, change.Name, value)
}

func misfitChange(change ledger.Change) *Fault {
	return faultf(codeStoredData, "The change %s does not fit this tree.", rulebook.Quote(string(change.Op)+" "+change.Name))
}
