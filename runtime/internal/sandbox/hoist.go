package sandbox

import (
	"math"
	"slices"
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Making an array or a function is the slowest thing that goja does in an ordinary rule. So one that is the
// same each time, and that only a built-in sees, is made once, at the top level. Its price stays where it was.

// A constant is such an expression.
type constant struct {
	slot   *ast.Expression
	user   *variable // see [walker]
	method string    // that a function is passed to; "" for an array
}

// arguments walks those of a call. It notes the array in ["a", "b"].includes(x), and the function in
// list.map((x) => x.name) if that uses no variable of the functions around it.
func (w *walker) arguments(e *ast.CallExpression) {
	outer := w.outermost
	w.outermost = math.MaxInt
	w.items(e.ArgumentList, guardArguments)
	captures := w.outermost <= w.depth
	w.outermost = min(w.outermost, outer)

	callee, isMethod := e.Callee.(*ast.DotExpression)
	if !isMethod || w.depth == 0 || len(e.ArgumentList) == 0 {
		return
	}
	name := callee.Identifier.Name.String()
	if (name == "includes" || name == "indexOf") && isPlainArray(callee.Left) {
		w.constants = append(w.constants, constant{&callee.Left, w.user, ""})
	}
	if _, isArrow := e.ArgumentList[0].(*ast.ArrowFunctionLiteral); isArrow && !captures && allowList().callers[name] {
		w.constants = append(w.constants, constant{&e.ArgumentList[0], w.user, name})
	}
}

func isPlainArray(e ast.Expression) bool {
	array, ok := e.(*ast.ArrayLiteral)
	return ok && !slices.ContainsFunc(array.Value, func(item ast.Expression) bool { return !isPlainLiteral(item) })
}

// hoistConstants moves them to the start of the script, but for a function that a method of the script's own may get.
// Each is sealed, so that nothing can be kept on it whoever gets it.
func (w *walker) hoistConstants(script *ast.BlockStatement) {
	declaration := &ast.LexicalDeclaration{Idx: script.LeftBrace, Token: token.CONST}
	for i, c := range w.constants {
		if !c.user.reached || c.method != "" && w.keys[c.method] {
			continue
		}
		name := &ast.Identifier{Name: unistring.String("%" + strconv.Itoa(i)), Idx: (*c.slot).Idx0()}
		sealed := guardCall(guardSeal, name.Idx, *c.slot)
		declaration.List = append(declaration.List, &ast.Binding{Target: name, Initializer: sealed})
		*c.slot = name
	}
	script.List = slices.Insert(script.List, 0, ast.Statement(declaration))
}
