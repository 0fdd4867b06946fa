package flow

import (
	"math"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"fabled.example/fabledc/internal/rulebook"
)

// offset is where a node starts in the script.
func offset(n ast.Node) int { return int(n.Idx0()) - 1 }

func written(literal any, n ast.Node) value { return one(&atom{literal: literal, at: offset(n)}) }

func (w *walk) evaluate(e ast.Expression, in *scope) value {
	w.left--
	switch e := e.(type) {
	case nil:
		return constant(undefined{})
	case *ast.StringLiteral:
		return written(e.Value.String(), e)
	case *ast.NumberLiteral:
		if n, whole := e.Value.(int64); whole {
			return written(float64(n), e)
		} else if n, ok := e.Value.(float64); ok {
			return written(n, e)
		}
	case *ast.BooleanLiteral:
		return written(e.Value, e)
	case *ast.NullLiteral:
		return written(nil, e)
	case *ast.TemplateLiteral:
		return w.template(e, in)
	case *ast.Identifier:
		return w.identifier(e, in)
	case *ast.ThisExpression:
		if v := in.find("this"); v != nil {
			return v.value
		}
	case *ast.FunctionLiteral:
		f := &atom{kind: functionAtom, function: e, scope: &scope{outer: in}}
		if e.Name != nil {
			f.scope.declare(e.Name.Name, one(f))
		}
		return one(f)
	case *ast.ArrowFunctionLiteral:
		return one(&atom{kind: functionAtom, function: e, scope: in})
	case *ast.ArrayLiteral:
		return w.arrayLiteral(e, in)
	case *ast.ObjectLiteral:
		return w.objectLiteral(e, in)
	case *ast.DotExpression:
		target, name := w.dereference(e.Left, in), e.Identifier.Name.String()
		w.checkProperty(target, name, offset(&e.Identifier))
		return w.property(target, name)
	case *ast.BracketExpression:
		target, key := w.evaluate(e.Left, in), w.evaluate(e.Member, in)
		if name, ok := e.Member.(*ast.StringLiteral); ok {
			w.checkProperty(target, name.Value.String(), offset(name))
		} else if key.domain != nil {
			w.lookUp(target.only(), key)
		}
		return w.member(target, key)
	case *ast.OptionalChain:
		v := w.evaluate(e.Expression, in)
		v.unknown = v.unknown || len(v.atoms) == 0
		return v
	case *ast.Optional:
		v := w.evaluate(e.Expression, in)
		if slices.ContainsFunc(v.atoms, (*atom).isEmptyCell) {
			w.test(v.filter((*atom).isEmptyCell))
		}
		return v
	case *ast.CallExpression:
		v := w.call(e, in)
		w.ended = w.ended || v.isNever()
		return v
	case *ast.NewExpression:
		return w.construct(w.evaluate(e.Callee, in), w.arguments(e.ArgumentList, in))
	case *ast.ConditionalExpression:
		return w.conditional(e, in)
	case *ast.BinaryExpression:
		return w.binary(e, in)
	case *ast.UnaryExpression:
		return w.unary(e, in)
	case *ast.AssignExpression:
		return w.assignment(e, in)
	case *ast.SequenceExpression:
		var last value
		for _, part := range e.Sequence {
			last = w.evaluate(part, in)
		}
		return last
	}
	return anything
}

// perhaps evaluates an expression that the rule may pass over.
func (w *walk) perhaps(e ast.Expression, in *scope) value {
	ended := w.ended
	v := w.evaluate(e, in)
	w.ended = ended
	return v
}

func (w *walk) conditional(e *ast.ConditionalExpression, in *scope) value {
	switch yes, no := w.decide(w.evaluate(e.Test, in)); {
	case !no:
		return w.evaluate(e.Consequent, in)
	case !yes:
		return w.evaluate(e.Alternate, in)
	}
	return either(w.perhaps(e.Consequent, in), w.perhaps(e.Alternate, in))
}

func (w *walk) identifier(e *ast.Identifier, in *scope) value {
	if v := in.find(e.Name); v != nil {
		if !w.editing {
			w.noteUse(v.value)
		}
		return v.value
	}
	global, known := w.globals[e.Name]
	if !known {
		global = one(&atom{kind: globalAtom, name: string(e.Name)})
		w.globals[e.Name] = global
	}
	return global
}

func (w *walk) assignment(e *ast.AssignExpression, in *scope) value {
	var v value
	switch {
	case e.Operator == token.ASSIGN:
		v = w.evaluate(e.Right, in)
	case isLogical(e.Operator):
		w.decide(w.evaluateToEdit(e.Left, in))
		v = w.perhaps(e.Right, in)
	default:
		// The variable may be changed again before this line runs again, so only the type of the result is kept.
		old := w.evaluateToEdit(e.Left, in)
		result := w.operate(e.Operator, some(old.types()), w.evaluate(e.Right, in), e.Left, e.Right)
		v = some(result.types())
		v.arms = result.arms
		if old.types() == numberType && result.types() == textType {
			v.arms = textType
		}
	}
	w.assign(e.Left, v, in)
	if isLogical(e.Operator) {
		return v.widened()
	}
	return v
}

// dereference evaluates what a property is read from.
func (w *walk) dereference(e ast.Expression, in *scope) value {
	v := w.evaluate(e, in)
	if cell := w.emptyCell(v); cell != nil {
		w.reportEmpty(cell, e, "what follows the dot")
	}
	return v
}

// spelling is the text of a text or of a whole number.
func (a *atom) spelling() (string, bool) {
	if n, ok := a.literal.(float64); ok && n == math.Trunc(n) && math.Abs(n) < 1e15 {
		return rulebook.Show(n), true
	}
	text, ok := a.literal.(string)
	return text, ok
}

func propertyKey(key value) (string, bool) {
	if a := key.only(); a != nil {
		return a.spelling()
	}
	return "", false
}

func (w *walk) template(e *ast.TemplateLiteral, in *scope) value {
	text := written(e.Elements[0].Parsed.String(), e)
	for i, part := range e.Expressions {
		v := w.evaluate(part, in)
		if e.Tag == nil {
			w.wantSpelling(v, part)
		}
		text = w.plus(w.plus(text, v), constant(e.Elements[i+1].Parsed.String()))
	}
	if e.Tag != nil {
		return anything
	}
	return text
}
