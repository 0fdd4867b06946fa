package flow

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"fabled.example/fabledc/internal/pattern"
)

// An ending is how a statement ends. Where it may end in several ways, the least is taken.
type ending uint8

const (
	completes ending = iota
	continues
	breaks
	leaves // by return, throw, refuse or a label
)

// hoist declares the names of a block, so that closures and earlier lines can see them.
func (w *walk) hoist(list []ast.Statement, in *scope) {
	for _, s := range list {
		switch s := s.(type) {
		case *ast.FunctionDeclaration:
			in.declare(s.Function.Name.Name, one(&atom{kind: functionAtom, function: s.Function, scope: in}))
		case *ast.ClassDeclaration:
			in.declare(s.Class.Name.Name, anything)
		case *ast.LexicalDeclaration:
			w.declareAll(s.List, in)
		case *ast.VariableStatement:
			if in == w.top {
				w.declareAll(s.List, in)
			}
		}
	}
}

func (w *walk) declareAll(list []*ast.Binding, in *scope) {
	for _, b := range list {
		pattern.EachName(b.Target, func(id *ast.Identifier) {
			if in == w.top {
				in.declare(id.Name, constant(undefined{})) // as an enum's "E || {}" needs
			} else {
				in.declare(id.Name, anything)
			}
		})
	}
}

func (w *walk) sequence(list []ast.Statement, in *scope) ending {
	for _, s := range list {
		if end := w.statement(s, in); end != completes {
			return end
		}
	}
	return completes
}

func (w *walk) statement(s ast.Statement, in *scope) ending {
	w.left--
	switch s := s.(type) {
	case *ast.ExpressionStatement:
		// An empty value means that the call never returns, as with refuse.
		if v := w.evaluate(s.Expression, in); len(v.atoms) == 0 && !v.unknown && !v.loose {
			return leaves
		}
	case *ast.LexicalDeclaration:
		w.initialise(s.List, s.Token == token.CONST, in)
	case *ast.VariableStatement:
		w.initialise(s.List, in == w.top, in)
	case *ast.BlockStatement:
		inner := &scope{outer: in}
		w.hoist(s.List, inner)
		return w.sequence(s.List, inner)
	case *ast.IfStatement:
		return w.branch(s, in)
	case *ast.SwitchStatement:
		return w.cases(s, in)
	case *ast.ReturnStatement:
		w.frame.result = join(w.frame.result, w.evaluate(s.Argument, in))
		w.frame.returns++
		return leaves
	case *ast.ThrowStatement:
		w.evaluate(s.Argument, in)
		return leaves
	case *ast.BranchStatement:
		if s.Label != nil {
			return leaves
		} else if s.Token == token.BREAK {
			return breaks
		}
		return continues
	case *ast.LabelledStatement:
		w.statement(s.Statement, in)
	case *ast.TryStatement:
		w.statement(s.Body, in)
	default:
		return w.loop(s, in)
	}
	return completes
}

// initialise gives variables their first values. One that may change is never taken as certain.
func (w *walk) initialise(list []*ast.Binding, fixed bool, in *scope) {
	for _, b := range list {
		w.bind(b.Target, w.evaluate(b.Initializer, in), in, func(name unistring.String, v value) {
			if declared := in.find(name); declared != nil {
				declared.value = v
				declared.value.loose = v.loose || !fixed
			}
		})
	}
}

func (w *walk) branch(s *ast.IfStatement, in *scope) ending {
	end := leaves
	yes, no := w.decide(w.evaluate(s.Test, in))
	if yes {
		end = w.statement(s.Consequent, in)
	}
	if no {
		end = min(end, w.statement(s.Alternate, in))
	}
	return end
}

func (w *walk) cases(s *ast.SwitchStatement, in *scope) ending {
	subject, inner := w.evaluate(s.Discriminant, in), &scope{outer: in}
	entered, unmatched := make([]bool, len(s.Body)), true
	for i, c := range s.Body {
		w.hoist(c.Consequent, inner)
		if c.Test != nil && unmatched {
			entered[i], unmatched = w.decide(w.equal(subject, w.evaluate(c.Test, inner), false))
		}
	}
	end, falls := leaves, false
	for i, c := range s.Body {
		if falls || entered[i] || c.Test == nil && unmatched {
			ended := w.sequence(c.Consequent, inner)
			falls = ended == completes
			if ended == breaks {
				end = completes
			} else if !falls {
				end = min(end, ended)
			}
		}
	}
	if falls || unmatched && s.Default < 0 {
		return completes
	}
	return end
}

func (w *walk) loop(s ast.Statement, in *scope) ending {
	switch s := s.(type) {
	case *ast.ForOfStatement:
		return w.each(s.Into, w.evaluate(s.Source, in), s.Body, in)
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
	w.branched = true
	w.evaluate(before, in)
	w.statement(body, in)
	w.evaluate(after, in)
}

// each runs a loop's body for every item that is known.
func (w *walk) each(into ast.ForInto, list value, body ast.Statement, in *scope) ending {
	items, exact := w.items(list)
	for i := 0; i < len(items); i++ {
		item, inner := w.nextItem(items, &i), &scope{outer: in}
		switch into := into.(type) {
		case *ast.ForDeclaration:
			w.bind(into.Target, item, inner, inner.declare)
		case *ast.ForIntoVar:
			w.assign(into.Binding.Target, item, inner)
		case *ast.ForIntoExpression:
			w.assign(into.Expression, item, inner)
		}
		if end := w.statement(body, inner); exact && end == leaves {
			return leaves
		} else if exact && end == breaks {
			break
		}
	}
	return completes
}
