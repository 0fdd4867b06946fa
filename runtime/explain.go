package runtime

import (
	"slices"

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

	Secret ledger.Secrecy `json:"secret,omitzero"` // of the field
}

// A Step is one ledger function at work.
type Step struct {
	Function string `json:"function"` // its id
	Name     string `json:"name"`
	Reads    []Read `json:"reads"` // each once, in the order first read
	Result   any    `json:"result"`

	Concealed bool `json:"concealed,omitzero"` // [Explanation.For] has left reads out
}

// A Read is something that a ledger function looked at.
type Read struct {
	Element ledger.ID `json:"element"`
	Path    string    `json:"path"` // of the element, from the root
	Name    string    `json:"name"` // the field or collection
	Kind    ReadKind  `json:"kind"`
	Value   any       `json:"value"`
	Derived bool      `json:"derived"` // it has an Explanation of its own

	// Secret is that of what was read. What a step reads inside secretly is all as secret as
	// the most secret of it, since one such read may decide which others are made.
	Secret ledger.Secrecy `json:"secret,omitzero"`
}

// A ReadKind says which binding a Read went through.
type ReadKind string

// The kinds of read.
const (
	ReadCurrent ReadKind = "current" // element.var
	ReadStored  ReadKind = "stored"  // element.base
	ReadMembers ReadKind = "members" // element.children; the value is their number
)

func (r *run) traceRead(kind ReadKind, n *node, name string, value any, derived bool) {
	if r.trace != nil {
		read := Read{Element: n.id, Path: n.path(""), Name: name, Kind: kind, Value: value, Derived: derived}
		read.Secret = max(n.secrecy, n.kind.Secrecy(name))
		r.trace.add(traced{read, r.secretly})
	}
}

// For returns what a reader with that clearance may see of the explanation, or nil if the field is secret from them.
func (e *Explanation) For(clearance ledger.Secrecy) *Explanation {
	if e.Secret > clearance {
		return nil
	}
	seen := *e
	seen.Steps = slices.Clone(e.Steps)
	for i, step := range e.Steps {
		reads := slices.DeleteFunc(slices.Clone(step.Reads), func(read Read) bool { return read.Secret > clearance })
		seen.Steps[i].Reads, seen.Steps[i].Concealed = reads, step.Concealed || len(reads) < len(step.Reads)
	}
	return &seen
}

// A tracer gathers the reads of one step.
type tracer struct {
	reads  []traced
	known  map[traced]bool // without their values
	inside ledger.Secrecy  // the most secret of those inside secretly
}

type traced struct {
	Read
	secretly bool
}

func (t traced) key(secretly bool) traced {
	t.Value, t.secretly = nil, secretly
	return t
}

func (t *tracer) add(read traced) {
	if t.known[read.key(read.secretly)] {
		return
	}
	t.reads = append(t.reads, read)
	t.known[read.key(read.secretly)] = true
	if read.secretly {
		t.inside = max(t.inside, read.Secret)
	}
}

// list gives something that was read both inside secretly and outside as the latter.
func (t *tracer) list() []Read {
	reads := []Read{}
	for _, read := range t.reads {
		if read.secretly && t.known[read.key(false)] {
			continue
		}
		if read.secretly {
			read.Secret = t.inside
		}
		reads = append(reads, read.Read)
	}
	return reads
}

// Explain runs a field's ledger functions again, and notes what each reads and returns.
func (t *Tree) Explain(id ledger.ID, field string) (*Explanation, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	n := t.node(id)
	if n == nil {
		return nil, noElement(id)
	}
	c, fault := n.field(field)
	if fault != nil {
		return nil, fault.unknown()
	}
	e := &Explanation{Element: n.id, Path: n.path(""), Field: field, Stored: c.stored, Steps: []Step{}}
	e.Secret = max(n.secrecy, c.ownSecrecy())
	err := t.transact(sandbox.Budget, func(r *run) (err error) {
		r.trace = &tracer{known: map[traced]bool{}}
		e.Value, err = r.evaluate(c, func(fn function, result any) {
			e.Steps = append(e.Steps, Step{Function: fn.rule.ID, Name: fn.rule.Name, Reads: r.trace.list(), Result: result})
			r.trace = &tracer{known: map[traced]bool{}}
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	return e, nil
}
