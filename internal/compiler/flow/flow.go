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
	"github.com/dop251/goja/unistring"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// Texts are the literal sentences in rules, which locales translate.
type Texts struct {
	Reports  []Report // once for each action that can reach it
	Refusals []string // with the sentences of summaries; sorted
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
	book   *rulebook.Rulebook
	locate func(rulebook.Spot) diag.Place

	top          *scope
	functions    *atom // the object that the script returns
	globals      map[unistring.String]value
	memberNames  map[memberName]string
	steps        int // for each walk
	entered      map[ast.Node]bool
	approximated map[visit]bool

	parents    map[*rulebook.Framework][]*rulebook.Framework
	hidden     map[*rulebook.Framework]ledger.Secrecy // the most secret place that each may lie in
	hasSecrets bool
	partial    bool            // some Framework's children are unknown
	names      map[string]bool // of any field, slot or collection; filled on demand
	anyFields  map[string]value
	rows       map[*rulebook.Table]*atom
	ids        *domain // of the Frameworks

	// These are judged once every rule has been followed.
	reads         map[derived][]read
	comparisons   map[finding]*comparison
	storedIn      map[string][]*domain // by field
	absences      map[int]absence      // by offset; the zero one where some rule finds the property
	ignoresStored map[derived]*rulebook.LedgerFunction
	unseen        []unseenWrite
	bases         map[string]bool // the fields that element.base reads
	anyBase       bool            // it may read others too

	mentions map[mentionKey]*mentioned // nil unless they are wanted
	reported map[finding]bool
	refusals map[string]bool
	reports  []Report
	diags    diag.List
}

func newChecker(book *rulebook.Rulebook, locate func(rulebook.Spot) diag.Place) *checker {
	c := &checker{
		book: book, locate: locate, top: &scope{},
		globals: map[unistring.String]value{}, memberNames: map[memberName]string{},
		entered: map[ast.Node]bool{}, approximated: map[visit]bool{},
		anyFields: map[string]value{}, rows: map[*rulebook.Table]*atom{},
		ids:   &domain{of: "The id of a Framework", closed: true},
		reads: map[derived][]read{}, comparisons: map[finding]*comparison{}, storedIn: map[string][]*domain{},
		absences: map[int]absence{}, ignoresStored: map[derived]*rulebook.LedgerFunction{}, bases: map[string]bool{},
		reported: map[finding]bool{}, refusals: map[string]bool{},
	}
	for _, f := range book.Frameworks {
		c.ids.literals = append(c.ids.literals, f.ID)
	}
	c.findParents()
	c.findHidingPlaces()
	return c
}

// Check follows every rule of a linked rulebook, whose model may be partial.
// Its places in rules have no text. locate gives those in schemas.
func Check(book *rulebook.Rulebook, locate func(rulebook.Spot) diag.Place) (Texts, diag.List) {
	c := newChecker(book, locate)
	c.followAll()
	c.findCycles()
	c.reportUnseen()
	c.reportComparisons()
	c.reportAbsences()
	return Texts{Reports: c.reports, Refusals: slices.Sorted(maps.Keys(c.refusals))}, c.diags
}

func (c *checker) followAll() {
	c.load(parse(c.book.Code.Script))
	if c.functions == nil {
		return // the sandbox says what is wrong with the script
	}
	c.steps = min(max(allSteps/(len(c.functions.keys)+c.countRules()+1), leastSteps), mostSteps)
	for _, f := range c.book.Frameworks {
		c.framework(f)
	}
	c.unreached()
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
