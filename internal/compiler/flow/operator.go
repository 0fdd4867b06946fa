package flow

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

func (w *walk) unary(e *ast.UnaryExpression, in *scope) value {
	switch e.Operator {
	case token.INCREMENT, token.DECREMENT:
		w.assign(e.Operand, some(numberType), in)
		return some(numberType)
	case token.DELETE:
		w.assign(e.Operand, anything, in)
		return anything
	}
	v := w.evaluate(e.Operand, in)
	switch e.Operator {
	case token.VOID:
		return constant(undefined{})
	case token.NOT:
		if yes, no := w.decide(v); yes != no {
			return constant(no)
		}
		return some(booleanType)
	case token.TYPEOF:
		w.checksTypes = true
		w.test(v)
		return anything
	case token.MINUS:
		literal, _ := v.literal()
		if n, isNumber := literal.(float64); isNumber {
			return written(0-n, e)
		}
		w.wantNumber(v, e.Operand)
		if v.unknown {
			return some(numberType) // a cost that is taken away is no test of its row
		}
	}
	w.test(v)
	return some(numberType)
}

func (w *walk) binary(e *ast.BinaryExpression, in *scope) value {
	left := w.evaluate(e.Left, in)
	if isLogical(e.Operator) {
		return w.logical(e.Operator, left, e.Right, in)
	}
	return w.operate(e.Operator, left, w.evaluate(e.Right, in), e.Left, e.Right)
}

func isLogical(op token.Token) bool {
	return op == token.LOGICAL_AND || op == token.LOGICAL_OR || op == token.COALESCE
}

// operate applies an operator to the values of two expressions.
func (w *walk) operate(op token.Token, left, right value, leftSide, rightSide ast.Expression) value {
	result := some(numberType)
	switch op {
	case token.PLUS:
		w.wantSpelling(left, leftSide)
		w.wantSpelling(right, rightSide)
		w.checkAgainstNumber(left, right, leftSide, rightSide, textType)
		return w.plus(left, right)
	case token.STRICT_EQUAL, token.EQUAL:
		w.checkComparable(left, right, leftSide, rightSide, op == token.EQUAL)
		return w.equal(left, right, op == token.EQUAL)
	case token.STRICT_NOT_EQUAL, token.NOT_EQUAL:
		w.checkComparable(left, right, leftSide, rightSide, op == token.NOT_EQUAL)
		if same, decided := w.equal(left, right, op == token.NOT_EQUAL).literal(); decided {
			return constant(same == false)
		}
		return some(booleanType)
	case token.IN:
		return w.has(right, left)
	case token.INSTANCEOF:
		w.checksTypes = true
		result = some(booleanType)
	case token.LESS, token.LESS_OR_EQUAL, token.GREATER, token.GREATER_OR_EQUAL:
		w.checkAgainstNumber(left, right, leftSide, rightSide, 0)
		result = some(booleanType)
	default:
		w.wantNumber(left, leftSide)
		w.wantNumber(right, rightSide)
	}
	a, _ := left.literal()
	b, _ := right.literal()
	if x, ok := a.(float64); ok {
		if y, ok := b.(float64); ok {
			return arithmetic(op, x, y)
		}
	}
	w.test(left, right)
	return result
}

// checkAgainstNumber wants an operand beside a number to be one too, or else of a type that is allowed there.
func (w *walk) checkAgainstNumber(left, right value, leftSide, rightSide ast.Expression, allowed typeSet) {
	if right.types() == numberType && left.types()&allowed == 0 {
		w.wantNumber(left, leftSide)
	}
	if left.types() == numberType && right.types()&allowed == 0 {
		w.wantNumber(right, rightSide)
	}
}

// checkComparable reports two values that are never equal for their types.
// What varies, as a helper's parameter or a loop's item does, may be meant to take both.
func (w *walk) checkComparable(left, right value, leftSide, rightSide ast.Expression, loosely bool) {
	mayTakeBoth := func(v value, e ast.Expression) bool {
		varies := w.frame.depth > 0 || len(w.loops) > 0 || v.loose && !v.unknown
		return varies && !isSpeltOut(e) && left.types()|right.types() != elementType|numberType
	}
	if loosely || right.types() == 0 || mayTakeBoth(left, leftSide) || mayTakeBoth(right, rightSide) {
		return
	}
	if w.cannotBe(left, right.types()) {
		w.warnAt(leftSide, codeNeverEqual, "This is %s and the other side is %s, so this comparison always has the same result.",
			left.types(), right.types()).Hint = typeAdvice(max(left.types(), right.types()), min(left.types(), right.types()))
	}
}

// isSpeltOut reports whether an expression is a literal, or reads something that it names.
func isSpeltOut(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.StringLiteral, *ast.NumberLiteral, *ast.BooleanLiteral, *ast.DotExpression:
		return true
	case *ast.CallExpression:
		n := len(e.ArgumentList)
		if n > 0 {
			_, isName := e.ArgumentList[n-1].(*ast.StringLiteral)
			return isName
		}
	}
	return false
}

func arithmetic(op token.Token, x, y float64) value {
	switch op {
	case token.MINUS:
		return constant(x - y)
	case token.MULTIPLY:
		return constant(x * y)
	case token.LESS:
		return constant(x < y)
	case token.LESS_OR_EQUAL:
		return constant(x <= y)
	case token.GREATER:
		return constant(x > y)
	case token.GREATER_OR_EQUAL:
		return constant(x >= y)
	}
	return some(numberType)
}

func (w *walk) logical(op token.Token, left value, right ast.Expression, in *scope) value {
	stops := func(a *atom) bool {
		if op == token.COALESCE {
			return !a.nullish()
		}
		return a.truthy() == (op == token.LOGICAL_OR)
	}
	guarded := len(w.guarded)
	w.decide(left)
	switch mayStop, mayGoOn := left.may(stops); {
	case !mayGoOn:
		return left
	case !mayStop:
		return w.evaluate(right, in)
	}
	other := w.perhaps(right, in)
	if op == token.COALESCE && !other.isNever() {
		w.guarded = w.guarded[:guarded] // a default here guards no other use of the cell
	}
	if a := other.only(); op != token.COALESCE && a != nil && a.isVerdict() && stops(a) {
		return other // as a condition, the whole goes this way whatever the left side is
	}
	result := join(left.filter(stops), other)
	if _, isText := other.text(); isText && left.domain != nil {
		wider := *left.domain
		wider.closed = false
		result.domain = &wider
	}
	return result
}

// equal compares two values, as === does or, if loosely, as ==.
func (w *walk) equal(left, right value, loosely bool) value {
	w.compare(left, right)
	w.compare(right, left)
	x, y := left.only(), right.only()
	if x != nil && y != nil {
		delete(w.uncompared, x)
		delete(w.uncompared, y)
	}
	if left.rulesOut(right) || right.rulesOut(left) {
		return constant(false)
	}
	if x != nil && y != nil && (x.kind == literalAtom || y.kind == literalAtom) {
		if loosely && (x.nullish() || y.nullish()) {
			return constant(x.nullish() == y.nullish())
		}
		if same := x.kind == y.kind && x.literal == y.literal; same || !loosely || x.types() == y.types() {
			return constant(same)
		}
	}
	if left.types() == elementType && right.types() == elementType && !w.sameElement(left, right) {
		return constant(false)
	}
	for _, sides := range [...][2]value{{left, right}, {right, left}} {
		if other := sides[1].only(); other != nil && other.nullish() {
			w.test(sides[0].filter((*atom).nullish))
		} else {
			w.test(sides[0])
		}
	}
	return some(booleanType)
}
