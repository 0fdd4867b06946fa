package scenario

import (
	"errors"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// transcriptStart is how every transcript begins.
const transcriptStart = "create "

// A transcript tells a replay as text: a heading for the creation and for each
// action, and under it one event a line. Steps have no numbers, so that adding
// one changes no other line. A nil transcript writes nothing.
type transcript struct {
	model *rulebook.Rulebook
	text  strings.Builder

	elements []placed // as the last heading left them
}

// A placed element is one with its path, which ends in a dot unless it is the root's.
type placed struct {
	prefix string
	*runtime.View
}

func (t *transcript) creation(s *Scenario, tree *runtime.Tree, entry *ledger.Entry, err error) {
	if t == nil {
		return
	}
	t.write(transcriptStart, s.FrameworkID(t.model))
	if s.Preset != "" {
		t.write(" from ", s.Preset)
	}
	t.text.WriteByte('\n')
	t.events(tree, entry, err)
}

func (t *transcript) step(step *Step, tree *runtime.Tree, entry *ledger.Entry, err error) {
	if t == nil {
		return
	}
	t.text.WriteByte('\n')
	if step.On != "" {
		t.write(step.On, ".")
	}
	t.write(step.Action, "(")
	for i, input := range entry.Inputs {
		if i > 0 {
			t.write(", ")
		}
		value := input.Value
		if _, isElement := value.(ledger.ID); isElement {
			value = step.Inputs[input.Key]
		}
		t.write(input.Key, ": ", rulebook.Literal(value))
	}
	t.text.WriteString(")\n")
	t.events(tree, entry, err)
}

func (t *transcript) events(tree *runtime.Tree, entry *ledger.Entry, err error) {
	for _, roll := range entry.Rolls {
		t.event(rollLine(roll))
	}
	if refusal, ok := errors.AsType[*runtime.Refusal](err); ok {
		t.event("refused: ", refusal.Message)
		return
	}
	t.differences(tree.View(), entry.Changes)
	if line := rulebook.LineText(entry.Line); line != "" {
		t.event("log: ", line)
	}
}

func rollLine(roll ledger.Roll) string {
	if roll.Input != "" {
		return "rolled " + roll.Dice.String() + " for " + roll.Input
	}
	return "rolled " + roll.Dice.String()
}

// differences compares current values, so that it also shows derived ones, which no entry holds.
func (t *transcript) differences(view *runtime.View, changes []ledger.Change) {
	before, now := t.elements, make([]placed, 0, len(t.elements))
	view.Walk(func(path string, v *runtime.View) {
		if path != "" {
			path += "."
		}
		now = append(now, placed{path, v})
	})
	t.elements = now
	if !slices.EqualFunc(before, now, func(a, b placed) bool { return a.ID == b.ID }) {
		before = t.align(before, now)
	}
	for i, element := range now {
		if before[i].View == nil {
			t.added(element)
		} else {
			t.fields(before[i].View, element, changes)
		}
	}
}

// align writes a line for each element that is gone, and puts the others at the index that they have now.
func (t *transcript) align(before, now []placed) []placed {
	places := make(map[ledger.ID]int, len(now))
	for i, element := range now {
		places[element.ID] = i
	}
	lined := make([]placed, len(now))
	for _, element := range before {
		if i, ok := places[element.ID]; ok {
			lined[i] = element
		} else {
			name, _ := element.Fields.Get("name")
			t.event("removed ", strings.TrimSuffix(element.prefix, "."), " (", element.Framework, " ", rulebook.Literal(name), ")")
		}
	}
	return lined
}

func (t *transcript) added(element placed) {
	if element.prefix != "" {
		t.event("added ", strings.TrimSuffix(element.prefix, "."), " (", element.Framework, ")")
	}
	for name, value := range element.Fields.All() {
		t.event(element.prefix, name, " = ", rulebook.Literal(value))
	}
}

func (t *transcript) fields(before *runtime.View, element placed, changes []ledger.Change) {
	for _, c := range changes {
		if c.Op == ledger.Set && c.Element == element.ID && t.derived(element, c.Name) {
			t.change(element.prefix, c.Name, c.Old.Any, c.New.Any, " (stored)")
		}
	}
	if before == element.View {
		return
	}
	for i, field := range element.Fields {
		if old := before.Fields[i].Value; !ledger.Equal(old, field.Value) {
			kind := ""
			if t.derived(element, field.Key) {
				kind = " (derived)"
			}
			t.change(element.prefix, field.Key, old, field.Value, kind)
		}
	}
}

func (t *transcript) derived(element placed, field string) bool {
	return slices.ContainsFunc(t.model.Framework(element.Framework).LedgerFunctions, func(l *rulebook.LedgerFunction) bool {
		return l.Field == field || slices.Contains(l.Fields, field)
	})
}

func (t *transcript) change(prefix, field string, from, to any, kind string) {
	if old, now := rulebook.Literal(from), rulebook.Literal(to); old != now {
		t.event(prefix, field, ": ", old, " -> ", now, kind)
	}
}

func (t *transcript) event(parts ...string) {
	t.text.WriteString("  ")
	t.write(parts...)
	t.text.WriteByte('\n')
}

func (t *transcript) write(parts ...string) {
	for _, part := range parts {
		t.text.WriteString(diag.Printable(part))
	}
}
