package sandbox

import (
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"fabled.example/fabledc/diag"
)

// maxTreeDepth leaves room for long chains of "else if" and "+".
const maxTreeDepth = 1000

// A walker checks a syntax tree and meters it, in one pass. A node that it does not know is refused.
//
// It puts a guard around an expression before it walks that expression, so the slots
// that it keeps for [variable.settle] stay where they are.
type walker struct {
	problems      []Problem
	scope         *scope
	variables     []*variable
	globals       []string        // the ones in use
	keys          map[string]bool // that hold what may be a function, in any object of the script
	methodCalls   []methodCall
	depth         int // of functions
	nesting       int // of nodes
	weight        int // of the code since the tick that pays for it
	blockCaptures int // uses so far of variables in top-level blocks
}

func newWalker() *walker { return &walker{keys: map[string]bool{}} }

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

// module turns the script into a function of the guards and the globals, which returns
// the exports and then each top-level variable. It returns those variables' offsets.
func (w *walker) module(tree *ast.Program) (offsets []int) {
	function, result := moduleParts(tree)
	if result == nil {
		w.report(codeUnsupported, 0, "The script is not a bundle of rules.", "Build the rulebook again.")
		return nil
	}
	w.enterScope()
	w.hoistVars(function.DeclarationList, &scope{})
	list := function.Body.List
	w.hoist(list)
	kept := &ast.ArrayLiteral{LeftBracket: result.Return, Value: make([]ast.Expression, 1, 1+len(w.variables))}
	for _, v := range w.variables {
		kept.Value = append(kept.Value, &ast.Identifier{Name: v.name, Idx: v.at})
		offsets = append(offsets, int(v.at)-1)
	}
	for i := range len(list) - 1 {
		w.statement(&list[i])
	}
	kept.Value[0], result.Argument = result.Argument, kept
	w.expression(&kept.Value[0])
	w.checkMethodCalls()
	for _, v := range w.variables {
		v.settle()
	}

	parameters := &ast.ParameterList{}
	var names []string
	for _, guard := range (*VM)(nil).guards() {
		names = append(names, guard.name)
	}
	for _, name := range append(names, w.globals...) {
		parameters.List = append(parameters.List, &ast.Binding{Target: &ast.Identifier{Name: unistring.String(name)}})
	}
	statement := tree.Body[len(tree.Body)-1].(*ast.ExpressionStatement)
	statement.Expression = &ast.ArrowFunctionLiteral{ParameterList: parameters, Body: &ast.ExpressionBody{Expression: statement.Expression}}
	return offsets
}

// moduleParts finds the script's one function and its final return, or gives nil.
func moduleParts(tree *ast.Program) (*ast.FunctionLiteral, *ast.ReturnStatement) {
	if len(tree.Body) != 1 {
		return nil, nil
	}
	statement, ok := tree.Body[0].(*ast.ExpressionStatement)
	if !ok {
		return nil, nil
	}
	call, ok := statement.Expression.(*ast.CallExpression)
	if !ok || len(call.ArgumentList) > 0 {
		return nil, nil
	}
	f, ok := call.Callee.(*ast.FunctionLiteral)
	if !ok || f.Name != nil || f.Async || f.Generator || len(f.ParameterList.List) > 0 || f.ParameterList.Rest != nil || len(f.Body.List) == 0 {
		return nil, nil
	}
	result, ok := f.Body.List[len(f.Body.List)-1].(*ast.ReturnStatement)
	if !ok {
		return nil, nil
	}
	if _, ok := result.Argument.(*ast.ObjectLiteral); !ok {
		return nil, nil
	}
	return f, result
}

func (w *walker) functionLiteral(f *ast.FunctionLiteral) {
	if f.Generator {
		w.refuse(f.Function, "generators", "Build an array and return it.")
	}
	f.Source = w.function(f.Function, f.Async, f.ParameterList, f.DeclarationList, f.Body)
}

// function walks any kind of function, and returns the mark that takes the place of
// its source text: its offset, negated if it can see variables that freezing cannot.
func (w *walker) function(at file.Idx, async bool, parameters *ast.ParameterList, vars []*ast.VariableDeclaration, body ast.ConciseBody) string {
	if async {
		w.refuse(at, "async functions", hintAsync)
	}
	outerWeight, captures := w.weight, w.blockCaptures
	w.weight = weightEntry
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
	w.weight = outerWeight
	if w.depth > 0 || w.blockCaptures > captures {
		return strconv.Itoa(1 - int(at))
	}
	return strconv.Itoa(int(at) - 1)
}
