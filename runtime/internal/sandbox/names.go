package sandbox

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/binding"
)

const (
	hintPlain    = "Write it with plain functions, objects and arrays."
	hintAsync    = "A rule runs from start to end at once: use an ordinary function."
	hintClass    = "Use a plain object, and functions that take it."
	hintBigInt   = "Use ordinary numbers, which are exact up to 9,007,199,254,740,991."
	hintPattern  = "Use includes, startsWith, endsWith, split or replaceAll with plain text."
	hintExponent = "Use a whole exponent, math.sqrt, or a table of the values."
)

// refusal says why a name of JavaScript's is left out and what to use instead, or gives "".
func refusal(name string) (why, hint string) {
	switch name {
	case "Date", "performance", "Temporal":
		return "the clock would give another result when an action is replayed",
			"Keep the game's time in a field, or take it as an input."
	case "Math.random", "math.random", "crypto":
		return "its results could not be recorded or replayed", `Use dice.roll, as in dice.roll("1d20").`
	case "Intl", "toLocaleString", "toLocaleUpperCase", "toLocaleLowerCase", "toLocaleDateString", "toLocaleTimeString":
		return "its result depends on the machine's language", "Use toFixed, toUpperCase or toLowerCase."
	case "normalize":
		return "its result depends on the machine's language data", "To sort texts, use a.localeCompare(b)."
	case "RegExp", "match", "matchAll", "search":
		return "a regular expression can run for ever", hintPattern
	case "BigInt":
		return "its arithmetic has no bound on time", hintBigInt
	case "eval", "Function":
		return "code that is made while playing cannot be checked", "Write the code as a function."
	case "Promise", "setTimeout", "setInterval", "queueMicrotask":
		return "nothing runs after an action has ended", hintAsync
	case "fetch", "require", "process", "window", "document", "globalThis", "localStorage":
		return "a rule sees nothing outside its rulebook", "Import from your own files, and put data in a table."
	case "JSON", "structuredClone":
		return "values are stored as they are, with no need to encode them",
			"Pass arrays and objects straight to ledger.set or console.log, and copy them with [...list] or { ...object }."
	case "arguments":
		return "its parameters must be written out", "Use a rest parameter, as in (...values)."
	case "bind":
		return "it hides what a function holds", "Write an arrow function that makes the call."
	case "Symbol", "Proxy", "Reflect", "WeakMap", "WeakSet", "WeakRef",
		"Object.create", "Object.defineProperty", "Object.getPrototypeOf", "Object.setPrototypeOf":
		return "rules work on plain data", "Use a plain object, a Map or a Set."
	}
	const inexact = "exp expm1 log log2 log10 log1p cbrt hypot " +
		"sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh"
	function, ofMath := strings.CutPrefix(strings.ToLower(name), "math.")
	if ofMath && slices.Contains(strings.Fields(inexact), function) {
		return "its last digits differ between processors", "Use arithmetic, math.sqrt, whole powers, or a table of the values."
	}
	return "", ""
}

func refusalMessage(name, why string) string {
	return fmt.Sprintf("A rule cannot use %s: %s.", name, why)
}

// refuseName reports a name that is left out on purpose, and says whether it was one.
func (w *walker) refuseName(at file.Idx, name string) bool {
	why, hint := refusal(name)
	if why != "" {
		w.report(codeUnsupported, at, refusalMessage(name, why), hint)
	}
	return why != ""
}

// globalName gives the global that an expression names, or "".
func (w *walker) globalName(e ast.Expression) string {
	if id, ok := e.(*ast.Identifier); ok && w.lookup(id.Name) == nil {
		return id.Name.String()
	}
	return ""
}

func (w *walker) global(id *ast.Identifier) {
	name := id.Name.String()
	if known := allowList().members[""]; !slices.Contains(known, name) {
		if !w.refuseName(id.Idx, name) {
			problem := w.report(codeUnknownGlobal, id.Idx, fmt.Sprintf("Nothing is called %q here.", shorten(name)),
				"Declare it, or import it from the file that has it.")
			// The bundler keeps one file's declaration apart from another's use of a global by putting a 2 after it.
			if w.lookup(unistring.NewFromString(name+"2")) != nil {
				problem.Hint = "Another file declares it. Export it there, and import it here."
			} else {
				problem.Near = w.nearName(name, known)
			}
		}
		return
	}
	w.useGlobal(name)
	if o := allowList().globals[name]; o != nil && o.needsRights {
		w.checkInFunction(id.Idx, name)
	}
}

func (w *walker) useGlobal(name string) {
	if !slices.Contains(w.globals, name) {
		w.globals = append(w.globals, name)
	}
}

// nearName searches the names in scope too, for the first problems only, since a search is slow.
func (w *walker) nearName(name string, globals []string) string {
	const maxSearches = 100
	known := slices.Clone(globals)
	for s := w.scope; s != nil && len(w.problems) < maxSearches; s = s.outer {
		for _, v := range s.names {
			known = append(known, v.name.String())
		}
	}
	return diag.Nearest(name, known)
}

// checkPicked checks the members that a declaration such as "const { floor } = Math" takes from a global.
func (w *walker) checkPicked(b *ast.Binding) {
	pattern, ok := b.Target.(*ast.ObjectPattern)
	if !ok {
		return
	}
	for _, property := range pattern.Properties {
		switch p := property.(type) {
		case *ast.PropertyShort:
			w.checkMember(b.Initializer, p.Name.Name.String())
		case *ast.PropertyKeyed:
			if key, ok := p.Key.(*ast.StringLiteral); ok {
				w.checkMember(b.Initializer, key.Value.String())
			}
		}
	}
}

// checkMember checks a member of a global, such as Math.floor.
func (w *walker) checkMember(owner ast.Expression, member string) {
	name := w.globalName(owner)
	known := allowList().members[name]
	switch {
	case name == "" || known == nil:
	case slices.Contains(known, member):
		if w.depth == 0 && !allowList().globals[name].needsRights {
			if b := binding.Find(name + "." + member); b != nil && b.Needs != 0 {
				w.checkInFunction(owner.Idx0(), b.Name)
			}
		}
	case w.refuseName(owner.Idx0(), name+"."+member):
	default:
		message := fmt.Sprintf("A rule's %s has no %q.", name, shorten(member))
		problem := w.report(codeUnknownGlobal, owner.Idx0(), message, "It has "+strings.Join(known, ", ")+".")
		problem.Near = diag.Nearest(member, known)
	}
}

func (w *walker) checkExponent(e ast.Expression) {
	if literal, ok := e.(*ast.NumberLiteral); ok {
		if f, ok := literal.Value.(float64); ok && f != math.Trunc(f) {
			w.refuse(literal.Idx, "a fractional exponent: its last digits differ between processors", hintExponent)
		}
	}
}

// A methodCall is refused for its name, such as push or normalize, unless the script defines a method of that name.
type methodCall struct {
	name    string
	at      file.Idx
	mutates bool // a top-level variable
}

func (w *walker) noteMethodCall(callee *ast.DotExpression, args []ast.Expression) {
	name := callee.Identifier.Name.String()
	switch owner := w.globalName(callee.Left); {
	case owner == "Object" && name == "assign" && len(args) > 0:
		w.checkChange(args[0])
	case (owner == "math" || owner == "Math") && name == "pow" && len(args) > 1:
		w.checkExponent(args[1])
	case owner != "":
	case allowList().mutators[name]:
		if root := rootOf(callee.Left); root != nil && w.isKept(root) {
			w.methodCalls = append(w.methodCalls, methodCall{name, root.Idx, true})
		}
	default:
		if why, _ := refusal(name); why != "" {
			w.methodCalls = append(w.methodCalls, methodCall{name, callee.Identifier.Idx, false})
		}
	}
}

func (w *walker) checkMethodCalls() {
	for _, call := range w.methodCalls {
		switch {
		case w.keys[call.name]:
		case call.mutates:
			w.reportChange(call.at)
		default:
			w.refuseName(call.at, call.name)
		}
	}
}
