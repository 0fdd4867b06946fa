package sandbox

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"fabled.example/fabledc/internal/binding"
)

func (w *walker) call(e *ast.CallExpression) {
	// "(a?.b)()" is a method call too. It fails if a is absent, just as "a.b()" does.
	if chain, ok := e.Callee.(*ast.OptionalChain); ok {
		e.Callee = chain.Expression
		for link, _ := firstOptional(&e.Callee); link != nil; link, _ = firstOptional(&e.Callee) {
			*link = (*link).(*ast.Optional).Expression
		}
	}
	// The engine places a call at its parenthesis, and authors look for it at its name.
	switch callee := e.Callee.(type) {
	case *ast.Identifier:
		e.LeftParenthesis = callee.Idx
	case *ast.DotExpression:
		e.LeftParenthesis = callee.Identifier.Idx
		if owner, ok := callee.Left.(*ast.Identifier); ok {
			e.LeftParenthesis = owner.Idx
		}
		w.noteMethodCall(callee, e.ArgumentList)
	}
	w.weight += weightGuard
	_, w.calling = e.Callee.(*ast.Identifier)
	w.expression(&e.Callee)
	w.calling = false
	w.callDirectly(e)
	w.arguments(e)
}

// callDirectly spares a call such as element.var(…) the search for its member, which can never
// change. The binding becomes a global of its own, whose name no script can spell.
func (w *walker) callDirectly(e *ast.CallExpression) {
	member, ok := e.Callee.(*ast.DotExpression)
	if !ok {
		return
	}
	owner := w.globalName(member.Left)
	if owner == "" {
		return
	}
	if b := binding.Find(owner + "." + member.Identifier.Name.String()); b != nil {
		w.useGlobal(b.Name)
		e.Callee = &ast.Identifier{Name: unistring.String(b.Name), Idx: member.Idx0()}
	}
}

// construct turns "new" into a call, since the sandbox's constructors are plain functions.
func (w *walker) construct(slot *ast.Expression, e *ast.NewExpression) {
	call := &ast.CallExpression{Callee: e.Callee, LeftParenthesis: e.New, ArgumentList: e.ArgumentList, RightParenthesis: e.New}
	*slot = call
	class, before := allowList().globals[w.globalName(e.Callee)], len(w.problems)
	w.expression(&call.Callee)
	if len(w.problems) == before && (class == nil || !class.construct) {
		w.refuse(e.New, "new with anything but Map, Set, Array and Error", hintClass)
	}
	w.items(call.ArgumentList, guardArguments)
}

// chain turns "a?.b.c" into "a == null ? undefined : a.b.c", one "?." at a time.
// goja's own chains corrupt its stack when they are cut short before a spread or a second call.
func (w *walker) chain(slot *ast.Expression, e *ast.OptionalChain) {
	link, called := firstOptional(&e.Expression)
	if link == nil {
		*slot = e.Expression
		w.expression(slot)
		return
	}
	tested := (*link).(*ast.Optional).Expression
	at := tested.Idx0()
	*link = tested
	if _, simple := tested.(*ast.Identifier); !simple {
		*link, tested = w.holding(tested, called)
	}
	zero := &ast.NumberLiteral{Idx: at, Value: int64(0)}
	var absent ast.Expression = &ast.UnaryExpression{Operator: token.VOID, Idx: at, Operand: zero}
	if _, deletes := e.Expression.(*ast.UnaryExpression); deletes {
		absent = &ast.BooleanLiteral{Idx: at, Value: true}
	}
	test := &ast.BinaryExpression{Operator: token.EQUAL, Left: tested, Right: &ast.NullLiteral{Idx: at}}
	*slot = &ast.ConditionalExpression{Test: test, Consequent: absent, Alternate: e}
	w.expression(slot)
}

// holding lets a chain use e twice but evaluate it once: first saves its value, and again reads that back.
// For a method that is to be called, the receiver is what is saved, so that the call keeps its this.
func (w *walker) holding(e ast.Expression, called bool) (again, first ast.Expression) {
	at := e.Idx0()
	held := guardCall(guardHeld, at)
	if member, ok := e.(*ast.DotExpression); ok && called {
		w.checkMember(member.Left, member.Identifier.Name.String())
		return &ast.DotExpression{Left: held, Identifier: member.Identifier},
			&ast.DotExpression{Left: guardCall(guardHold, at, member.Left), Identifier: member.Identifier}
	}
	if member, ok := e.(*ast.BracketExpression); ok && called {
		hold := guardCall(guardHold, at, member.Left, member.Member)
		return &ast.BracketExpression{Left: held, Member: guardCall(guardHeldKey, at)},
			&ast.BracketExpression{Left: hold, Member: guardCall(guardHeldKey, at)}
	}
	return held, guardCall(guardHold, at, e)
}

// firstOptional finds the leftmost "?." of a chain, and says whether a call follows it.
// It gives nil for a chain that is too long, which the walk then refuses.
func firstOptional(slot *ast.Expression) (link *ast.Expression, called bool) {
	inCall := false
	if deletion, ok := (*slot).(*ast.UnaryExpression); ok {
		slot = &deletion.Operand
	}
	for range maxTreeDepth {
		switch e := (*slot).(type) {
		case *ast.Optional:
			if inner, ok := e.Expression.(*ast.OptionalChain); ok { // "(a?.b)?.()" is "a?.b?.()"
				e.Expression = inner.Expression
			}
			link, called = slot, inCall
			slot, inCall = &e.Expression, false
		case *ast.DotExpression:
			slot, inCall = &e.Left, false
		case *ast.BracketExpression:
			slot, inCall = &e.Left, false
		case *ast.CallExpression:
			slot, inCall = &e.Callee, true
		default:
			return link, called
		}
	}
	return nil, false
}
