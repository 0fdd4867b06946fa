package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"fabled.example/fabledc/internal/pattern"
)

// An ending is how a statement ends. Where it may end in several ways, the least is taken.
type ending uint8

const (
	completes ending = iota
	continues
	breaks
	leaves // by return, throw, refuse or a label
)

// hoist declares the names of a block, so that closures and earlier lines can see them.
func (w *walk) hoist(list []ast.Statement, in *scope) {
	for _, s := range list {
		switch s := s.(type) {
		case *ast.FunctionDeclaration:
			in.declare(s.Function.Name.Name, one(&atom{kind: functionAtom, function: s.Function, scope: in}))
		case *ast.ClassDeclaration:
			in.declare(s.Class.Name.Name, anything)
		case *ast.LexicalDeclaration:
			w.declareAll(s.List, in)
		case *ast.VariableStatement:
			if in == w.top {
				w.declareAll(s.List, in)
			}
		}
	}
}

func (w *walk) declareAll(list []*ast.Binding, in *scope) {
	for _, b := range list {
		pattern.EachName(b.Target, func(id *ast.Identifier) {
			if in == w.top {
				in.declare(id.Name, constant(undefined{})) // as an enum's "E || {}" needs
			} else {
				in.declare(id.Name, anything)
			}
		})
	}
}

func (w *walk) sequence(list []ast.Statement, in *scope) ending {
	for i, s := range list {
		if end := w.statement(s, in); end != completes {
			return end
		}
		if mixed := w.mixedConstant(s, in); mixed != nil {
			return w.sequenceInCases(mixed, list[i+1:], in)
		}
	}
	return completes
}

func (w *walk) sequenceInCases(mixed *variable, rest []ast.Statement, in *scope) (end ending) {
	all := mixed.value
	w.inCases(all, func(v value, again bool) {
		mixed.value = v
		if ended := w.sequence(rest, in); !again {
			end = ended
		}
	})
	mixed.value = all
	return end
}

func (w *walk) statement(s ast.Statement, in *scope) ending {
	w.left--
	w.ended = false
	switch s := s.(type) {
	case *ast.ExpressionStatement:
		w.discarded = s.Expression
		if w.evaluate(s.Expression, in).isNever() || w.ended {
			return leaves
		}
	case *ast.LexicalDeclaration:
		w.initialise(s.List, s.Token == token.CONST, in)
		if w.ended {
			return leaves
		}
	case *ast.VariableStatement:
		w.initialise(s.List, in == w.top, in)
	case *ast.BlockStatement:
		inner := &scope{outer: in}
		w.hoist(s.List, inner)
		return w.sequence(s.List, inner)
	case *ast.IfStatement:
		return w.branch(s, in)
	case *ast.SwitchStatement:
		return w.cases(s, in)
	case *ast.ReturnStatement:
		result := w.evaluate(s.Argument, in)
		w.checkResult(result, s.Argument)
		w.frame.result = either(w.frame.result, result)
		w.frame.returns++
		return leaves
	case *ast.ThrowStatement:
		w.evaluate(s.Argument, in)
		w.refusalsMet++
		return leaves
	case *ast.BranchStatement:
		if s.Label != nil {
			return leaves
		} else if s.Token == token.BREAK {
			return breaks
		}
		return continues
	case *ast.LabelledStatement:
		w.statement(s.Statement, in)
	case *ast.TryStatement:
		w.statement(s.Body, in)
	default:
		return w.loop(s, in)
	}
	return completes
}

// initialise gives variables their first values. One that may change is never taken as certain.
func (w *walk) initialise(list []*ast.Binding, fixed bool, in *scope) {
	for _, b := range list {
		w.bind(b.Target, w.evaluate(b.Initializer, in), in, func(name unistring.String, v value) {
			if declared := in.find(name); declared != nil {
				declared.value, declared.fixed = v, fixed
				declared.value.loose = v.loose || !fixed
			}
		})
	}
}

// exits counts the refusals so far, and the returns of the function under way.
func (w *walk) exits() int { return w.refusalsMet + w.frame.returns }

func (w *walk) branch(s *ast.IfStatement, in *scope) ending {
	guarded, exits := len(w.guarded), w.exits()
	yes, no := w.decide(w.evaluate(s.Test, in))
	var ends []ending
	if yes {
		ends = append(ends, w.statement(s.Consequent, in))
	}
	if no {
		ends = append(ends, w.statement(s.Alternate, in))
	}
	// Where both ways lead on, the test does not guard what follows.
	if slices.Max(ends) == completes && w.exits() == exits {
		w.guarded = w.guarded[:guarded]
	}
	return slices.Min(ends)
}

func (w *walk) cases(s *ast.SwitchStatement, in *scope) ending {
	subject, inner := w.evaluate(s.Discriminant, in), &scope{outer: in}
	entered, unmatched := make([]bool, len(s.Body)), true
	for i, c := range s.Body {
		w.hoist(c.Consequent, inner)
		if c.Test != nil && unmatched {
			entered[i], unmatched = w.decide(w.equal(subject, w.evaluate(c.Test, inner), false))
		}
	}
	end, falls := leaves, false
	for i, c := range s.Body {
		if falls || entered[i] || c.Test == nil && unmatched {
			ended := w.sequence(c.Consequent, inner)
			falls = ended == completes
			if ended == breaks {
				end = completes
			} else if !falls {
				end = min(end, ended)
			}
		}
	}
	if falls || unmatched && s.Default < 0 {
		return completes
	}
	return end
}
