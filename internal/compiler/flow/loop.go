package flow

import "github.com/dop251/goja/ast"

func (w *walk) loop(s ast.Statement, in *scope) ending {
	switch s := s.(type) {
	case *ast.ForOfStatement:
		list := w.evaluate(s.Source, in)
		w.wantList(list, s.Source)
		return w.each(s.Into, list, s.Body, in)
	case *ast.ForInStatement:
		return w.each(s.Into, w.listOf(w.evaluate(s.Source, in), "Object.keys"), s.Body, in)
	case *ast.WhileStatement:
		w.repeat(s.Test, s.Body, nil, in)
	case *ast.DoWhileStatement:
		w.repeat(nil, s.Body, s.Test, in)
	case *ast.ForStatement:
		inner := &scope{outer: in}
		switch first := s.Initializer.(type) {
		case *ast.ForLoopInitializerExpression:
			w.evaluate(first.Expression, inner)
		case *ast.ForLoopInitializerVarDeclList:
			w.initialise(first.List, false, inner)
		case *ast.ForLoopInitializerLexicalDecl:
			w.declareAll(first.LexicalDeclaration.List, inner)
			w.initialise(first.LexicalDeclaration.List, false, inner)
		}
		w.repeat(s.Test, s.Body, s.Update, inner)
	}
	return completes
}

func (w *walk) repeat(before ast.Expression, body ast.Statement, after ast.Expression, in *scope) {
	defer w.leaveLoop(w.enterLoop())
	w.branched = true
	w.evaluate(before, in)
	w.statement(body, in)
	w.evaluate(after, in)
}

// enterLoop returns what leaveLoop takes.
func (w *walk) enterLoop() int {
	w.left--
	w.loops = append(w.loops, w.clock())
	return len(w.loops) - 1
}

func (w *walk) leaveLoop(depth int) { w.loops = w.loops[:depth] }

// each runs a loop's body for every item that is known.
func (w *walk) each(into ast.ForInto, list value, body ast.Statement, in *scope) ending {
	defer w.leaveLoop(w.enterLoop())
	items, exact := w.items(list)
	for i := 0; i < len(items); i++ {
		item := w.nextItem(items, &i)
		if w.isMixed(item) {
			w.eachMember(item, false, func(v value, _ bool) { w.round(into, v, body, in) })
		} else if end := w.round(into, item, body, in); exact && end == leaves {
			return leaves
		} else if exact && end == breaks {
			break
		}
	}
	return completes
}

func (w *walk) round(into ast.ForInto, item value, body ast.Statement, in *scope) ending {
	inner := &scope{outer: in}
	switch into := into.(type) {
	case *ast.ForDeclaration:
		w.bind(into.Target, item, inner, inner.declare)
	case *ast.ForIntoVar:
		w.assign(into.Binding.Target, item, inner)
	case *ast.ForIntoExpression:
		w.assign(into.Expression, item, inner)
	}
	return w.statement(body, inner)
}
