package sandbox

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

func (w *walker) statements(list []ast.Statement) {
	for i := range list {
		w.statement(&list[i])
	}
}

func (w *walker) statement(slot *ast.Statement) {
	if !w.descend(*slot) {
		return
	}
	switch s := (*slot).(type) {
	case *ast.EmptyStatement, *ast.BranchStatement:
	case *ast.ExpressionStatement:
		w.effect(&s.Expression)
	case *ast.BlockStatement:
		w.block(s)
	case *ast.VariableStatement:
		w.bindings(s.List)
	case *ast.LexicalDeclaration:
		w.bindings(s.List)
	case *ast.FunctionDeclaration:
		w.functionLiteral(s.Function)
	case *ast.ReturnStatement:
		if w.depth == 0 {
			w.refuse(s.Return, "return outside a function", "Move it into a function.")
		}
		w.expression(&s.Argument)
	case *ast.ThrowStatement:
		w.guard(&s.Argument, guardThrow, s.Throw, s.Argument)
	case *ast.LabelledStatement:
		w.statement(&s.Statement)
	case *ast.IfStatement:
		w.condition(&s.Test)
		w.alternative(&s.Consequent)
		w.alternative(&s.Alternate)
	case *ast.SwitchStatement:
		w.switchStatement(s)
	case *ast.WhileStatement:
		w.loop(s.While, &s.Body, func() { w.condition(&s.Test) })
	case *ast.DoWhileStatement:
		w.loop(s.Do, &s.Body, func() { w.condition(&s.Test) })
	case *ast.ForStatement:
		w.forStatement(s)
	case *ast.ForInStatement:
		w.forEach(s.For, s.Into, &s.Body, func() { w.wrap(&s.Source, guardMembers) })
	case *ast.ForOfStatement:
		if s.Await {
			w.refuse(s.For, "for await", hintAsync)
		}
		w.forEach(s.For, s.Into, &s.Body, func() { w.expression(&s.Source) })
	case *ast.TryStatement:
		w.refuse(s.Try, "try", "Test with if before you act, and call refuse(message) to stop an action.")
		w.block(s.Body)
	case *ast.ClassDeclaration:
		w.refuse(s.Idx0(), "classes", hintClass)
	case *ast.DebuggerStatement:
		w.refuse(s.Debugger, "debugger", "Use console.log.")
	default:
		w.refuse(s.Idx0(), "this kind of statement", hintPlain)
	}
	w.nesting--
}

// condition walks a test, and hides from goja that it is constant. Otherwise goja takes a time that doubles
// with each "||" or "&&" to fold it, and miscompiles a break in the code that it finds dead.
func (w *walker) condition(slot *ast.Expression) {
	w.expression(slot)
	if w.problems == nil && mayFold(*slot) {
		*slot = &ast.SequenceExpression{Sequence: []ast.Expression{*slot}}
	}
}

func (w *walker) block(b *ast.BlockStatement) {
	w.enterScope()
	w.hoist(b.List)
	w.statements(b.List)
	w.leaveScope()
}

// alternative walks a statement that may not run.
func (w *walker) alternative(slot *ast.Statement) {
	if *slot == nil {
		return
	}
	list := w.alternatives([]ast.Statement{*slot})
	if len(list) > 1 {
		*slot = &ast.BlockStatement{LeftBrace: list[0].Idx0(), List: list}
	}
}

func (w *walker) alternatives(list []ast.Statement) []ast.Statement {
	outer := w.weight
	w.statements(list)
	if own := w.weight - outer; own > weightBranch {
		w.weight = outer
		return withTick(list, startOf(list[0]), own)
	}
	return list
}

// startOf places a statement. The parser leaves an "if" without a position.
func startOf(s ast.Statement) file.Idx {
	if s, ok := s.(*ast.IfStatement); ok {
		return s.Test.Idx0()
	}
	return s.Idx0()
}

func (w *walker) switchStatement(s *ast.SwitchStatement) {
	w.expression(&s.Discriminant)
	w.enterScope()
	for _, c := range s.Body {
		w.hoist(c.Consequent)
	}
	for _, c := range s.Body {
		w.weight += weightMember
		if c.Test == nil || isPlainLiteral(c.Test) {
			w.expression(&c.Test)
		} else {
			w.operand(&c.Test, guardCompare)
		}
		c.Consequent = w.alternatives(c.Consequent)
	}
	w.leaveScope()
}

// loop makes each turn pay for the body and for what head walks.
func (w *walker) loop(at file.Idx, body *ast.Statement, head func()) {
	outer := w.weight
	head()
	once := w.weight
	w.statement(body)
	*body = &ast.BlockStatement{LeftBrace: at, List: withTick([]ast.Statement{*body}, at, w.weight-outer)}
	w.weight = once
}

func (w *walker) forStatement(s *ast.ForStatement) {
	w.enterScope()
	switch init := s.Initializer.(type) {
	case *ast.ForLoopInitializerExpression:
		w.effect(&init.Expression)
	case *ast.ForLoopInitializerVarDeclList:
		w.bindings(init.List)
	case *ast.ForLoopInitializerLexicalDecl:
		w.declareBindings(init.LexicalDeclaration.List)
		w.bindings(init.LexicalDeclaration.List)
	}
	w.loop(s.For, &s.Body, func() {
		w.weight += len(w.scope.names) * weightSlot
		w.condition(&s.Test)
		w.effect(&s.Update)
	})
	w.leaveScope()
}

func (w *walker) forEach(at file.Idx, into ast.ForInto, body *ast.Statement, source func()) {
	w.enterScope()
	if declaration, ok := into.(*ast.ForDeclaration); ok {
		w.declareTarget(declaration.Target)
	}
	w.weight += weightIterator
	source()
	w.loop(at, body, func() {
		w.weight += weightStep + len(w.scope.names)*weightSlot
		switch into := into.(type) {
		case *ast.ForDeclaration:
			w.bindingTarget(into.Target)
		case *ast.ForIntoVar:
			w.bindingTarget(into.Binding.Target)
			w.expression(&into.Binding.Initializer)
		case *ast.ForIntoExpression:
			w.target(&into.Expression, false)
		}
	})
	w.leaveScope()
}

func (w *walker) bindings(list []*ast.Binding) {
	for _, b := range list {
		if _, simple := b.Target.(*ast.Identifier); !simple || b.Initializer != nil && !isNumeric(b.Initializer, 0) {
			w.bindingTarget(b.Target)
		}
		w.checkKeptCollection(b)
		w.checkPicked(b)
		w.expression(&b.Initializer)
	}
}
