package runtime

import (
	"slices"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// Secrets need no tracking of values. Each read and write is held to the secrecy
// of what it touches, and to the rights of the function that is running.

// mayRead judges a read of something in a node, which has a secrecy of its own besides the node's.
func (r *run) mayRead(n *node, own ledger.Secrecy, name string) error {
	if n.secrecy == ledger.Open && own == ledger.Open {
		return nil
	}
	secrecy := max(n.secrecy, own)
	r.mostSecret = max(r.mostSecret, secrecy)
	needed := secrecy
	if r.tellsTexts {
		needed = r.secrecyFromHere(n, secrecy)
	}
	if r.secretly || needed <= r.clearance || own == ledger.Open && r.role == binding.Action && r.wasGiven(n) {
		return nil
	}
	fault := faultf(rulebook.CodeSecretLeak,
		"%s may not read %s of %s, which is a secret (%s).", r.role.Any, name, n.kind.ID, secrecy)
	if own < secrecy {
		fault = faultf(rulebook.CodeSecretLeak, "%s may not read %s of this %s, which lies in the secret %s (%s).",
			r.role.Any, name, n.kind.ID, n.secretHolder(), secrecy)
	}
	if r.role == binding.Options && needed < ledger.Nobody {
		return fault.advise(`Add "secret": "` + needed.String() + `" to its input.`)
	}
	if r.role == binding.LedgerFunction {
		return fault.advise("Make the derived field as secret. " +
			"If its value may be told, read the secret inside secretly(() => …).")
	}
	return fault.advise("Read it inside secretly(() => …), and return only what the table may know.")
}

// secrecyFromHere is a node's secret as the acting sheet's readers meet it: its owners do not own the other sheets.
func (r *run) secrecyFromHere(n *node, secrecy ledger.Secrecy) ledger.Secrecy {
	if secrecy == ledger.Owner && n.tree != r.tree {
		return ledger.GM
	}
	return secrecy
}

// wasGiven reports whether the node is one of the action's secret elements, or lies in one and in none of its secrets.
func (r *run) wasGiven(n *node) bool {
	for !slices.Contains(r.given, n.ref()) {
		if n.parent == nil || n.parent.kind.Secrecy(n.holder) != ledger.Open {
			return false
		}
		n = n.parent
	}
	return true
}

// give lets the action read an element, if that is a secret one.
func (r *run) give(n *node) {
	if n.secrecy != ledger.Open {
		r.given = append(r.given, n.ref())
	}
}

// secretHolder names the slot or collection that a secret node has its secrecy from.
func (n *node) secretHolder() string {
	for n.parent.kind.Secrecy(n.holder) != n.secrecy {
		n = n.parent
	}
	return n.holder
}

// mayWrite is mayRead for a write.
func (r *run) mayWrite(n *node, own ledger.Secrecy, name string) error {
	secrecy := max(n.secrecy, own)
	r.mostSecret = max(r.mostSecret, secrecy)
	if r.secretly && secrecy == ledger.Open {
		return faultf(rulebook.CodeSecretLeak, "Inside secretly only secrets may be written, and %s is none.", name).
			advise("Return what the table may know from secretly, and write that outside it.")
	}
	return nil
}

func (r *run) runSecretly(body func() any) any {
	r.concealed = r.concealed || r.role.Rights&binding.Roll != 0
	outer := r.secretly
	r.secretly = true
	defer func() { r.secretly = outer }()
	return body()
}

// toldSecrecy is that of a roll or a report which is made now.
func (r *run) toldSecrecy() ledger.Secrecy {
	if r.secretly {
		return ledger.GM
	}
	return ledger.Open
}

// Secrecy says who may read an element, going by the slots and collections that it lies in.
func (t *Tree) Secrecy(id ledger.ID) ledger.Secrecy {
	t.mu.Lock()
	defer t.mu.Unlock()
	if n := t.node(id); n != nil {
		return n.secrecy
	}
	return ledger.Open
}

// ViewFor is View without the secrets past a reader's clearance. An element in and below which
// nothing that they see has changed keeps the same *View, whatever has become of its secrets.
func (t *Tree) ViewFor(clearance ledger.Secrecy) *View {
	t.mu.Lock()
	defer t.mu.Unlock()
	if clearance >= t.book.mostSecret {
		return t.root.currentView()
	}
	return t.root.viewFor(clearance)
}

// partialViews holds a node's view for each clearance that may not see all, with the whole view that it was made from.
type partialViews [ledger.Nobody]struct{ whole, part *View }

func (n *node) viewFor(clearance ledger.Secrecy) *View {
	if n.partial == nil {
		n.partial = new(partialViews)
	}
	whole, known := n.currentView(), &n.partial[clearance]
	if known.whole == whole {
		return known.part
	}
	visible := func(name string) bool { return n.kind.Secrecy(name) <= clearance }
	part := &View{ID: whole.ID, Framework: whole.Framework, Fields: whole.Fields, Refs: whole.Refs}
	if len(n.kind.Secret) > 0 {
		part.Fields = slices.DeleteFunc(slices.Clone(whole.Fields), func(f ledger.Member) bool { return !visible(f.Key) })
	}
	part.Children, part.Collections = below(n, visible, func(n *node) *View { return n.viewFor(clearance) })
	known.whole = whole
	if known.part == nil || !known.part.same(part) {
		known.part = part
	}
	return known.part
}
