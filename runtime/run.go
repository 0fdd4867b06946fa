package runtime

import (
	"errors"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// A run is one atomic piece of work on one tree or several, and the host of the rules that it calls.
type run struct {
	tables
	work
	tree *Tree // where the work starts

	// These keep their memory from one run to the next.
	trees []*Tree          // that one, then each other in the order reached
	byID  map[string]*Tree // the others; nil for a sheet that the host does not have
	found map[string]any   // the inputs that were given, with their elements found
	args  []any
	chain []*cell // the cells being derived, outermost first
}

// work is the part of a run that starts empty.
type work struct {
	rights
	vm      *sandbox.VM
	console func(string)
	sheets  Sheets
	sees    func(ledger.Mention) bool

	actor   *node
	action  *action
	values  ledger.Object // of the action's inputs
	reports ledger.Line
	moved   map[*node]*node // what each element that went to another sheet became

	dice, shuffle dice.Source
	rolls         []ledger.Roll
	shuffles      []int
	drawn         int // the dice in those rolls and shuffles

	given         []ledger.ID                 // the secret elements that the action acts on or was given
	chosenSecrets ordered.Map[ledger.Secrecy] // the action's secret inputs, if an element that was chosen adds to them
	mostSecret    ledger.Secrecy              // of all that the rules have touched
	concealed     bool                        // the action or constructor has entered secretly, or shuffled

	derived   int     // the steps spent on deriving
	trace     *tracer // of the step that is being explained
	aboveRoot bool
}

// rights say what the function that is running may do.
type rights struct {
	role      *binding.Role
	clearance ledger.Secrecy // the most secret thing that it may read
	secretly  bool           // it is inside secretly
	// tellsTexts says that what it returns goes to the acting sheet's owners as it is, and cannot be cut down for them.
	tellsTexts bool
}

func (r *run) call(as rights, fn function, args ...any) (any, error) {
	outer := r.rights
	r.rights = as
	result, err := r.vm.Recall(&r.tree.book.memo, fn.Function, args...)
	r.rights = outer
	return result, err
}

// begin starts a run, which end must follow. The caller holds the tree's lock.
func (t *Tree) begin(budget int) *run {
	r := &t.run
	r.work = work{}
	r.tables, r.tree, r.trees, r.chain = tables{t.book.model}, t, r.trees[:0], r.chain[:0]
	r.join(t)
	r.vm = t.book.program.Acquire(r, budget)
	return r
}

// join starts the run's draft of a tree whose lock is held.
func (r *run) join(t *Tree) {
	number, stale := t.number+1, t.stale[:0]
	t.draft = draft{}
	t.number, t.stale, t.place, t.nextBefore, t.bytesBefore = number, stale, len(r.trees), t.next, t.bytes
	r.trees = append(r.trees, t)
}

// end lets go of the other trees. It keeps no hold on them, nor on their host.
func (r *run) end() {
	r.vm.Release()
	r.tree.sweep()
	for _, other := range r.trees[1:] {
		other.sweep()
		_ = other.resettle() // see transact
		other.mu.Unlock()
	}
	clear(r.trees)
	if r.sheets != nil {
		clear(r.byID)
	}
	r.sheets, r.sees, r.moved = nil, nil, nil
}

// transact does work that ends by settling its trees, or else leaves them all as they were.
func (t *Tree) transact(budget int, do func(*run) error) error {
	if err := t.resettle(); err != nil {
		return err
	}
	r := t.begin(budget)
	err := do(r)
	if err == nil {
		r.end()
		return nil
	}
	for _, tree := range r.trees {
		tree.revert()
	}
	r.end()
	err = t.book.callerError(err)
	if fault, ok := errors.AsType[*Fault](err); ok {
		fault.AboveRoot, fault.Secret = r.aboveRoot, r.mostSecret
	}
	_ = t.resettle() // if the machine stalls now, values are right already, and the next run tries again
	return err
}

// resettle derives again what a reverted run left stale, outside any action's budget.
func (t *Tree) resettle() error {
	if len(t.unsettled) == 0 {
		return nil
	}
	r := t.begin(sandbox.Budget)
	defer r.end()
	t.stale = append(t.stale, t.unsettled...)
	if err := r.settle(); err != nil {
		return t.book.callerError(err)
	}
	t.unsettled = t.unsettled[:0]
	return nil
}
