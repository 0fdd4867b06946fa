package sandbox

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

func (w *walker) assign(slot *ast.Expression, e *ast.AssignExpression) {
	switch operator := e.Operator; {
	case operator == token.ASSIGN:
		if id, ok := e.Left.(*ast.Identifier); ok {
			w.assignName(id, isNumeric(e.Right, 0))
		} else {
			w.target(&e.Left, false)
		}
		w.expression(&e.Right)
	case operator == token.PLUS:
		w.combine(e, guardAdd)
	case operator == token.EXPONENT:
		w.checkExponent(e.Right)
		w.combine(e, guardPower)
	case operator == token.REMAINDER:
		w.combine(e, guardRemainder)
	case isLogical(operator):
		if id, ok := e.Left.(*ast.Identifier); ok {
			w.assignName(id, false)
		}
		w.update(slot, &e.Left, guardCompare)
		w.expression(&e.Right)
	default:
		w.update(slot, &e.Left, guardNumber)
		w.operand(&e.Right, guardNumber)
	}
}

// assignName checks an assignment to a name, and returns its variable or nil.
func (w *walker) assignName(id *ast.Identifier, numeric bool) *variable {
	v := w.lookup(id.Name)
	w.checkChange(id)
	if v != nil {
		v.nonNumeric = v.nonNumeric || !numeric
		v.assignedAbove = v.assignedAbove || id.Idx < v.at
	}
	return v
}

// combine turns "x += y" into "x = add(x, y)", evaluating the parts of x once.
func (w *walker) combine(e *ast.AssignExpression, name string) {
	e.Operator = token.ASSIGN
	at, right := e.Right.Idx0(), e.Right
	if id, ok := e.Left.(*ast.Identifier); ok {
		w.assignName(id, isNumeric(right, 0))
		w.guard(&e.Right, name, at, id, right)
		return
	}
	w.member(&e.Left, false)
	call := guardCall(name, at, guardCall(guardHeld, at), right)
	e.Right = call
	w.weight += 2 * weightGuard
	w.expression(&call.ArgumentList[1])
}

// appendTo walks "x += y" or "x = x + y" where the value is not used, and reports whether e was that.
// Such a text is joined up only when x is read, so a loop that builds one takes linear time.
func (w *walker) appendTo(e *ast.AssignExpression) bool {
	id, ok := e.Left.(*ast.Identifier)
	if !ok {
		return false
	}
	added := e.Right
	if e.Operator != token.PLUS {
		sum, ok := e.Right.(*ast.BinaryExpression)
		if !ok || e.Operator != token.ASSIGN || sum.Operator != token.PLUS {
			return false
		}
		if first, ok := sum.Left.(*ast.Identifier); !ok || first.Name != id.Name {
			return false
		}
		added = sum.Right
	}
	if v := w.assignName(id, isNumeric(added, 0)); v != nil {
		v.appended = true
		v.guarded = append(v.guarded, &e.Right)
	}
	call := guardCall(guardAppend, id.Idx, id, added)
	e.Operator, e.Right = token.ASSIGN, call
	w.weight += weightGuard + weightSlot
	w.expression(&call.ArgumentList[1])
	return true
}

// update walks the target of an operator that reads it first, such as "++" and "-=".
func (w *walker) update(slot, target *ast.Expression, name string) {
	id, ok := (*target).(*ast.Identifier)
	if !ok {
		w.member(target, name == guardNumber)
		return
	}
	if v := w.assignName(id, true); v != nil {
		both := &ast.SequenceExpression{Sequence: []ast.Expression{id, *slot}}
		*slot = both
		w.operand(&both.Sequence[0], name)
		if name == guardNumber {
			v.updates = append(v.updates, &both.Sequence[0])
		}
	}
}

func (w *walker) bindingTarget(target ast.Expression) { w.target(&target, true) }

// target walks what is assigned to, or what a declaration binds.
func (w *walker) target(slot *ast.Expression, declares bool) {
	if *slot == nil || !w.descend(*slot) {
		return
	}
	switch t := (*slot).(type) {
	case *ast.Identifier:
		if declares {
			w.lookup(t.Name).nonNumeric = true
		} else {
			w.assignName(t, false)
		}
	case *ast.AssignExpression:
		w.target(&t.Left, declares)
		w.branch(&t.Right, true)
	case *ast.ArrayPattern:
		w.arrayPattern(t, declares)
	case *ast.ObjectPattern:
		w.objectPattern(t, declares)
	case *ast.DotExpression:
		w.keys[t.Identifier.Name.String()] = true
		if t.Identifier.Name == "length" {
			w.member(slot, false)
			break
		}
		w.checkChange(t)
		w.weight += weightProperty + len(t.Identifier.Name)/charsPerWeight
		w.expression(&t.Left)
	default:
		w.member(slot, false)
	}
	w.nesting--
}

// member sends a write through the guard that keeps arrays dense and charges for new keys:
// "o[k]" becomes "target(o, k)[heldKey()]".
func (w *walker) member(slot *ast.Expression, converts bool) {
	w.checkChange(*slot)
	name := guardTarget
	if converts {
		name = guardCounter
	}
	w.weight += weightStep + weightGuard
	switch t := (*slot).(type) {
	case *ast.DotExpression:
		w.guard(&t.Left, name, t.Idx0(), t.Left, keyOf(t.Identifier))
	case *ast.BracketExpression:
		at := t.Idx0()
		w.guard(&t.Left, name, at, t.Left, t.Member)
		t.Member = guardCall(guardHeldKey, at)
	default:
		w.refuse(t.Idx0(), "an assignment to this", hintPlain)
	}
}

func keyOf(id ast.Identifier) ast.Expression { return &ast.StringLiteral{Idx: id.Idx, Value: id.Name} }

func (w *walker) deletion(slot *ast.Expression, e *ast.UnaryExpression) {
	if chain, ok := e.Operand.(*ast.OptionalChain); ok {
		e.Operand, chain.Expression = chain.Expression, e
		w.chain(slot, chain)
		return
	}
	w.checkChange(e.Operand)
	var owner, key ast.Expression
	switch t := e.Operand.(type) {
	case *ast.DotExpression:
		owner, key = t.Left, keyOf(t.Identifier)
	case *ast.BracketExpression:
		owner, key = t.Left, t.Member
	default:
		w.refuse(e.Idx, "delete on anything but a property", "Write delete object[key].")
		return
	}
	w.guard(slot, guardDelete, e.Idx, owner, key)
}

// weighed is the pattern "[name]: target". Reading that key charges for the size of the object.
func weighed(name unistring.String, target ast.Expression) *ast.PropertyKeyed {
	key := &ast.Identifier{Name: name, Idx: target.Idx0()}
	return &ast.PropertyKeyed{Key: key, Computed: true, Kind: ast.PropertyKindValue, Value: target}
}

func (w *walker) arrayPattern(p *ast.ArrayPattern, declares bool) {
	w.weight += weightIterator + len(p.Elements)*weightSlot
	for i := range p.Elements {
		w.target(&p.Elements[i], declares)
	}
	if p.Rest != nil {
		w.weight += weightArray
		w.target(&p.Rest, declares)
		p.Rest = &ast.ObjectPattern{LeftBrace: p.LeftBracket, Properties: []ast.Property{weighed(weighItems, p.Rest)}}
	}
}

func (w *walker) objectPattern(p *ast.ObjectPattern, declares bool) {
	w.weight += len(p.Properties) * weightSlot
	for _, property := range p.Properties {
		switch property := property.(type) {
		case *ast.PropertyShort:
			name := ast.Expression(&property.Name)
			w.weight += len(property.Name.Name) / charsPerWeight
			w.target(&name, declares)
			w.branch(&property.Initializer, true)
		case *ast.PropertyKeyed:
			w.propertyKey(property)
			w.target(&property.Value, declares)
		default:
			w.refuse(property.Idx0(), "this kind of pattern", hintPlain)
		}
	}
	if p.Rest != nil {
		w.weight += 2*weightObject + len(p.Properties)*weightProperty
		w.target(&p.Rest, declares)
		p.Properties = append(p.Properties, weighed(weighMembers, &ast.ObjectPattern{LeftBrace: p.LeftBrace}))
	}
}
