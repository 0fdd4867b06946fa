package sandbox

import (
	"math"
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"fabled.example/fabledc/diag"
)

// maxTreeDepth leaves room for long chains of "else if" and "+".
const maxTreeDepth = 1000

// A walker checks a syntax tree and meters it, in one pass. A node that it does not know is refused.
//
// It puts a guard around an expression before it walks that expression, so the slots
// that it keeps for [variable.settle] stay where they are.
type walker struct {
	building    bool // see [Options]
	problems    []Problem
	scope       *scope
	variables   []*variable
	globals     []string        // the ones in use
	keys        map[string]bool // that hold what may be a function, in any object of the script
	methodCalls []methodCall
	constants   []constant
	depth       int  // of functions
	nesting     int  // of nodes
	weight      int  // of the code since the tick that pays for it
	outermost   int  // the least depth of the variables in use, but for those of the top level
	calling     bool // a name is being walked that is only called

	user           *variable // the top-level function that is being walked, or what stands for other code
	exportsCompute bool      // the exports are more than names, so they may hold what no variable does
}

func (w *walker) report(code diag.Code, at file.Idx, message, hint string) *Problem {
	w.problems = append(w.problems, Problem{Code: code, Offset: int(at) - 1, Message: message, Hint: hint})
	return &w.problems[len(w.problems)-1]
}

func (w *walker) refuse(at file.Idx, what, hint string) {
	w.report(codeUnsupported, at, "A rule cannot use "+what+".", hint)
}

// descend reports whether the walk may enter a node. If so, the caller lowers nesting when it leaves.
func (w *walker) descend(node ast.Node) bool {
	if w.nesting == maxTreeDepth {
		if n := len(w.problems); n == 0 || w.problems[n-1].Code != codeTooComplex {
			w.problems = append(w.problems, *tooNested(int(node.Idx0()) - 1))
		}
		return false
	}
	w.nesting++
	w.weight++
	return true
}

func (w *walker) functionLiteral(f *ast.FunctionLiteral) {
	if f.Generator {
		w.refuse(f.Function, "generators", "Build an array and return it.")
	}
	f.Source = w.function(f.Function, f.Async, f.ParameterList, f.DeclarationList, f.Body)
}

// function walks any kind of function, and returns the text to store as its source. That is its
// offset, negated if it closes over the variables of a call or a block, which cannot be frozen.
func (w *walker) function(at file.Idx, async bool, parameters *ast.ParameterList,
	vars []*ast.VariableDeclaration, body ast.ConciseBody) string {
	if async {
		w.refuse(at, "async functions", hintAsync)
	}
	outerWeight, outer := w.weight, w.outermost
	w.weight, w.outermost = weightEntry, math.MaxInt
	w.depth++
	w.enterScope()
	w.declareBindings(parameters.List)
	w.declareTarget(parameters.Rest)
	for _, parameter := range parameters.List {
		w.bindingTarget(parameter.Target)
		w.branch(&parameter.Initializer, true)
	}
	if parameters.Rest != nil {
		w.weight += weightArray
		w.target(&parameters.Rest, true)
	}
	w.enterScope()
	switch b := body.(type) {
	case *ast.BlockStatement:
		w.hoistVars(vars, w.scope.outer)
		w.hoist(b.List)
		w.statements(b.List)
		b.List = withTick(b.List, at, w.weight)
	case *ast.ExpressionBody:
		both := &ast.SequenceExpression{Sequence: []ast.Expression{nil, b.Expression}}
		w.expression(&both.Sequence[1])
		both.Sequence[0], b.Expression = tickCall(at, w.weight), both
	}
	w.leaveScope()
	w.leaveScope()
	w.depth--
	usesBlock := w.outermost == 0
	w.weight, w.outermost = outerWeight, min(w.outermost, outer)
	if w.depth > 0 || usesBlock {
		return strconv.Itoa(1 - int(at))
	}
	return strconv.Itoa(int(at) - 1)
}
