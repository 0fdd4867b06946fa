package flow

import (
	"math"
	"strconv"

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
		if v := in.find(e.Name); v != nil {
			return v.value
		}
		return one(&atom{kind: globalAtom, name: string(e.Name)})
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
		target, name := w.evaluate(e.Left, in), e.Identifier.Name.String()
		w.checkProperty(target, name, offset(&e.Identifier))
		return w.property(target, name)
	case *ast.BracketExpression:
		return w.member(w.evaluate(e.Left, in), w.evaluate(e.Member, in))
	case *ast.OptionalChain:
		v := w.evaluate(e.Expression, in)
		v.unknown = v.unknown || len(v.atoms) == 0
		return v
	case *ast.Optional:
		return w.evaluate(e.Expression, in)
	case *ast.CallExpression:
		return w.call(e, in)
	case *ast.NewExpression:
		return w.construct(w.evaluate(e.Callee, in), w.arguments(e.ArgumentList, in))
	case *ast.ConditionalExpression:
		return w.conditional(e, in)
	case *ast.BinaryExpression:
		return w.binary(e.Operator, w.evaluate(e.Left, in), e.Right, in)
	case *ast.UnaryExpression:
		return w.unary(e, in)
	case *ast.AssignExpression:
		v := w.evaluate(e.Right, in)
		if e.Operator != token.ASSIGN && e.Operator != token.LOGICAL_OR && e.Operator != token.LOGICAL_AND && e.Operator != token.COALESCE {
			v = anything
		}
		w.assign(e.Left, v, in)
		v.unknown = v.unknown || e.Operator != token.ASSIGN
		return v
	case *ast.SequenceExpression:
		var last value
		for _, part := range e.Sequence {
			last = w.evaluate(part, in)
		}
		return last
	}
	return anything
}

func (w *walk) conditional(e *ast.ConditionalExpression, in *scope) (v value) {
	yes, no := w.decide(w.evaluate(e.Test, in))
	if yes {
		v = w.evaluate(e.Consequent, in)
	}
	if no {
		v = join(v, w.evaluate(e.Alternate, in))
	}
	return v
}

func (w *walk) unary(e *ast.UnaryExpression, in *scope) value {
	if e.Operator == token.INCREMENT || e.Operator == token.DECREMENT || e.Operator == token.DELETE {
		w.assign(e.Operand, anything, in)
		return anything
	}
	v := w.evaluate(e.Operand, in)
	literal, _ := v.literal()
	switch n, isNumber := literal.(float64); {
	case e.Operator == token.VOID:
		return constant(undefined{})
	case e.Operator == token.MINUS && isNumber:
		return written(0-n, e)
	case e.Operator == token.NOT:
		if yes, no := w.decide(v); yes != no {
			return constant(no)
		}
	default:
		w.checksTypes = w.checksTypes || e.Operator == token.TYPEOF
		w.test(v)
	}
	return anything
}

func (w *walk) binary(op token.Token, left value, rightSide ast.Expression, in *scope) value {
	if op == token.LOGICAL_AND || op == token.LOGICAL_OR || op == token.COALESCE {
		return w.logical(op, left, rightSide, in)
	}
	right := w.evaluate(rightSide, in)
	switch op {
	case token.PLUS:
		return w.plus(left, right)
	case token.STRICT_EQUAL, token.EQUAL:
		return w.equal(left, right, op == token.EQUAL)
	case token.STRICT_NOT_EQUAL, token.NOT_EQUAL:
		if same, decided := w.equal(left, right, op == token.NOT_EQUAL).literal(); decided {
			return constant(same == false)
		}
		return anything
	case token.IN:
		return w.has(right, left)
	}
	a, _ := left.literal()
	b, _ := right.literal()
	if x, ok := a.(float64); ok {
		if y, ok := b.(float64); ok {
			return arithmetic(op, x, y)
		}
	}
	w.test(left, right)
	return anything
}

func arithmetic(op token.Token, x, y float64) value {
	switch op {
	case token.MINUS:
		return constant(x - y)
	case token.LESS:
		return constant(x < y)
	case token.LESS_OR_EQUAL:
		return constant(x <= y)
	case token.GREATER:
		return constant(x > y)
	case token.GREATER_OR_EQUAL:
		return constant(x >= y)
	}
	return anything
}

func (w *walk) logical(op token.Token, left value, right ast.Expression, in *scope) value {
	stops := func(a *atom) bool {
		if op == token.COALESCE {
			return !a.nullish()
		}
		return a.truthy() == (op == token.LOGICAL_OR)
	}
	w.decide(left)
	switch mayStop, mayGoOn := left.may(stops); {
	case !mayGoOn:
		return left
	case !mayStop:
		return w.evaluate(right, in)
	}
	return join(left.filter(stops), w.evaluate(right, in))
}

// equal compares two values, as === does or, if loosely, as ==.
func (w *walk) equal(left, right value, loosely bool) value {
	w.checkComparison(left.domain, right)
	w.checkComparison(right.domain, left)
	x, y := left.only(), right.only()
	if x != nil && y != nil && (x.kind == literalAtom || y.kind == literalAtom) {
		if loosely && (x.nullish() || y.nullish()) {
			return constant(x.nullish() == y.nullish())
		}
		if same := x.kind == y.kind && x.literal == y.literal; same || !loosely {
			return constant(same)
		}
	}
	for _, sides := range [...][2]value{{left, right}, {right, left}} {
		if other := sides[1].only(); other != nil && other.nullish() {
			w.test(sides[0].filter((*atom).nullish))
		} else {
			w.test(sides[0])
		}
	}
	return anything
}

// maxTexts bounds the texts made by joining alternatives, and maxText the length of each.
const (
	maxTexts = 32
	maxText  = 1024
)

// plus adds numbers or joins texts.
func (w *walk) plus(left, right value) value {
	if len(left.atoms)*len(right.atoms) > maxTexts {
		return anything
	}
	sum := value{unknown: left.unknown || right.unknown, loose: left.only() == nil || right.only() == nil}
	for _, a := range left.atoms {
		for _, b := range right.atoms {
			sum = join(sum, w.add(a, b))
		}
	}
	return sum
}

func (w *walk) add(a, b *atom) value {
	x, xIsNumber := a.literal.(float64)
	y, yIsNumber := b.literal.(float64)
	if xIsNumber && yIsNumber {
		return constant(x + y)
	}
	first, firstOK := a.spelling()
	second, secondOK := b.spelling()
	if !firstOK || !secondOK || len(first)+len(second) > maxText {
		return anything
	}
	sum := &atom{literal: first + second}
	for _, part := range [...]*atom{a, b} {
		if part.row != nil {
			sum.row, sum.name = part.row, part.name
		}
	}
	if a.tested == w || b.tested == w {
		sum.tested = w
	}
	return one(sum)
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
		text = w.plus(w.plus(text, w.evaluate(part, in)), constant(e.Elements[i+1].Parsed.String()))
	}
	if e.Tag != nil {
		return anything
	}
	return text
}

// member reads target[key].
func (w *walk) member(target, key value) value {
	if name, ok := propertyKey(key); ok {
		v := w.property(target, name)
		if v.only() == nil {
			w.test(key)
		}
		return v
	}
	v := value{unknown: target.unknown, loose: true}
	for _, a := range target.atoms {
		w.left -= len(key.atoms)
		switch {
		case a.kind != arrayAtom && a.kind != objectAtom || !w.affords(a):
			v.unknown = v.unknown || !a.nullish()
		case key.unknown || a.kind == arrayAtom:
			v = join(v, a.anyItem())
		default:
			for _, k := range key.atoms {
				name, _ := k.spelling()
				v = join(v, w.property(one(a), name))
			}
		}
	}
	w.test(key)
	return v
}

func (w *walk) property(target value, name string) value {
	v := value{unknown: target.unknown, loose: target.loose}
	for _, a := range target.atoms {
		switch {
		case a.kind == globalAtom:
			v = join(v, one(&atom{kind: globalAtom, name: a.name + "." + name}))
		case a.kind == objectAtom:
			item, found := a.property(name)
			if !found && !a.inexact {
				item = constant(undefined{})
			}
			v = join(v, item)
		case a.kind == arrayAtom:
			v = join(v, a.item(name))
		case a.nullish():
			v = join(v, constant(undefined{}))
		case a.kind == refAtom:
			v.unknown = true
		default:
			w.test(one(a))
			v.unknown = true
		}
	}
	return v
}

func (a *atom) item(name string) value {
	switch i, err := strconv.Atoi(name); {
	case name == "length" && !a.inexact:
		return constant(float64(len(a.items)))
	case err != nil:
		return anything
	case a.inexact:
		return a.anyItem()
	case i < 0 || i >= len(a.items):
		return constant(undefined{})
	default:
		return a.items[i]
	}
}
