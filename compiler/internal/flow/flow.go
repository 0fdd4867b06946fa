// Package flow checks what rules do inside their bodies. It runs each rule on
// what is known at build (the Frameworks that a ref may be, the literals that a
// value may be) and reports the calls of bindings that could only fail. Where
// it cannot tell, it says nothing: the runtime checks everything again.
package flow

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// Texts are the literal sentences in rules, which locales translate.
type Texts struct {
	Reports  []Report // once for each action that can reach it
	Refusals []string // sorted
}

// A Report is a template that an action hands to report().
type Report struct {
	Template  string
	Framework *rulebook.Framework
	Action    *rulebook.Action
}

// Each rule is followed exactly for its share of allSteps. After that a function is
// entered only once for each role, with unknown arguments, so the work stays linear.
const (
	allSteps   = 4_000_000
	leastSteps = 2_000
	mostSteps  = 200_000
)

// A checker holds what all the walks of one rulebook share.
type checker struct {
	book          *rulebook.Rulebook
	locate        func(rulebook.Spot) diag.Place
	top           *scope
	functions     *atom // the object that the script returns
	steps         int   // for each walk
	entered       map[ast.Node]bool
	approximated  map[visit]bool
	parents       map[*rulebook.Framework][]*rulebook.Framework
	hidden        map[*rulebook.Framework]ledger.Secrecy // the most secret place that each may lie in
	hasSecrets    bool
	partial       bool            // some Framework's children are unknown
	names         map[string]bool // of any field, slot or collection; filled on demand
	reads         map[derived][]read
	rows          map[*rulebook.Table]*atom
	domains       map[string]*domain // by field
	ids           *domain            // of the Frameworks
	reported      map[finding]bool
	refusals      map[string]bool
	ignoresStored map[derived]*rulebook.LedgerFunction
	unseen        []unseenWrite
	bases         map[string]bool // the fields that element.base reads
	anyBase       bool            // it may read others too
	reports       []Report
	diags         diag.List
}

// Check follows every rule of a linked rulebook, whose model may be partial.
// Its places in rules have no text. locate gives those in schemas.
func Check(book *rulebook.Rulebook, locate func(rulebook.Spot) diag.Place) (Texts, diag.List) {
	body := parse(book.Code.Script)
	if body == nil {
		return Texts{}, nil // the sandbox says what is wrong with it
	}
	c := &checker{
		book: book, locate: locate, top: &scope{}, entered: map[ast.Node]bool{}, approximated: map[visit]bool{},
		reads: map[derived][]read{}, reported: map[finding]bool{}, refusals: map[string]bool{},
		ignoresStored: map[derived]*rulebook.LedgerFunction{}, bases: map[string]bool{},
		rows: map[*rulebook.Table]*atom{}, domains: map[string]*domain{}, ids: &domain{"The id of a Framework", book.FrameworkIDs()},
	}
	c.findParents()
	c.findHidingPlaces()
	c.load(body)
	if c.functions == nil {
		return Texts{}, nil
	}
	c.steps = min(max(allSteps/(len(c.functions.keys)+c.countRules()+1), leastSteps), mostSteps)
	for _, f := range book.Frameworks {
		c.framework(f)
	}
	c.unreached()
	c.findCycles()
	c.reportUnseen()
	return Texts{Reports: c.reports, Refusals: slices.Sorted(maps.Keys(c.refusals))}, c.diags
}

// parse returns the statements of the function that the script calls.
func parse(script string) []ast.Statement {
	program, err := parser.ParseFile(nil, "", script, 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil
	}
	call := program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.CallExpression)
	return call.Callee.(*ast.FunctionLiteral).Body.List
}

// load runs the top level of the script.
func (c *checker) load(body []ast.Statement) {
	w := &walk{checker: c, loading: true, left: mostSteps + len(c.book.Code.Script), frame: &frame{}}
	w.hoist(body, c.top)
	for _, s := range body {
		w.statement(s, c.top)
	}
	c.functions = w.frame.result.only()
}

func (c *checker) countRules() (n int) {
	for _, f := range c.book.Frameworks {
		n += len(f.Actions) + len(f.Invariants)
		for _, l := range f.LedgerFunctions {
			n += len(l.Targets())
		}
	}
	return n
}

func (c *checker) framework(f *rulebook.Framework) {
	self := one(&atom{kind: refAtom, framework: f})
	c.run(&walk{role: binding.Constructor, owner: f, id: f.ID}, f.Function())
	for _, m := range f.Migrations {
		c.run(&walk{role: binding.Migration, owner: f, id: f.ID}, m.Function())
	}
	for _, a := range f.Actions {
		args := []value{self}
		for _, in := range a.Inputs.All() {
			args = append(args, c.input(self, in))
		}
		if !rulebook.Known(a.Inputs) {
			args = args[:1]
		}
		c.run(&walk{role: binding.Action, owner: f, id: a.ID, action: a}, a.Function(), args...)
	}
	for _, l := range f.LedgerFunctions {
		for _, field := range l.Targets() {
			name := anything
			if f.Field(field) != nil {
				name = constant(field)
			}
			w := &walk{role: binding.LedgerFunction, owner: f, id: l.ID, field: field}
			w.clearance = max(f.Secrecy(field), c.hidden[f])
			c.run(w, l.Function(), anything, self, name)
		}
	}
	for _, i := range f.Invariants {
		c.run(&walk{role: binding.Invariant, owner: f, id: i.ID, clearance: ledger.Nobody}, i.Function(), self)
	}
}

// input is what an action may receive for one of its parameters.
func (c *checker) input(self value, in *rulebook.Input) value {
	var options []any
	switch {
	case in == nil || in.Type == nil:
	case in.IsTarget() && in.Type.Kind == rulebook.Array:
		return array([]value{c.sheets(in.OptionsFrom.Sheets)}, true)
	case in.IsTarget():
		return c.sheets(in.OptionsFrom.Sheets)
	case in.OptionsFrom != nil && in.OptionsFrom.Collection != "":
		return c.members(self, in.OptionsFrom.Collection)
	case in.Hidden && in.DefaultValue != nil:
		options = []any{in.DefaultValue}
	case in.Fields != nil:
		for _, name := range in.Fields {
			if self.only().framework.Field(name) != nil {
				options = append(options, name)
			}
		}
	case in.Options != nil:
		options = in.Options
	default:
		options = in.Type.Literals
	}
	v := value{unknown: len(options) == 0}
	for _, option := range options {
		v = join(v, constant(option))
	}
	return v
}

func (c *checker) run(w *walk, key string, args ...value) {
	if function, found := c.functions.property(key); found {
		w.checker, w.left = c, c.steps
		if w.role == binding.Action && c.hasSecrets {
			w.give(args)
		}
		w.apply(function, arguments{list: args, open: true}, nil)
	}
}

// unreached looks into the top-level functions that no rule calls, for what needs no Framework.
func (c *checker) unreached() {
	for _, v := range c.top.variables {
		if f := v.value.only(); f != nil && f.kind == functionAtom && !c.entered[f.function] {
			(&walk{checker: c}).apply(v.value, arguments{open: true}, nil)
		}
	}
}
