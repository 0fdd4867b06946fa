package sandbox

import (
	"math/big"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// effect walks an expression whose value is not used.
func (w *walker) effect(slot *ast.Expression) {
	if e, ok := (*slot).(*ast.AssignExpression); !ok || !w.appendTo(e) {
		w.expression(slot)
	}
}

func (w *walker) expression(slot *ast.Expression) {
	if *slot == nil || !w.descend(*slot) {
		return
	}
	switch e := (*slot).(type) {
	case *ast.BooleanLiteral, *ast.NullLiteral:
	case *ast.ThisExpression:
		w.outermost = min(w.outermost, 1) // it may be that of any function around it
	case *ast.StringLiteral:
		w.weight += len(e.Value) * weightStep / charsCompared
	case *ast.NumberLiteral:
		if _, ok := e.Value.(*big.Int); ok {
			w.refuse(e.Idx, "BigInt", hintBigInt)
		}
	case *ast.Identifier:
		if v := w.lookup(e.Name); v != nil {
			v.reads = append(v.reads, slot)
		} else if e.Name[0] != '%' { // not a guard
			w.global(e)
		}
	case *ast.TemplateLiteral:
		w.template(slot, e)
	case *ast.ArrayLiteral:
		w.weight += weightArray
		w.items(e.Value, guardItems)
	case *ast.ObjectLiteral:
		w.object(e)
	case *ast.FunctionLiteral:
		w.weight += weightFunction
		w.enterScope()
		if e.Name != nil {
			self := w.declare(e.Name)
			self.nonNumeric, self.depth = true, w.depth+1
		}
		w.functionLiteral(e)
		w.leaveScope()
	case *ast.ArrowFunctionLiteral:
		w.weight += weightArrow
		e.Source = w.function(e.Start, e.Async, e.ParameterList, e.DeclarationList, e.Body)
	case *ast.DotExpression:
		w.weight += weightMember + len(e.Identifier.Name)/charsPerWeight
		w.checkMember(e.Left, e.Identifier.Name.String())
		w.expression(&e.Left)
	case *ast.BracketExpression:
		w.weight += weightMember
		if name, ok := e.Member.(*ast.StringLiteral); ok {
			w.checkMember(e.Left, name.Value.String())
		}
		w.expression(&e.Left)
		w.key(&e.Member)
	case *ast.OptionalChain:
		w.chain(slot, e)
	case *ast.Optional: // of a chain that is too long
		w.expression(&e.Expression)
	case *ast.CallExpression:
		w.call(e)
	case *ast.NewExpression:
		w.construct(slot, e)
	case *ast.UnaryExpression:
		w.unary(slot, e)
	case *ast.BinaryExpression:
		w.binary(slot, e)
	case *ast.AssignExpression:
		w.assign(slot, e)
	case *ast.ConditionalExpression:
		w.expression(&e.Test)
		w.branch(&e.Consequent, false)
		w.branch(&e.Alternate, false)
	case *ast.SequenceExpression:
		for i := range e.Sequence {
			w.expression(&e.Sequence[i])
		}
	case *ast.RegExpLiteral:
		w.refuse(e.Idx, "regular expressions", hintPattern)
	case *ast.ClassLiteral:
		w.refuse(e.Class, "classes", hintClass)
	case *ast.AwaitExpression: // its function is refused
		w.expression(&e.Argument)
	case *ast.YieldExpression: // likewise
		w.expression(&e.Argument)
	default:
		w.refuse(e.Idx0(), "this kind of expression", hintPlain)
	}
	w.nesting--
}

// items walks the arguments of a call or the items of an array.
func (w *walker) items(list []ast.Expression, spreadGuard string) {
	w.weight += len(list) * weightSlot
	for i := range list {
		if spread, ok := list[i].(*ast.SpreadElement); ok {
			w.wrap(&spread.Expression, spreadGuard)
		} else {
			w.expression(&list[i])
		}
	}
}

func (w *walker) template(slot *ast.Expression, e *ast.TemplateLiteral) {
	if e.Tag != nil {
		w.refuse(e.Tag.Idx0(), "tagged templates", "Call the function in the ordinary way.")
		return
	}
	var parts []ast.Expression
	for i, element := range e.Elements {
		if element.Parsed != "" {
			parts = append(parts, &ast.StringLiteral{Idx: element.Idx, Value: element.Parsed})
		}
		if i < len(e.Expressions) {
			parts = append(parts, e.Expressions[i])
		}
	}
	w.weight += len(parts) * weightSlot
	w.guard(slot, guardTemplate, e.OpenQuote, parts...)
}

func (w *walker) object(e *ast.ObjectLiteral) {
	w.weight += weightObject
	if len(e.Value) > smallObject {
		w.weight += len(e.Value) * weightProperty
	}
	for i := range e.Value {
		if short, ok := e.Value[i].(*ast.PropertyShort); ok && short.Initializer == nil {
			e.Value[i] = &ast.PropertyKeyed{Key: keyOf(short.Name), Kind: ast.PropertyKindValue, Value: &short.Name}
		}
		switch p := e.Value[i].(type) {
		case *ast.SpreadElement:
			w.wrap(&p.Expression, guardMembers)
		case *ast.PropertyKeyed:
			w.property(p)
		default:
			w.refuse(p.Idx0(), "this kind of property", hintPlain)
		}
	}
}

func (w *walker) property(p *ast.PropertyKeyed) {
	w.weight += weightStep
	if p.Kind == ast.PropertyKindGet || p.Kind == ast.PropertyKindSet {
		w.refuse(p.Idx0(), "getters and setters", "Write a method, and call it.")
	}
	if name, ok := p.Key.(*ast.StringLiteral); ok && !p.Computed {
		if name.Value == "__proto__" {
			w.refuse(name.Idx, "__proto__", "Copy the other object's properties with { ...other }.")
		}
		if !isPlainLiteral(p.Value) {
			w.keys[name.Value.String()] = true
		}
	}
	w.propertyKey(p)
	w.expression(&p.Value)
}

func (w *walker) propertyKey(p *ast.PropertyKeyed) {
	if p.Computed {
		w.key(&p.Key)
	} else {
		w.expression(&p.Key)
	}
}

func (w *walker) unary(slot *ast.Expression, e *ast.UnaryExpression) {
	switch e.Operator {
	case token.NOT, token.TYPEOF, token.VOID:
		w.expression(&e.Operand)
	case token.INCREMENT, token.DECREMENT:
		w.update(slot, &e.Operand, guardNumber)
	case token.DELETE:
		w.deletion(slot, e)
	default:
		w.operand(&e.Operand, guardNumber)
	}
}

func (w *walker) binary(slot *ast.Expression, e *ast.BinaryExpression) {
	switch operator := e.Operator; {
	case isLogical(operator):
		w.condition(&e.Left)
		w.branch(&e.Right, false)
	case operator == token.PLUS && !isNumeric(e, 0):
		w.guard(slot, guardAdd, e.Right.Idx0(), e.Left, e.Right)
	case operator == token.EXPONENT:
		w.checkExponent(e.Right)
		w.guard(slot, guardPower, e.Right.Idx0(), e.Left, e.Right)
	case operator == token.REMAINDER:
		w.guard(slot, guardRemainder, e.Right.Idx0(), e.Left, e.Right)
	case operator == token.IN:
		w.key(&e.Left)
		w.expression(&e.Right)
	case needsNoGuard(e):
		w.expression(&e.Left)
		w.expression(&e.Right)
	case operator == token.STRICT_EQUAL || operator == token.STRICT_NOT_EQUAL:
		w.expression(&e.Left)
		w.operand(&e.Right, guardCompare)
	default:
		w.operand(&e.Left, guardNumber)
		w.operand(&e.Right, guardNumber)
	}
}

// needsNoGuard reports an operation whose time does not depend on the length of a text.
func needsNoGuard(e *ast.BinaryExpression) bool {
	switch e.Operator {
	case token.STRICT_EQUAL, token.STRICT_NOT_EQUAL:
		return isPlainLiteral(e.Left) || isPlainLiteral(e.Right) || isNumeric(e.Left, 0)
	case token.EQUAL, token.NOT_EQUAL:
		return isNullish(e.Left) || isNullish(e.Right)
	}
	return e.Operator == token.INSTANCEOF
}
