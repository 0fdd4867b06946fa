package flow

import (
	"math"
	"strings"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/internal/binding"
)

func (w *walk) call(e *ast.CallExpression, in *scope) value {
	if dot, ok := e.Callee.(*ast.DotExpression); ok {
		return w.methodCall(dot, e, in)
	}
	return w.apply(w.evaluate(e.Callee, in), w.arguments(e.ArgumentList, in), e)
}

func (w *walk) methodCall(dot *ast.DotExpression, e *ast.CallExpression, in *scope) value {
	name := dot.Identifier.Name.String()
	if !edits(name) {
		target := w.dereference(dot.Left, in)
		w.checkMethod(target, name, offset(&dot.Identifier))
		return w.method(target, name, w.arguments(e.ArgumentList, in), e)
	}
	discarded := w.discarded
	target := w.evaluateToEdit(dot.Left, in)
	w.checkMethod(target, name, offset(&dot.Identifier))
	result := w.method(target, name, w.arguments(e.ArgumentList, in), e)
	w.noteMethodEdit(target, name, e, discarded != e)
	return result
}

func (w *walk) arguments(list []ast.Expression, in *scope) arguments {
	args := arguments{list: make([]value, 0, len(list))}
	for _, e := range list {
		spread, isSpread := e.(*ast.SpreadElement)
		if !isSpread {
			if v := w.evaluate(e, in); !args.open {
				args.list = append(args.list, v)
			}
		} else if items, exact := w.items(w.evaluate(spread.Expression, in)); exact && !args.open {
			args.list = append(args.list, items...)
		} else {
			args.open = true
		}
	}
	return args
}

// method calls target.name(args).
func (w *walk) method(target value, name string, args arguments, site *ast.CallExpression) value {
	var result value
	if target.unknown {
		result = w.escape(args, site)
	}
	for _, a := range target.atoms {
		switch {
		case a.kind == globalAtom && name != "call":
			result = join(result, w.global(w.qualified(a, name), args, site))
		case a.kind == objectAtom && name == "hasOwnProperty":
			result = join(result, w.has(one(a), args.at(0)))
		case a.kind == objectAtom && a.position(name) >= 0:
			result = join(result, w.apply(w.property(one(a), name), arguments{args.list, args.open, a}, site))
		case a.kind == arrayAtom:
			result = join(result, w.arrayMethod(a, name, args, site))
		case name == "call":
			result = join(result, w.apply(one(a), args.from(1), site))
		case a.nullish():
			result = join(result, constant(undefined{}))
		default:
			result = join(result, w.textMethod(a, name, args, site))
		}
	}
	if target.only() == nil {
		w.test(target.filter(func(a *atom) bool { return a.kind == literalAtom }))
		result.loose = true
	}
	if gives, known := textResults[name]; known && result.unknown && target.types() == textType {
		result.notOf = allTypes &^ gives
	}
	return result
}

var textResults = map[string]typeSet{
	"toLowerCase": textType, "toUpperCase": textType, "trim": textType, "slice": textType, "replace": textType,
	"replaceAll": textType, "startsWith": booleanType, "endsWith": booleanType, "includes": booleanType, "split": listType,
}

// A memberName is that of a member of a global, such as ledger.set.
type memberName struct{ global, member string }

// qualified joins the two names, once for all the calls that spell them.
func (c *checker) qualified(global *atom, member string) string {
	key := memberName{global.name, member}
	if c.memberNames[key] == "" {
		c.memberNames[key] = global.name + "." + member
	}
	return c.memberNames[key]
}

// textMethod works out what formulas usually do with the name of a field.
func (w *walk) textMethod(a *atom, name string, args arguments, site *ast.CallExpression) value {
	text, isText := a.literal.(string)
	first, hasText := args.at(0).text()
	second, hasTwo := args.at(1).text()
	switch one := hasText && len(args.list) == 1 && !args.open; {
	case !isText || a.tested == w || strings.ContainsFunc(text, func(r rune) bool { return r > '~' }):
	case name == "toLowerCase":
		return constant(strings.ToLower(text))
	case name == "toUpperCase":
		return constant(strings.ToUpper(text))
	case name == "startsWith" && one:
		return constant(strings.HasPrefix(text, first))
	case name == "endsWith" && one:
		return constant(strings.HasSuffix(text, first))
	case name == "includes" && one:
		return constant(strings.Contains(text, first))
	case name == "replace" && hasText && hasTwo && !strings.Contains(second, "$") && len(text) < maxText:
		return constant(strings.Replace(text, first, second, 1))
	case name == "split" && one && first != "":
		var parts []value
		for part := range strings.SplitSeq(text, first) {
			parts = append(parts, constant(part))
		}
		w.left -= len(parts)
		return array(parts, false)
	case name == "slice":
		if from, to, ok := sliceBounds(args, len(text)); ok {
			return constant(text[from:to])
		}
	}
	w.unsureOfRow = w.unsureOfRow || a.row != nil
	w.test(one(a))
	return w.escape(args, site)
}

// sliceBounds reads the arguments of slice, if they are known.
func sliceBounds(args arguments, length int) (from, to int, ok bool) {
	bounds := [2]int{0, length}
	for i := range bounds {
		literal, known := args.at(i).literal()
		if n, isNumber := literal.(float64); isNumber && math.Abs(n) < math.MaxInt32 {
			bounds[i] = min(int(n), length)
			if int(n) < 0 {
				bounds[i] = max(length+int(n), 0)
			}
		} else if !known || literal != (undefined{}) {
			return 0, 0, false
		}
	}
	return bounds[0], max(bounds[0], bounds[1]), true
}

// construct follows new Set(list) as a list. A Map is not followed, so any function in one may be called.
func (w *walk) construct(class value, args arguments) value {
	a := class.only()
	if a == nil || len(args.list) != 1 {
		return anything
	}
	switch items, _ := w.items(args.list[0]); a.name {
	case "Set":
		return array(items, true)
	case "Map":
		for _, pair := range items {
			held := w.property(pair, "1").filter(func(a *atom) bool { return a.kind == functionAtom })
			w.escape(arguments{list: []value{held}}, nil)
		}
	}
	return anything
}

// global calls a binding, or a built-in function.
func (w *walk) global(name string, args arguments, site *ast.CallExpression) value {
	if site == nil {
		return anything
	}
	if b := binding.Find(name); b != nil {
		return (&use{walk: w, Binding: b, args: args, site: site}).check()
	}
	if strings.HasPrefix(name, "math.") || strings.HasPrefix(name, "Math.") {
		for i, arg := range args.list[:min(len(args.list), len(site.ArgumentList))] {
			w.wantNumber(arg, site.ArgumentList[i])
		}
		return some(numberType)
	}
	switch name {
	case "Number", "parseInt", "parseFloat":
		w.escape(args, site)
		return some(numberType)
	case "String":
		w.escape(args, site)
		return some(textType)
	case "Array.isArray", "Number.isFinite", "Number.isInteger":
		w.checksTypes = true
	case "Object.freeze":
		return args.at(0)
	case "Object.keys", "Object.values", "Object.entries":
		return w.listOf(args.at(0), name)
	case "Object.hasOwn":
		return w.has(args.at(0), args.at(1))
	case "Object.assign":
		if w.discarded == site {
			w.noteEdit(args.at(0), site, false)
		}
		w.write(args.at(0), anything, anything)
	case "Array.from":
		items, exact := w.items(args.at(0))
		list := &atom{kind: arrayAtom, items: items, inexact: !exact}
		if len(args.list) > 1 {
			return w.arrayMethod(list, "map", args.from(1), site)
		}
		return one(list)
	}
	return w.escape(args, site)
}
