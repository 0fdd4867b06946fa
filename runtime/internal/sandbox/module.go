package sandbox

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// module turns the script into a function of the guards and the globals, which returns the
// exports and then each value that must be frozen. It returns those values' offsets.
//
// All of the script is checked, but only the functions that a wanted export can reach are left in it.
func (w *walker) module(tree *ast.Program, wanted func(key string) bool) (offsets []int) {
	function, result := moduleParts(tree)
	if result == nil {
		w.report(codeUnsupported, 0, "The script is not a bundle of rules.", "Build the rulebook again.")
		return nil
	}
	w.enterScope()
	w.hoistVars(function.DeclarationList, &scope{})
	list := function.Body.List
	w.hoist(list)
	variables := slices.Clip(w.variables)
	var topLevel, exports variable // stand-ins, to collect the functions that each names
	for i := range len(list) - 1 {
		w.user = cmp.Or(w.declaredBy(list[i]), &topLevel)
		w.statement(&list[i])
	}
	w.user = &exports
	if !w.pickExports(result.Argument.(*ast.ObjectLiteral), wanted) {
		w.user, w.exportsCompute = &topLevel, true
	}
	kept := &ast.ArrayLiteral{LeftBracket: result.Return, Value: []ast.Expression{result.Argument}}
	result.Argument = kept
	w.expression(&kept.Value[0])
	w.checkMethodCalls()
	for _, v := range w.variables {
		v.settle()
	}

	reach(&topLevel)
	for _, v := range exports.uses {
		reach(v)
	}
	function.Body.List = slices.DeleteFunc(list, func(s ast.Statement) bool {
		v := w.declaredBy(s)
		return v != nil && !v.reached
	})
	for _, v := range variables {
		if !v.function || v.referenced && v.escapes {
			kept.Value = append(kept.Value, &ast.Identifier{Name: v.name, Idx: v.at})
			offsets = append(offsets, int(v.at)-1)
		}
	}
	if w.building {
		w.restoreLets(function)
	}
	w.hoistConstants(function.Body)
	w.takeParameters(tree.Body[0].(*ast.ExpressionStatement))
	return offsets
}

// declaredBy gives the function that a top-level statement declares, or nil.
func (w *walker) declaredBy(s ast.Statement) *variable {
	if declaration, ok := s.(*ast.FunctionDeclaration); ok {
		return w.scope.names[declaration.Function.Name.Name]
	}
	return nil
}

// pickExports drops the unwanted exports, provided that each only names a top-level variable, as a compiler's do.
func (w *walker) pickExports(exports *ast.ObjectLiteral, wanted func(key string) bool) bool {
	picked := make([]ast.Property, 0, len(exports.Value))
	for _, property := range exports.Value {
		p, _ := property.(*ast.PropertyKeyed)
		if p == nil {
			return false
		}
		key, _ := p.Key.(*ast.StringLiteral)
		value, _ := p.Value.(*ast.Identifier)
		if key == nil || value == nil || w.scope.names[value.Name] == nil {
			return false
		}
		if wanted(key.Value.String()) {
			picked = append(picked, p)
		}
	}
	exports.Value = picked
	return true
}

// reach marks all that a function can call, directly or not. It does not recurse, as the chain may be long.
func reach(user *variable) {
	for pending := []*variable{user}; len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; !v.reached {
			v.reached = true
			pending = append(pending, v.uses...)
			for _, used := range v.uses {
				used.referenced = true
			}
		}
	}
}

func (w *walker) takeParameters(script *ast.ExpressionStatement) {
	names := []string{guardTick}
	for _, guard := range (*VM)(nil).guards() {
		names = append(names, guard.name)
	}
	parameters := &ast.ParameterList{}
	for _, name := range append(names, w.globals...) {
		parameters.List = append(parameters.List, &ast.Binding{Target: &ast.Identifier{Name: unistring.String(name)}})
	}
	body := &ast.ExpressionBody{Expression: script.Expression}
	script.Expression = &ast.ArrowFunctionLiteral{ParameterList: parameters, Body: body}
}

// moduleParts finds the script's one function and its final return, or gives nil.
func moduleParts(tree *ast.Program) (*ast.FunctionLiteral, *ast.ReturnStatement) {
	if len(tree.Body) != 1 {
		return nil, nil
	}
	var f *ast.FunctionLiteral
	if statement, ok := tree.Body[0].(*ast.ExpressionStatement); ok {
		if call, ok := statement.Expression.(*ast.CallExpression); ok && len(call.ArgumentList) == 0 {
			f, _ = call.Callee.(*ast.FunctionLiteral)
		}
	}
	if f == nil || f.Name != nil || f.Async || f.Generator || len(f.Body.List) == 0 ||
		len(f.ParameterList.List) > 0 || f.ParameterList.Rest != nil {
		return nil, nil
	}
	if result, ok := f.Body.List[len(f.Body.List)-1].(*ast.ReturnStatement); ok {
		if _, ok := result.Argument.(*ast.ObjectLiteral); ok {
			return f, result
		}
	}
	return nil, nil
}
