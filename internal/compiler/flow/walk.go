package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A visit is a function, with a role in which it is entered.
type visit struct {
	function ast.Node
	role     *binding.Role
}

// A walk follows one rule through all that it calls.
type walk struct {
	*checker
	role    *binding.Role // nil at the top level, and in a function that no rule calls
	loading bool          // at the top level
	owner   *rulebook.Framework
	id      string
	action  *rulebook.Action // in an action
	field   string           // that a ledger function derives, or the input of an option function

	left          int // steps; once they are spent, each function is entered only once, with unknown arguments
	frame         *frame
	branched      bool // it has met a condition that it could not decide
	unsureOfField bool // such a condition was on the name of a field
	checksTypes   bool // it has asked for the type of a value, and may choose its writes by the answer
	templates     map[templateUse]bool
	gives         typeSet // what the rule must return, if that is known
	ended         bool    // the statement under way has made a call that never returns

	questions   int // about an element's Framework, so far
	refusalsMet int // so far
	caseSteps   int // taken besides the walk's own
	inCase      bool
	members     map[holding]value // of mixed collections, so that a test of one holds when it is fetched again
	uncompared  map[*atom]bool    // see noteID

	guarded     []*atom // the empty cells that have been tested on the way here
	suspects    []*atom // those that may have reached a call untested
	trial       *atom   // the one row that it takes every row of that table to be
	trialIndex  int
	unsureOfRow bool // it has met a condition on that row which it could not decide

	compared []string // the domains that have been compared with a text
	probed   []string // the keys that the rule has asked an object for, as with "in"

	edited    []edit
	editing   bool           // it is evaluating what is about to be changed
	discarded ast.Expression // the latest expression whose value is not used
	loops     []int          // the clock at the start of each loop under way

	clearance ledger.Secrecy // the most secret thing that it may read
	given     []*atom        // the elements that an action may read although they lie in secrets
	secretly  bool
	outOfTurn bool      // it is following a function that is only being put away, and will be called elsewhere
	moved     bool      // an element may no longer lie where it was found
	leaks     diag.List // whose paths have no end yet
}

// A frame is one call under way.
type frame struct {
	caller   *frame
	function ast.Node
	site     *ast.CallExpression // nil for the rule itself
	depth    int
	result   value
	returns  int
}

// maxDepth and maxReentries stop recursion, but let a helper be used within its own callback.
const (
	maxDepth     = 128
	maxReentries = 3
)

// test records that the rule may branch on these values in a way that the walk cannot
// follow. From then on none of their atoms is sure to reach a call.
func (w *walk) test(values ...value) {
	for _, v := range values {
		w.branchOn(v)
		for _, a := range v.atoms {
			w.mark(a)
			if name, ok := a.literal.(string); ok && w.role == binding.LedgerFunction && w.owner.Field(name) != nil {
				w.unsureOfField = true
			}
		}
	}
}

// decide says which ways a condition may go.
func (w *walk) decide(v value) (yes, no bool) {
	yes, no = v.may((*atom).truthy)
	if yes && no {
		w.branched = true
		w.branchOn(v)
		for _, a := range v.atoms {
			if !a.truthy() {
				w.mark(a)
			}
		}
	}
	return yes, no
}

// branchOn records what else a branch on the value may choose among.
func (w *walk) branchOn(v value) {
	if w.trial != nil && v.only() == nil {
		// A variable that is assigned to may hold the outcome of a test of the row.
		isCell := func(a *atom) bool { return a.row == w.trial }
		isAssigned := v.loose && !v.unknown && v.types()&^scalarTypes == 0
		w.unsureOfRow = w.unsureOfRow || isAssigned || slices.ContainsFunc(v.atoms, isCell)
	}
	if v.domain == nil {
		return
	}
	// A rule that has asked for an element's Framework is taken not to tell it by a true/false field too.
	for _, ref := range v.domain.tags {
		if !v.domain.isFlag || !ref.chosen {
			ref.sorted = w
		}
	}
}
