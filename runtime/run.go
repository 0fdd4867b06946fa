package runtime

import (
	"errors"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// A run is one atomic piece of work on a tree, and the host of the rules that it calls.
type run struct {
	tables
	tree    *Tree
	number  int // counts the tree's runs, from 1
	vm      *sandbox.VM
	role    *binding.Role
	dice    dice.Source
	console func(string)

	actor   *node
	action  *action
	args    []any
	rolls   []ledger.Roll
	drawn   int // the dice in those rolls
	changes []ledger.Change
	written int // the bytes that those added, whatever was taken away afterwards
	reports ledger.Line

	made, gone []*node // nodes made, and nodes detached
	stale      []*cell // each cell that went stale, once
	chain      []*cell // the cells being derived, outermost first
	derived    int     // the steps spent on deriving
	trace      func(Read)
	aboveRoot  bool
}

func (r *run) call(as *binding.Role, fn function, args ...any) (any, error) {
	outer := r.role
	r.role = as
	result, err := r.vm.Call(fn.Function, args...)
	r.role = outer
	return result, err
}

// begin starts a run, which end must follow. The caller holds the tree's lock.
func (t *Tree) begin(budget int) *run {
	r := &t.run
	*r = run{tables: tables{t.book.model}, tree: t, number: r.number + 1, args: r.args, stale: r.stale[:0],
		chain: r.chain[:0]}
	r.vm = t.book.program.Acquire(r, budget)
	return r
}

func (r *run) end() {
	r.vm.Release()
	for _, n := range r.gone {
		if !n.detached {
			continue
		}
		delete(r.tree.nodes, n.id)
		for i := range n.cells {
			n.cells[i].round++
		}
	}
}

// transact does work that ends by settling the tree, or else leaves the tree as it was.
func (t *Tree) transact(budget int, work func(*run) error) error {
	if err := t.resettle(); err != nil {
		return err
	}
	next := t.next
	r := t.begin(budget)
	err := work(r)
	if err != nil {
		r.revert()
		t.next = next
	}
	r.end()
	if err == nil {
		return nil
	}
	err = t.book.callerError(err)
	if fault, ok := errors.AsType[*Fault](err); ok {
		fault.AboveRoot = r.aboveRoot
	}
	_ = t.resettle() // if the machine stalls now, values are right already, and the next run tries again
	return err
}

// revert takes back the run's changes, and leaves what they touched for resettle.
func (r *run) revert() {
	for _, change := range ledger.Revert(r.changes) {
		r.takeBack(change)
	}
	for _, n := range r.made {
		r.mark(n, true)
	}
	for _, c := range r.stale {
		c.value = c.before
	}
	r.tree.unsettled = append(r.tree.unsettled, r.stale...)
}

// resettle derives again what a reverted run left stale, outside any action's budget.
func (t *Tree) resettle() error {
	if len(t.unsettled) == 0 {
		return nil
	}
	r := t.begin(sandbox.Budget)
	defer r.end()
	r.stale = append(r.stale, t.unsettled...)
	if err := r.settle(); err != nil {
		return t.book.callerError(err)
	}
	t.unsettled = t.unsettled[:0]
	return nil
}
