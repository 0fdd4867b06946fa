package sandbox

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"fabled.example/fabledc/internal/pattern"
)

// Bundling turns each top-level const and let into a var, so reading one too early quietly gives undefined.
// A build turns them into let again. The engine then stops at such a read, whatever calls lead to it.

// restoreLets rewrites the top-level var statements of a script that has been walked.
func (w *walker) restoreLets(script *ast.FunctionLiteral) {
	declarations := map[*variable]int{}
	for _, declaration := range script.DeclarationList {
		w.eachDeclared(declaration.List, func(v *variable, _ *ast.Binding) { declarations[v]++ })
	}
	restored := map[file.Idx]bool{}
	for i, s := range script.Body.List {
		statement, ok := s.(*ast.VariableStatement)
		if !ok {
			continue
		}
		// The bundler moves the declaration of a "for (var i = 0; …)" below the loop, and leaves the assignment.
		trueVar := false
		w.eachDeclared(statement.List, func(v *variable, b *ast.Binding) {
			trueVar = trueVar || declarations[v] > 1 || v.function || v.assignedAbove && b.Initializer == nil
		})
		if trueVar {
			continue
		}
		for _, b := range statement.List {
			dropEnumMerge(b)
		}
		script.Body.List[i] = &ast.LexicalDeclaration{Idx: statement.Var, Token: token.LET, List: statement.List}
		restored[statement.Var] = true
	}
	script.DeclarationList = slices.DeleteFunc(script.DeclarationList, func(d *ast.VariableDeclaration) bool {
		return restored[d.Var]
	})
}

func (w *walker) eachDeclared(list []*ast.Binding, visit func(*variable, *ast.Binding)) {
	for _, b := range list {
		pattern.EachName(b.Target, func(id *ast.Identifier) { visit(w.scope.names[id.Name], b) })
	}
}

// dropEnumMerge removes the early read from an enum, which is bundled as "var E = ((E) => {…})(E || {})".
func dropEnumMerge(b *ast.Binding) {
	name, named := b.Target.(*ast.Identifier)
	call, called := b.Initializer.(*ast.CallExpression)
	if !named || !called || len(call.ArgumentList) != 1 {
		return
	}
	if or, ok := call.ArgumentList[0].(*ast.BinaryExpression); ok && or.Operator == token.LOGICAL_OR {
		if read, ok := or.Left.(*ast.Identifier); ok && read.Name == name.Name {
			call.ArgumentList[0] = or.Right
		}
	}
}
