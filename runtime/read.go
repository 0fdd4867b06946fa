package runtime

import "fabled.example/fabledc/ledger"

func (r *run) readableField(ref ledger.ID, name string) (*cell, error) {
	n, err := r.element(ref)
	if err != nil {
		return nil, err
	}
	c, fault := n.field(name)
	if fault != nil {
		return nil, fault
	}
	return c, r.mayRead(n, c.ownSecrecy(), name)
}

func (r *run) readCurrent(ref ledger.ID, field string) (any, error) {
	c, err := r.readableField(ref, field)
	if err != nil {
		return nil, err
	}
	if r.trace != nil {
		r.trace(c.node.read(ReadCurrent, field, c.value, c.rules() != nil))
	}
	return r.current(c)
}

func (r *run) readStored(ref ledger.ID, field string) (any, error) {
	c, err := r.readableField(ref, field)
	if err != nil {
		return nil, err
	}
	if r.trace != nil {
		r.trace(c.node.read(ReadStored, field, c.stored, false))
	}
	if reader := r.reader(); reader != nil {
		if c.storedReaders == nil {
			c.storedReaders = new(signal)
		}
		c.storedReaders.add(reader)
	}
	return c.stored, nil
}

// child reads no secret, since a slot is always filled.
func (r *run) child(ref ledger.ID, slot string) (ledger.ID, error) {
	n, err := r.element(ref)
	if err != nil {
		return 0, err
	}
	i, fault := n.slot(slot)
	if fault != nil {
		return 0, fault
	}
	return n.slots[i].ref(), nil
}

func (r *run) children(ref ledger.ID, collection string) ([]ledger.ID, error) {
	n, err := r.element(ref)
	if err != nil {
		return nil, err
	}
	i, fault := n.collection(collection)
	if fault != nil {
		return nil, fault
	}
	if err := r.mayRead(n, n.kind.Secrecy(collection), collection); err != nil {
		return nil, err
	}
	c := &n.collections[i]
	if r.trace != nil {
		r.trace(n.read(ReadMembers, collection, float64(len(c.members)), false))
	}
	if reader := r.reader(); reader != nil {
		c.readers.add(reader)
	}
	refs := make([]ledger.ID, len(c.members))
	for i, member := range c.members {
		refs[i] = member.ref()
	}
	return refs, nil
}

func (r *run) parent(ref ledger.ID) (ledger.ID, error) {
	n, err := r.element(ref)
	if err != nil || n.parent == nil {
		r.aboveRoot = r.aboveRoot || ref == ledger.Root
		return 0, err
	}
	return n.parent.ref(), nil
}

func (r *run) frameworkOf(ref ledger.ID) (any, error) {
	n, err := r.element(ref)
	if err != nil {
		return nil, err
	}
	return n.kind.id, r.mayRead(n, ledger.Open, "Framework")
}
