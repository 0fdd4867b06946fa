package rulebook

import (
	"fmt"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/skin"
)

// A Spot is a place in one of the files that a model was read from:
// a layout, a schema, a table or, with none of those, the manifest.
type Spot struct {
	Framework *Framework
	Frame     *Frame // with Framework, for a spot in the frame's layout
	Table     *Table
	Path      []any // keys and indexes
	Key       bool  // the key of the value at Path is meant
}

func (s Spot) in(steps ...any) Spot {
	s.Path = slices.Concat(s.Path, steps)
	return s
}

func (s Spot) key(steps ...any) Spot {
	s = s.in(steps...)
	s.Key = true
	return s
}

// A Problem is one way in which a model breaks the format's rules.
type Problem struct {
	// Code is empty where a part that the compiler works out is missing or malformed.
	Code                diag.Code
	At                  Spot
	Message, Hint, Near string

	Also        *Spot // the other place involved
	AlsoMessage string

	// Spoils is the input, if any, whose values cannot be judged until this is mended.
	Spoils *Input
}

// String says where in the model the problem is, and what it is.
func (p Problem) String() string {
	var where []string
	switch {
	case p.At.Frame != nil:
		where = []string{p.At.Framework.ID, p.At.Frame.ID}
	case p.At.Framework != nil:
		where = []string{p.At.Framework.ID}
	case p.At.Table != nil:
		where = []string{"tables", p.At.Table.ID}
	}
	for _, step := range p.At.Path {
		where = append(where, fmt.Sprint(step))
	}
	if len(where) == 0 {
		return diag.Printable(p.Message)
	}
	return diag.Printable(strings.Join(where, ".") + ": " + p.Message)
}

func (p *Problem) advise(format string, args ...any) *Problem {
	p.Hint = fmt.Sprintf(format, args...)
	return p
}

func (p *Problem) suggest(written string, known []string) { p.Near = diag.Nearest(written, known) }

func (p *Problem) also(at Spot, message string) *Problem {
	p.Also, p.AlsoMessage = &at, message
	return p
}

type checker struct {
	*Rulebook
	problems []Problem
	faulty   map[*Input]bool // the inputs that have a problem
	skin     *skin.Skin
}

// fail adds a problem. The pointer is good until the next one is added.
func (c *checker) fail(code diag.Code, at Spot, format string, args ...any) *Problem {
	c.problems = append(c.problems, Problem{Code: code, At: at, Message: fmt.Sprintf(format, args...)})
	return &c.problems[len(c.problems)-1]
}

// incomplete notes something that the compiler never writes into a bundle.
func (c *checker) incomplete(what string) {
	c.fail("", Spot{}, "The rulebook has %s.", what)
}

func countTrue(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}

// Check links the model, and holds it to every rule of the format that needs no
// rule code. It copes with any model that JSON decodes to. Runtime and server
// rely on a model for which it has found nothing.
func (b *Rulebook) Check() []Problem {
	c := &checker{Rulebook: b, faulty: map[*Input]bool{}}
	if !b.wellFormed() {
		c.incomplete("an empty entry or a malformed type")
		return c.problems
	}
	b.Link()
	c.manifest()
	c.readSkin()
	c.tables()
	ids := map[string]Spot{}
	for _, f := range b.Frameworks {
		at := Spot{Framework: f}
		c.unique(ids, f.ID, at.in("id"), "Two Frameworks have the id %s. Give each its own.")
		c.framework(f, at)
	}
	c.owners()
	c.nesting()
	return c.problems
}
