package sandbox

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// No state survives a call. The walk refuses the changes that it can see, and
// everything that the top level leaves behind is then frozen or refused.

const (
	keptCollection = "A top-level Map, Set or iterator could carry changes from one action to the next."
	hintCollection = "Use a plain object or an array, or make it inside the function that needs it."
	hintTopLevel   = "Move the call into the function that needs it."
)

func outsideAction(name string) string {
	return name + " cannot be used at the top level of a file, which runs before any action."
}

func (w *walker) checkInFunction(at file.Idx, name string) {
	if w.depth == 0 {
		w.report(codeKeptState, at, outsideAction(name), hintTopLevel)
	}
}

// rootOf gives the name that a chain of members starts from, or nil.
func rootOf(e ast.Expression) *ast.Identifier {
	for {
		switch t := e.(type) {
		case *ast.Identifier:
			return t
		case *ast.DotExpression:
			e = t.Left
		case *ast.BracketExpression:
			e = t.Left
		default:
			return nil
		}
	}
}

// isKept reports a top-level variable that is seen from inside a function.
func (w *walker) isKept(id *ast.Identifier) bool {
	v := w.lookup(id.Name)
	return v != nil && v.depth == 0 && w.depth > 0
}

// checkChange checks the target of an assignment.
func (w *walker) checkChange(target ast.Expression) {
	switch root := rootOf(target); {
	case root == nil:
	case w.isKept(root):
		w.reportChange(root.Idx)
	case w.lookup(root.Name) != nil:
	case slices.Contains(allowList().members[""], root.Name.String()):
		w.report(codeKeptState, root.Idx, "A rule cannot change "+root.Name.String()+", which is built in.",
			"Use a variable of your own.")
	default:
		w.global(root)
	}
}

func (w *walker) reportChange(at file.Idx) {
	w.report(codeKeptState, at,
		"A function changes this top-level variable, but nothing may be kept from one action to the next.",
		"Keep what must last in a field, with ledger.set. "+
			"Otherwise declare the variable inside the function, or change a copy such as [...list].")
}

func (w *walker) checkKeptCollection(b *ast.Binding) {
	if made, ok := b.Initializer.(*ast.NewExpression); ok && w.scope.outer == nil {
		_, named := b.Target.(*ast.Identifier)
		if name := w.globalName(made.Callee); named && (name == "Map" || name == "Set") {
			w.report(codeKeptState, made.New, keptCollection, hintCollection)
		}
	}
}

// freezeKept freezes the top-level variables and then the exports, so that a problem is placed at its variable.
func (vm *VM) freezeKept(kept *goja.Object) (problems []Problem) {
	seen := make(map[*goja.Object]bool, len(vm.program.variables))
	freeze := func(value goja.Value, offset int) {
		if message, hint := vm.freezeDeeply(value, seen); message != "" {
			problems = append(problems, Problem{Code: codeKeptState, Offset: offset, Message: message, Hint: hint})
		}
	}
	for i, offset := range vm.program.variables {
		freeze(kept.GetIdx(int64(1+i)), offset)
	}
	if vm.program.exportsCompute {
		freeze(vm.exports, -1)
	}
	return problems
}

func (vm *VM) freezeDeeply(root goja.Value, seen map[*goja.Object]bool) (message, hint string) {
	for pending := append(make([]goja.Value, 0, 8), root); len(pending) > 0; {
		o, ok := pending[len(pending)-1].(*goja.Object)
		pending = pending[:len(pending)-1]
		if !ok || seen[o] || isTableData(o) {
			continue
		}
		seen[o] = true
		switch vm.kindOf(o) {
		case kindCollection:
			message, hint = keptCollection, hintCollection
			continue
		case kindFunction:
			if vm.offsetOf(o) < 0 {
				message = "This top-level value holds a function that was made inside a call or a block, " +
					"and could carry changes from one action to the next."
				hint = "Write the function at the top level, and pass it what it needs as parameters."
			}
		}
		pending = vm.appendHeld(pending, o)
		vm.freeze(o)
	}
	return message, hint
}

// appendHeld appends all that an object holds, enumerable or not.
func (vm *VM) appendHeld(list []goja.Value, o *goja.Object) []goja.Value {
	// Reading a function's prototype also creates it, which goja would do even after freezing.
	for _, hidden := range [...]string{"prototype", "constructor", "name", "message"} {
		list = append(list, o.Get(hidden))
	}
	values := vm.invoke(vm.engine.values, o).(*goja.Object)
	for i := range lengthOf(values) {
		list = append(list, itemOf(values, i))
	}
	return list
}

// offsetOf reads the offset that [walker.function] stored as a function's source text. A built-in gives 0.
func (vm *VM) offsetOf(function goja.Value) int {
	offset, _ := strconv.Atoi(vm.engine.source(goja.FunctionCall{This: function}).String())
	return offset
}
