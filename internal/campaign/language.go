package campaign

import (
	"context"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// words are a rulebook's in one reader's language. With the zero value, texts stay as they were written.
type words struct {
	model      *rulebook.Rulebook
	translator *rulebook.Translator
	languages  string // as they were asked for
}

// Speak has the rulebook's lines and refusals given to the caller in the best of its languages
// for an Accept-Language header. If the rulebook cannot be loaded, they stay as they were written.
func (c *Caller) Speak(ctx context.Context, languages string) {
	if model, _ := c.Rulebook(ctx); model != nil {
		c.words = words{model, model.Translator(languages), languages}
	}
}

// followUpgrade has a caller who outlasts an upgrade speak in the new rulebook's words.
func (c *Caller) followUpgrade(ctx context.Context, bundle string) {
	c.Campaign.Bundle = bundle
	if c.words.model != nil {
		c.Speak(ctx, c.words.languages)
	}
}

// action finds a record's action, if the rulebook still has it.
func (w words) action(r *record) (f *rulebook.Framework, a *rulebook.Action) {
	if w.model != nil {
		f = w.model.Framework(r.Framework)
	}
	if f != nil {
		a = f.Action(r.Action)
	}
	return f, a
}

func (w words) actionName(r *record) string {
	if f, a := w.action(r); a != nil {
		return w.translator.Action(f, a).Name
	}
	return r.ActionName
}

func (w words) editedLabel(r *record) string {
	if f, a := w.action(r); a != nil {
		return w.translator.Field(f, r.Edit.Field)
	}
	return r.Edit.Label
}

func (w words) name(framework, name string) string {
	if w.model == nil {
		return name
	}
	return w.translator.Name(framework, name)
}

// line words sentences of a record's action, in which mayName says whose names the reader gets.
func (w words) line(r *record, line ledger.Line, mayName func(ledger.Mention) bool) (text string, parts []rulebook.Part) {
	if f, a := w.action(r); a != nil {
		typed := w.translator.Typed(f, a, &r.Entry)
		if w.name(f.ID, r.Name) == r.Name && r.Secret == ledger.Open {
			typed = append(typed, r.Name)
		}
		line = w.translator.Sentences(f, a, line, typed...)
	}
	line = line.Naming(mayName, w.someone())
	parts = rulebook.LineParts(line)
	return rulebook.Join(parts), parts
}

func (w words) someone() string {
	if w.model == nil {
		return "Someone"
	}
	return w.translator.Someone()
}

// invariant words a broken invariant: by its translated name alone, if it has one.
// It leaves out the fault's path, which may lie in a secret or in a sheet that the reader may not read.
func (w words) invariant(fault *runtime.Fault) string {
	untranslated := "An invariant is broken: " + fault.InvariantName
	if w.model == nil || w.model.Framework(fault.Framework) == nil {
		return untranslated
	}
	f := w.model.Framework(fault.Framework)
	for _, invariant := range f.Invariants {
		if name := w.translator.Invariant(f, invariant); invariant.ID == fault.Invariant && name != invariant.Name {
			return name
		}
	}
	return untranslated
}
