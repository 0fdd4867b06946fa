package runtime

import (
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// An Explanation shows how a field's value was reached.
type Explanation struct {
	Element ledger.ID `json:"element"`
	Path    string    `json:"path"` // of the element, from the root
	Field   string    `json:"field"`
	Stored  any       `json:"stored"`
	Steps   []Step    `json:"steps"` // none for a field that is not derived
	Value   any       `json:"value"`
}

// A Step is one ledger function at work.
type Step struct {
	Function string `json:"function"` // its id
	Name     string `json:"name"`
	Reads    []Read `json:"reads"` // each once, in the order first read
	Result   any    `json:"result"`
}

// A Read is something that a ledger function looked at.
type Read struct {
	Element ledger.ID `json:"element"`
	Path    string    `json:"path"` // of the element, from the root
	Name    string    `json:"name"` // the field or collection
	Kind    ReadKind  `json:"kind"`
	Value   any       `json:"value"`
	Derived bool      `json:"derived"` // it has an Explanation of its own
}

// A ReadKind says which binding a Read went through.
type ReadKind string

// The kinds of read.
const (
	ReadCurrent ReadKind = "current" // element.var
	ReadStored  ReadKind = "stored"  // element.base
	ReadMembers ReadKind = "members" // element.children; the value is their number
)

func (n *node) read(kind ReadKind, name string, value any, derived bool) Read {
	return Read{Element: n.id, Path: n.path(""), Name: name, Kind: kind, Value: value, Derived: derived}
}

// Explain runs a field's ledger functions again, and notes what each reads and returns.
func (t *Tree) Explain(id ledger.ID, field string) (*Explanation, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	n, err := t.element(id)
	if err != nil {
		return nil, err
	}
	c, fault := n.field(field)
	if fault != nil {
		return nil, fault.unknown()
	}
	e := &Explanation{Element: n.id, Path: n.path(""), Field: field, Stored: c.stored, Steps: []Step{}}
	err = t.transact(sandbox.Budget, func(r *run) (err error) {
		reads, seen := []Read{}, map[Read]bool{}
		r.trace = func(read Read) {
			key := read
			key.Value = nil
			if !seen[key] {
				reads, seen[key] = append(reads, read), true
			}
		}
		e.Value, err = r.evaluate(c, func(fn function, result any) {
			e.Steps = append(e.Steps, Step{Function: fn.rule.ID, Name: fn.rule.Name, Reads: reads, Result: result})
			reads, seen = []Read{}, map[Read]bool{}
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	return e, nil
}
