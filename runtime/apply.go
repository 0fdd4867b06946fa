package runtime

import (
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// Apply makes recorded changes, all or none, without running the rule that made
// them. To undo the last action, apply [ledger.Revert] of its changes.
func (t *Tree) Apply(changes []ledger.Change) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.transact(rebuildBudget, func(r *run) error {
		for _, change := range changes {
			if err := r.apply(change); err != nil {
				return err
			}
		}
		return r.settle()
	})
}

func (r *run) apply(change ledger.Change) error {
	if change.Element < 0 || change.Member != nil && change.Member.ID < 0 {
		return misfitChange(change)
	}
	n := r.tree.node(change.Element)
	if n == nil {
		return noElement(change.Element)
	}
	if err := n.checkWritable(); err != nil {
		return err
	}
	switch {
	case change.Op == ledger.Set:
		return n.applySet(change)
	case change.Op == ledger.Refs:
		c, err := n.storedRefs(change.Name, change.New.Any)
		if err == nil {
			n.tree.write(c, change.New.Any)
		}
		return err
	case change.Op == ledger.Detach && change.Member != nil:
		if member := r.tree.node(change.Member.ID); member != nil {
			return r.detach(member)
		}
		return noElement(change.Member.ID)
	case change.Op == ledger.Attach:
		c, member, err := r.rebuildMember(n, change.Name, change.Member)
		if err != nil {
			return err
		}
		if change.Index >= 0 && change.Index <= len(c.members) {
			return r.record(ledger.Attach, member, change.Index)
		}
	}
	return misfitChange(change)
}

func (n *node) applySet(change ledger.Change) error {
	c, fault := n.field(change.Name)
	if fault != nil {
		return fault
	}
	value, fits := change.Result(c.stored)
	if !fits {
		return misfitChange(change)
	}
	return c.set(value)
}

func misfitChange(change ledger.Change) *Fault {
	return faultf(codeStoredData, "The change %s does not fit this tree.", rulebook.Quote(string(change.Op)+" "+change.Name))
}
