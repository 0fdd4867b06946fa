package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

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
	field   string           // in a ledger function

	left          int // steps; once they are spent, each function is entered only once, with unknown arguments
	frame         *frame
	branched      bool // it has met a condition that it could not decide
	unsureOfField bool // such a condition was on the name of a field
	checksTypes   bool // it has asked for the type of a value, and may choose its writes by the answer
	templates     map[finding]bool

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
	site     ast.Node // the call; nil for the rule itself
	depth    int
	result   value
	returns  int
}

// maxDepth and maxReentries stop recursion, but let a helper be used within its own callback.
const (
	maxDepth     = 128
	maxReentries = 3
)

type variable struct {
	name  unistring.String
	value value
}

type scope struct {
	outer     *scope
	variables []*variable
	index     map[unistring.String]*variable // when they are many
}

func (s *scope) own(name unistring.String) *variable {
	if s.index != nil {
		return s.index[name]
	}
	for _, v := range s.variables {
		if v.name == name {
			return v
		}
	}
	return nil
}

func (s *scope) find(name unistring.String) *variable {
	for ; s != nil; s = s.outer {
		if v := s.own(name); v != nil {
			return v
		}
	}
	return nil
}

func (s *scope) declare(name unistring.String, v value) {
	if declared := s.own(name); declared != nil {
		declared.value = v
		return
	}
	s.variables = append(s.variables, &variable{name, v})
	if len(s.variables) < manyKeys {
		return
	}
	if s.index == nil {
		s.index = map[unistring.String]*variable{}
	}
	for _, v := range s.variables[len(s.index):] {
		s.index[v.name] = v
	}
}

// arguments are those of a call. If they are open, more may follow the list.
type arguments struct {
	list []value
	open bool
	this *atom // the object whose method is called
}

func (a arguments) at(i int) value {
	switch {
	case i < len(a.list):
		return a.list[i]
	case a.open:
		return anything
	}
	return constant(undefined{})
}

func (a arguments) from(i int) arguments {
	return arguments{list: a.list[min(i, len(a.list)):], open: a.open}
}

func (a arguments) array() value {
	if a.open {
		return array(append(slices.Clone(a.list), anything), true)
	}
	return array(slices.Clone(a.list), false)
}

// test records that the rule may branch on these values in a way that the walk cannot
// follow. From then on none of their atoms is sure to reach a call.
func (w *walk) test(values ...value) {
	for _, v := range values {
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
		for _, a := range v.atoms {
			if !a.truthy() {
				w.mark(a)
			}
		}
	}
	return yes, no
}

// apply calls all that a value may be.
func (w *walk) apply(callee value, args arguments, site *ast.CallExpression) value {
	var result value
	if callee.unknown {
		result = w.escape(args, site)
	}
	for _, a := range callee.atoms {
		switch a.kind {
		case functionAtom:
			result = join(result, w.enter(a, args, site))
		case globalAtom:
			result = join(result, w.global(a.name, args, site))
		}
	}
	result.loose = result.loose || callee.only() == nil
	return result
}

// escape hands arguments to something unknown, which may call or test any of them.
func (w *walk) escape(args arguments, site *ast.CallExpression) value {
	outer := w.outOfTurn
	w.outOfTurn = outer || site == nil || stores(site)
	for _, arg := range args.list {
		w.test(arg)
		for _, a := range arg.atoms {
			if a.kind == functionAtom || a.kind == globalAtom {
				w.apply(one(a), arguments{open: true}, site)
			}
		}
	}
	w.outOfTurn = outer
	return anything
}

// stores reports whether a call looks like one that puts its arguments into a Map, a Set or an array.
func stores(site *ast.CallExpression) bool {
	dot, isMethod := site.Callee.(*ast.DotExpression)
	return isMethod && slices.Contains([]unistring.String{"set", "add", "push", "unshift"}, dot.Identifier.Name)
}

func (w *walk) enter(f *atom, args arguments, site *ast.CallExpression) value {
	call := &frame{caller: w.frame, function: f.function}
	if site != nil {
		call.site = site
	}
	reentries := 0
	for active := w.frame; active != nil; active = active.caller {
		call.depth++
		if active.function == f.function {
			reentries++
		}
	}
	approximates := w.left <= 0
	if call.depth > maxDepth || reentries >= maxReentries || approximates && w.approximated[visit{f.function, w.role}] {
		w.test(args.list...)
		return anything
	}
	w.entered[f.function] = true
	if approximates {
		w.approximated[visit{f.function, w.role}] = true
		w.escape(args, site)
		args, w.unsureOfField = arguments{open: true}, true
	}
	w.frame = call
	w.body(f.function, args, &scope{outer: f.scope})
	w.frame = call.caller
	// Of several returns, one may be a fallback that is never taken.
	call.result.loose = call.result.loose || call.returns > 1
	return call.result
}

func (w *walk) body(function ast.Node, args arguments, in *scope) {
	var params *ast.ParameterList
	var vars []*ast.VariableDeclaration
	var body ast.ConciseBody
	switch f := function.(type) {
	case *ast.FunctionLiteral:
		params, vars, body = f.ParameterList, f.DeclarationList, f.Body
		if args.this != nil {
			in.declare("this", one(args.this))
		}
	case *ast.ArrowFunctionLiteral:
		params, vars, body = f.ParameterList, f.DeclarationList, f.Body
	}
	for _, declaration := range vars {
		w.declareAll(declaration.List, in)
	}
	for i, param := range params.List {
		w.bind(param.Target, w.withDefault(args.at(i), param.Initializer, in), in, in.declare)
	}
	if params.Rest != nil {
		w.bind(params.Rest, args.from(len(params.List)).array(), in, in.declare)
	}
	switch body := body.(type) {
	case *ast.ExpressionBody:
		w.frame.result = w.evaluate(body.Expression, in)
	case *ast.BlockStatement:
		w.hoist(body.List, in)
		if w.sequence(body.List, in) == completes {
			w.frame.result = join(w.frame.result, constant(undefined{}))
		}
	}
}
