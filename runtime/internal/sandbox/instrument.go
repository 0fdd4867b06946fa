package sandbox

import (
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Weights are in eighths of a step, and a plain node weighs one.
const (
	weightStep     = 8
	weightSlot     = 5 // a variable, an argument, an item of an array
	weightGuard    = 4
	weightEntry    = weightStep
	weightMember   = 2
	weightIterator = 4 * weightStep
	weightProperty = 3 * weightStep
	weightArray    = stepsArray * weightStep
	weightObject   = stepsObject * weightStep
	weightArrow    = 32 * weightStep
	weightFunction = weightArrow + weightObject // which has a prototype
	charsPerWeight = 4                          // of a property's name

	// A branch heavier than this has a tick of its own, so that it costs nothing when not taken.
	weightBranch = 8 * weightStep
)

// guardCall builds a call of a guard, whose faults point at the given place.
func guardCall(name string, at file.Idx, args ...ast.Expression) *ast.CallExpression {
	node := &struct {
		call   ast.CallExpression
		callee ast.Identifier
	}{callee: ast.Identifier{Name: unistring.String(name), Idx: at}}
	node.call = ast.CallExpression{Callee: &node.callee, LeftParenthesis: at, ArgumentList: args, RightParenthesis: at}
	return &node.call
}

// unguarded undoes a guard that was put on numbers.
func unguarded(call *ast.CallExpression) ast.Expression {
	if len(call.ArgumentList) == 2 {
		return &ast.BinaryExpression{Operator: token.PLUS, Left: call.ArgumentList[0], Right: call.ArgumentList[1]}
	}
	return call.ArgumentList[0]
}

// tickCall builds "%tick.7", which charges seven steps. See [ticker].
func tickCall(at file.Idx, weight int) ast.Expression {
	steps := ast.Identifier{Name: unistring.String(strconv.Itoa(1 + weight/weightStep)), Idx: at}
	return &ast.DotExpression{Left: &ast.Identifier{Name: guardTick, Idx: at}, Identifier: steps}
}

func withTick(list []ast.Statement, at file.Idx, weight int) []ast.Statement {
	ticked := make([]ast.Statement, 1, 1+len(list))
	ticked[0] = &ast.ExpressionStatement{Expression: tickCall(at, weight)}
	return append(ticked, list...)
}

// guard replaces what is in the slot with a call of a guard, and walks the arguments.
func (w *walker) guard(slot *ast.Expression, name string, at file.Idx, args ...ast.Expression) {
	*slot = guardCall(name, at, args...)
	w.weight += weightGuard
	for i := range args {
		w.expression(&args[i])
	}
}

// wrap passes an expression through a guard.
func (w *walker) wrap(slot *ast.Expression, name string) {
	w.guard(slot, name, (*slot).Idx0(), *slot)
}

// operand walks an expression, through a guard unless it is sure to be a number.
func (w *walker) operand(slot *ast.Expression, name string) {
	if isNumeric(*slot, 0) {
		w.expression(slot)
		return
	}
	if id, ok := (*slot).(*ast.Identifier); ok {
		if v := w.lookup(id.Name); v != nil {
			v.guarded = append(v.guarded, slot)
		}
	}
	w.wrap(slot, name)
}

// key walks an expression that names a property.
func (w *walker) key(slot *ast.Expression) {
	if isPlainLiteral(*slot) {
		w.expression(slot)
	} else {
		w.wrap(slot, guardKey)
	}
}

// branch walks an expression that may not run. A parameter's default runs
// before its function's tick, so it always pays for itself.
func (w *walker) branch(slot *ast.Expression, always bool) {
	if *slot == nil || isPlainLiteral(*slot) {
		w.expression(slot)
		return
	}
	outer, at := w.weight, (*slot).Idx0()
	both := []ast.Expression{nil, *slot}
	sequence := &ast.SequenceExpression{Sequence: both[1:]}
	*slot = sequence
	w.expression(&both[1])
	if own := w.weight - outer; always || own > weightBranch {
		both[0], sequence.Sequence = tickCall(at, own), both
		w.weight = outer
	}
}

// isNumeric reports whether an expression is sure to give a number or a boolean.
func isNumeric(e ast.Expression, depth int) bool {
	const maxDepth = 8
	if depth > maxDepth {
		return false
	}
	switch e := e.(type) {
	case *ast.NumberLiteral, *ast.BooleanLiteral:
		return true
	case *ast.UnaryExpression:
		return e.Operator != token.TYPEOF && e.Operator != token.VOID
	case *ast.ConditionalExpression:
		return isNumeric(e.Consequent, depth+1) && isNumeric(e.Alternate, depth+1)
	case *ast.BinaryExpression:
		return e.Operator != token.PLUS && !isLogical(e.Operator) || isNumeric(e.Right, depth+1) && isNumeric(e.Left, depth+1)
	}
	return false
}

func isLogical(operator token.Token) bool {
	return operator == token.LOGICAL_AND || operator == token.LOGICAL_OR || operator == token.COALESCE
}

// isPlainLiteral reports a literal that is quick to compare and to use as a key.
func isPlainLiteral(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.NumberLiteral:
		_, whole := e.Value.(int64)
		return whole
	case *ast.StringLiteral, *ast.BooleanLiteral:
		return true
	}
	return isNullish(e)
}

// isNullish reports null, and undefined as esbuild writes it.
func isNullish(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.NullLiteral:
		return true
	case *ast.UnaryExpression:
		_, literal := e.Operand.(*ast.NumberLiteral)
		return e.Operator == token.VOID && literal
	}
	return false
}

// mayFold reports whether goja might take an expression for a constant.
func mayFold(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.NumberLiteral, *ast.StringLiteral, *ast.BooleanLiteral, *ast.NullLiteral:
		return true
	case *ast.UnaryExpression:
		return mayFold(e.Operand)
	case *ast.BinaryExpression:
		return !isLogical(e.Operator) && mayFold(e.Right) && mayFold(e.Left)
	}
	return false
}
