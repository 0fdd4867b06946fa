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
	reached sync.Map // of Part
}

// A Part is an action, a derived field or a preset.
type Part struct {
	Kind          PartKind
	Framework, ID string
}

// A PartKind says which of those a Part is.
type PartKind int

// The kinds of Part.
const (
	ActionPart PartKind = iota
	DerivedPart
	PresetPart
)

// Covered returns a copy of the rulebook that records what is played on it.
// The copy gives the same results as the original, in the same number of steps.
func (r *Rulebook) Covered() (*Rulebook, *Coverage, error) {
	program, probes, problems := sandbox.CompileProbed(r.model.Code.Script, calledBy(r.model), tables{r.model})
	if problems != nil {
		return nil, nil, fmt.Errorf("the rules cannot be measured: %s", problems[0].Message)
	}
	book := (&Rules{program}).Bind(r.model)
	book.coverage = &Coverage{book: book, probes: probes}
	return book, book.coverage, nil
}

// Reached reports whether an action was taken (if only to be refused), a field derived or a preset used.
func (c *Coverage) Reached(part Part) bool {
	_, ok := c.reached.Load(part)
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
		r.coverage.note(Part{kind, framework, id})
	}
}

func (c *Coverage) note(part Part) { c.reached.LoadOrStore(part, nil) }
