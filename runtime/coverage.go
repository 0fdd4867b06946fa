package runtime

import (
	"fmt"
	"iter"
	"sync"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// Coverage records what has been played of a rulebook. It is safe for concurrent use.
type Coverage struct {
	book    *Rulebook
	probes  *sandbox.Probes
	reached sync.Map // of part
}

type part struct {
	kind          PartKind
	framework, id string
}

// A PartKind says whether a part of a rulebook is an action, a derived field or a preset.
type PartKind int

// The kinds of part.
const (
	ActionPart PartKind = iota
	DerivedPart
	PresetPart
)

// Covered returns a copy of the rulebook that records what is played on it.
// The copy gives the same results as the original, in the same number of steps.
func (r *Rulebook) Covered() (*Rulebook, *Coverage, error) {
	probes := new(sandbox.Probes)
	rules, problems := compile(r.model, sandbox.Options{Probes: probes})
	if rules == nil {
		return nil, nil, fmt.Errorf("the rules cannot be measured: %s", problems[0].Message)
	}
	book := rules.Bind(r.model)
	book.coverage = &Coverage{book: book, probes: probes}
	return book, book.coverage, nil
}

// Reached reports whether an action was taken (if only to be refused), a field derived or a preset used.
func (c *Coverage) Reached(kind PartKind, framework, id string) bool {
	_, ok := c.reached.Load(part{kind, framework, id})
	return ok
}

// Statements gives the place of each statement and each choice of a "?" inside
// the rules' functions, with how often it ran. The places are like those of a [Fault].
func (c *Coverage) Statements() iter.Seq2[diag.Place, int] {
	return func(yield func(diag.Place, int) bool) {
		for i, offset := range c.probes.Offsets {
			if at, ok := c.book.model.Code.Locate(offset); ok && !yield(at, c.probes.Hits(i)) {
				return
			}
		}
	}
}

// reach is small enough to be inlined, so that it is one comparison when nothing is measured.
func (r *Rulebook) reach(kind PartKind, framework, id string) {
	if r.coverage != nil {
		r.coverage.note(part{kind, framework, id})
	}
}

func (c *Coverage) note(p part) { c.reached.LoadOrStore(p, nil) }
