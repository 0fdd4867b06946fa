package runtime

import (
	"cmp"
	"slices"
	"strings"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// maxChain is the most derived fields that may each read the next.
const maxChain = 200

// notify makes stale all that read something, and all that read those.
func (t *Tree) notify(s *signal) {
	edges := *s
	*s = edges[:0]
	for _, e := range edges {
		if !e.void() {
			t.invalidate(e.reader)
		}
	}
}

func (t *Tree) invalidate(c *cell) {
	if c.staleIn != t.number {
		c.staleIn, c.before = t.number, c.value
		t.stale = append(t.stale, c)
	}
	c.round++
	c.state = stale
	c.node.dropView()
	t.notify(&c.valueReaders)
}

// current returns a field's value, and notes who read it.
func (r *run) current(c *cell) (any, error) {
	if c.state != fresh {
		if err := r.derive(c); err != nil {
			return nil, err
		}
	}
	if reader := r.reader(); reader != nil {
		c.valueReaders.add(reader)
		reader.height = max(reader.height, c.height+1)
	}
	return c.value, nil
}

// reader is the cell being derived, or nil.
func (r *run) reader() *cell {
	if len(r.chain) == 0 {
		return nil
	}
	return r.chain[len(r.chain)-1]
}

func (r *run) derive(c *cell) error {
	if c.state == deriving {
		return r.cycle(c)
	}
	if len(r.chain) >= maxChain {
		return chainTooLong()
	}
	start, nested := r.vm.Used(), r.derived
	c.state, c.height, r.chain = deriving, 1, append(r.chain, c)
	value, err := r.evaluate(c, nil)
	c.state, r.chain = stale, r.chain[:len(r.chain)-1]
	if err == nil && c.height > maxChain {
		err = chainTooLong().in(c.rules()[0])
	}
	if err != nil {
		c.round++
		return err
	}
	cost := r.vm.Used() - start - (r.derived - nested)
	r.derived += cost
	if !c.node.detached {
		c.node.tree.cost += cost - int(c.cost)
		c.cost = int32(cost)
	}
	c.state, c.value = fresh, value
	return nil
}

// evaluate runs a cell's rules. each, if it is not nil, hears every result.
func (r *run) evaluate(c *cell, each func(function, any)) (any, error) {
	if c.isInvariant() {
		return nil, r.testInvariant(c.rules()[0], c.node)
	}
	field, value := c.node.kind.Fields[c.index], c.stored
	r.tree.book.reach(DerivedPart, c.node.kind.ID, field.Key)
	as := rights{role: binding.LedgerFunction, clearance: max(c.node.secrecy, c.ownSecrecy())}
	r.mostSecret = max(r.mostSecret, as.clearance)
	for _, fn := range c.rules() {
		result, err := r.call(as, fn, value, c.node.ref(), c.node.kind.boxedNames[c.index])
		if err != nil {
			return nil, err
		}
		if m := field.Value.Check(result); m != nil {
			return nil, mistyped(codeBadResult, "What the ledger function "+fn.rule.ID+" returns for "+field.Key, m).in(fn).
				advise("Make it return a value of the field's type for every stored state.")
		}
		value = unsignedZero(result)
		if each != nil {
			each(fn, value)
		}
	}
	return value, nil
}

func (r *run) testInvariant(invariant function, n *node) error {
	r.mostSecret = max(r.mostSecret, n.secrecy)
	holds, err := r.call(rights{role: binding.Invariant, clearance: ledger.Nobody}, invariant, n.ref())
	switch {
	case err != nil || holds == true:
		return err
	case holds != false:
		return faultf(codeBadResult,
			"The invariant %s must return true or false, not %s.", invariant.rule.ID, rulebook.Quote(holds)).in(invariant)
	}
	where := ""
	if n.parent != nil {
		where = " on " + n.path("")
	}
	fault := faultf(CodeBrokenInvariant, "An invariant is broken%s: %s", where, invariant.rule.Name).in(invariant)
	fault.Framework, fault.Invariant, fault.InvariantName = n.kind.ID, invariant.rule.ID, invariant.rule.Name
	return fault.advise("Nothing was written. Make the rule that ran keep the invariant, or refuse().")
}

func (r *run) settle() error {
	for _, t := range r.trees {
		if err := r.settleTree(t); err != nil {
			return err
		}
	}
	return nil
}

// settleTree derives every stale field and then tests every stale invariant, in an
// order that does not depend on the tree's past.
func (r *run) settleTree(t *Tree) error {
	if len(t.stale) == 0 {
		return nil
	}
	slices.SortFunc(t.stale,
		func(a, b *cell) int { return cmp.Or(cmp.Compare(a.node.id, b.node.id), cmp.Compare(a.index, b.index)) })
	var last *cell
	for _, invariants := range [...]bool{false, true} {
		for _, c := range t.stale {
			if c.state == fresh || c.node.detached || c.isInvariant() != invariants {
				continue
			}
			if err := r.derive(c); err != nil {
				return err
			}
			last = c
		}
	}
	// A restore derives everything at once, within one budget.
	if t.cost > sandbox.Budget && last != nil {
		return faultf(codeTreeLimit,
			"Together, the derived fields and invariants of this element would take more than %d steps.", sandbox.Budget).
			in(last.rules()[0]).
			advise("Store a costly result in a field, or work it out once in a derived field that the others read.")
	}
	return nil
}

func (r *run) cycle(c *cell) *Fault {
	var names []string
	for _, link := range r.chain[slices.Index(r.chain, c):] {
		names = append(names, link.node.path(link.name()))
	}
	return faultf(rulebook.CodeDerivedCycle,
		"Derived fields depend on each other: %s -> %s.", strings.Join(names, " -> "), names[0]).
		advise("Read one of them with element.base, which gives the stored value.")
}

func chainTooLong() *Fault {
	return faultf(codeTreeLimit, "More than %d derived fields each read the next.", maxChain).advise("Shorten the chain.")
}
