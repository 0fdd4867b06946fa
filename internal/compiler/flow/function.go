package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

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
		w.loseTrack(arg)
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
	call := frame{caller: w.frame, function: f.function, site: site}
	reentries := 0
	for active := w.frame; active != nil; active = active.caller {
		call.depth++
		if active.function == f.function {
			reentries++
		}
	}
	approximates := w.left <= 0
	if call.depth > maxDepth || reentries >= maxReentries || approximates && w.approximated[visit{f.function, w.role}] {
		for _, arg := range args.list {
			w.loseTrack(arg)
		}
		return anything
	}
	w.entered[f.function] = true
	if approximates {
		w.approximated[visit{f.function, w.role}] = true
		w.escape(args, site)
		args, w.unsureOfField = arguments{open: true}, true
	}
	return w.follow(f, call, args)
}

// follow runs a function's body in a frame, and in cases for each argument that is mixed.
func (w *walk) follow(f *atom, call frame, args arguments) value {
	i := slices.IndexFunc(args.list, w.isMixed)
	if i < 0 {
		return w.runBody(f, call, args)
	}
	var first value
	w.inCases(args.list[i], func(v value, again bool) {
		given := args
		given.list = slices.Clone(args.list)
		given.list[i] = v
		if result := w.follow(f, call, given); !again {
			first = result
		}
	})
	return first
}

func (w *walk) runBody(f *atom, call frame, args arguments) value {
	ended, editing := w.ended, w.editing
	w.frame, w.editing = &call, false
	w.body(f.function, args, &scope{outer: f.scope})
	w.frame, w.ended, w.editing = call.caller, ended, editing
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
		w.checkResult(w.frame.result, body.Expression)
	case *ast.BlockStatement:
		w.hoist(body.List, in)
		if w.sequence(body.List, in) == completes {
			w.frame.result = join(w.frame.result, constant(undefined{}))
		}
	}
}
