package sandbox

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"fabled.example/fabledc/internal/pattern"
)

// A variable is one declared name, with what the walk has learnt about it.
type variable struct {
	name          unistring.String
	at            file.Idx
	depth         int  // of functions around it; 0 outside all
	topLevel      bool // declared in the module's own scope, not in a block of it
	function      bool // declared as one, so it can be used above its line
	nonNumeric    bool // may hold something other than a number
	appended      bool // grows by "+=", so its text is paid for when read
	assignedAbove bool // its declaration
	reads         []*ast.Expression
	guarded       []*ast.Expression // guard calls that a number does not need
	updates       []*ast.Expression // those of them before a "++" or "-=", whose result has to be stored

	// These are for functions that the top level declares.
	uses       []*variable // the others that it names
	reached    bool        // it may run
	referenced bool        // by code that may run
	escapes    bool        // it is more than called, so a rule could set its properties
}

type scope struct {
	outer *scope
	names map[unistring.String]*variable
}

func (w *walker) enterScope() { w.scope = &scope{outer: w.scope} }
func (w *walker) leaveScope() { w.scope = w.scope.outer }

// lookup returns nil for a global.
func (w *walker) lookup(name unistring.String) *variable {
	for s := w.scope; s != nil; s = s.outer {
		if v := s.names[name]; v != nil {
			if !v.topLevel {
				w.outermost = min(w.outermost, v.depth)
			}
			if v.topLevel && v.function {
				w.user.uses = append(w.user.uses, v)
				v.escapes = v.escapes || !w.calling
			}
			return v
		}
	}
	return nil
}

func (w *walker) declare(id *ast.Identifier) *variable {
	if v := w.scope.names[id.Name]; v != nil {
		return v
	}
	if w.scope.names == nil {
		w.scope.names = map[unistring.String]*variable{}
	}
	v := &variable{name: id.Name, at: id.Idx, depth: w.depth, topLevel: w.scope.outer == nil}
	w.scope.names[id.Name] = v
	w.variables = append(w.variables, v)
	w.weight += weightSlot
	return v
}

func (w *walker) declareTarget(target ast.Expression) {
	pattern.EachName(target, func(id *ast.Identifier) { w.declare(id) })
}

func (w *walker) declareBindings(list []*ast.Binding) {
	for _, binding := range list {
		w.declareTarget(binding.Target)
	}
}

// hoistVars declares a function's "var" names. One that repeats a parameter is that parameter.
func (w *walker) hoistVars(list []*ast.VariableDeclaration, parameters *scope) {
	for _, declaration := range list {
		for _, binding := range declaration.List {
			pattern.EachName(binding.Target, func(id *ast.Identifier) {
				if parameters.names[id.Name] == nil {
					w.declare(id)
				}
			})
		}
	}
}

// hoist declares the names that are in scope throughout a block.
func (w *walker) hoist(list []ast.Statement) {
	for _, statement := range list {
		switch s := statement.(type) {
		case *ast.LexicalDeclaration:
			w.declareBindings(s.List)
		case *ast.FunctionDeclaration:
			v := w.declare(s.Function.Name)
			v.function, v.nonNumeric = true, true
			w.weight += weightFunction
		case *ast.ClassDeclaration:
			w.declare(s.Class.Name)
		}
	}
}

// settle runs once every use of a variable is known. A number needs no guards, and a text that grows needs more.
func (v *variable) settle() {
	if !v.nonNumeric {
		for _, slot := range v.guarded {
			*slot = unguarded((*slot).(*ast.CallExpression))
		}
		return
	}
	if v.appended {
		for _, slot := range v.reads {
			*slot = guardCall(guardFlatten, (*slot).Idx0(), *slot)
		}
	}
	for _, slot := range v.updates {
		name := &ast.Identifier{Name: v.name, Idx: (*slot).Idx0()}
		*slot = &ast.AssignExpression{Operator: token.ASSIGN, Left: name, Right: *slot}
	}
}
