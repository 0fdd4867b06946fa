package rulebook

import (
	"maps"
	"slices"
)

// An ownerKind is one of the three uses that a rule file may have.
type ownerKind int

const (
	ofConstructors ownerKind = iota
	ofReaders
	ofActions
)

var ownerNames = [...]string{"constructors", "ledger functions and invariants", "actions"}

// A claim is one mention of a rule file in a schema.
type claim struct {
	path      string
	rule      interface{ ExportName() string } // nil for a constructor
	kind      ownerKind
	what      string // the sort of function, for the message
	framework *Framework
	list      string // the schema's key, and the place in it; "" for a constructor
	index     int
}

// function is the same for the claims of Frameworks that share a function.
func (c claim) function() string {
	if c.rule == nil {
		return c.what
	}
	return c.what + " " + c.rule.ExportName()
}

func (c claim) spot() Spot {
	if c.list == "" {
		return Spot{Framework: c.framework}.in("constructor")
	}
	return Spot{Framework: c.framework}.in(c.list, c.index, "source")
}

func (c *checker) eachClaim(visit func(claim)) {
	for _, f := range c.Frameworks {
		visit(claim{f.Constructor, nil, ofConstructors, "constructor", f, "", 0})
		for i, l := range f.LedgerFunctions {
			visit(claim{l.Source, l, ofReaders, "ledger function", f, "ledgerFunctions", i})
		}
		for i, invariant := range f.Invariants {
			visit(claim{invariant.Source, invariant, ofReaders, "invariant", f, "invariants", i})
		}
		for i, a := range f.Actions {
			if a.Sets == "" {
				visit(claim{a.Source, a, ofActions, "action", f, "actions", i})
			}
		}
	}
}

// owners keeps each rule file to one kind of owner, across all Frameworks.
func (c *checker) owners() {
	kinds := make(map[string]ownerKind, 8*len(c.Frameworks))
	shared := map[string][]claim{}
	c.eachClaim(func(one claim) {
		switch first, taken := kinds[one.path]; {
		case one.path == "":
			c.incomplete("a rule with no source")
		case !taken:
			kinds[one.path] = one.kind
		case first != one.kind:
			shared[one.path] = nil
		}
	})
	if len(shared) == 0 {
		return
	}
	c.eachClaim(func(one claim) {
		if others, isShared := shared[one.path]; isShared {
			shared[one.path] = append(others, one)
		}
	})
	for _, path := range slices.Sorted(maps.Keys(shared)) {
		c.strays(shared[path])
	}
}

// strays reports each function of a file that is not of its most common kind, as those are the fewest
// to move. A tie goes to the earlier kind, so that the published message falls on the action.
func (c *checker) strays(claims []claim) {
	var functions [len(ownerNames)][]claim
	seen := map[string]bool{}
	for _, one := range claims {
		if name := one.function(); !seen[name] {
			seen[name] = true
			functions[one.kind] = append(functions[one.kind], one)
		}
	}
	owner := slices.MaxFunc(functions[:], func(a, b []claim) int { return len(a) - len(b) })[0]
	for _, one := range slices.Concat(functions[:]...) {
		if one.kind != owner.kind {
			c.fail(codeOwner, one.spot(), "%s source does not match its owner contract", one.what).
				also(owner.spot(), "The file serves "+ownerNames[owner.kind]+" here.").
				advise("One file serves one kind of owner. Move this function out of %s; the two files can import the same helpers.",
					c.Shown(one.path))
		}
	}
}
