package runtime

import "fabled.example/fabledc/ledger"

// readField is element.var or element.base, by the kind of read.
func (r *run) readField(kind ReadKind, n *node, name string) (any, error) {
	c, fault := n.field(name)
	if fault != nil {
		return nil, fault
	}
	if err := r.mayRead(n, c.ownSecrecy(), name); err != nil {
		return nil, err
	}
	if kind == ReadCurrent {
		r.traceRead(kind, n, name, c.value, c.rules() != nil)
		return r.current(c)
	}
	r.traceRead(kind, n, name, c.stored, false)
	if reader := r.reader(); reader != nil {
		if c.storedReaders == nil {
			c.storedReaders = new(signal)
		}
		c.storedReaders.add(reader)
	}
	return c.stored, nil
}

// child reads no secret, since a slot is always filled.
func (n *node) child(slot string) (ledger.ID, error) {
	i, fault := n.slot(slot)
	if fault != nil {
		return 0, fault
	}
	return n.slots[i].ref(), nil
}

func (r *run) children(n *node, collection string) ([]ledger.ID, error) {
	i, fault := n.collection(collection)
	if fault != nil {
		return nil, fault
	}
	if err := r.mayRead(n, n.kind.Secrecy(collection), collection); err != nil {
		return nil, err
	}
	c := &n.collections[i]
	r.traceRead(ReadMembers, n, collection, float64(len(c.members)), false)
	if reader := r.reader(); reader != nil {
		c.readers.add(reader)
	}
	refs := make([]ledger.ID, len(c.members))
	for i, member := range c.members {
		refs[i] = member.ref()
	}
	return refs, nil
}

func (r *run) parent(n *node) ledger.ID {
	if n.parent == nil {
		r.aboveRoot = r.aboveRoot || n == r.tree.root
		return 0
	}
	return n.parent.ref()
}
