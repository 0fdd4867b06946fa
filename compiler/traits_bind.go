package compiler

import (
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

const (
	// mostNotes bounds the notes of a mistake that a trait has in many Frameworks.
	mostNotes = 6
	// blameStart starts the note that names one of them.
	blameStart = "This is for the Framework "
)

// copyFor reads a trait anew, as a schema whose rules can be bound to the fields of one Framework.
func (t *trait) copyFor(holder *schema) *schema {
	var reported diag.List // when the trait was first read
	var own rulebook.Trait
	doc := source.ParseJSON(t.doc.File, &reported)
	doc.Decode(&own, &reported)
	return &schema{
		Framework: &rulebook.Framework{
			ID: holder.ID, Fields: holder.Fields, Collections: own.Collections, Refs: own.Refs,
			Actions: own.Actions, LedgerFunctions: own.LedgerFunctions, Invariants: own.Invariants,
			Editable: own.Editable, Combat: own.Combat, Seen: own.Seen, Public: own.Public, Secret: own.Secret,
			Content: own.Content,
		},
		doc: doc, searches: map[string]bool{}, trait: t, holder: holder,
	}
}

// takeFields adds the fields of the Framework's traits to those that its constructor declares.
func (b *binder) takeFields() {
	b.listed, b.Traits = b.Traits, nil
	for _, t := range b.schema.traits {
		b.Traits = append(b.Traits, t.ID)
		b.Partial, b.faulty = b.Partial || t.faulty, b.faulty || t.faulty
		if t.doc == nil {
			continue
		}
		lent := t.copyFor(b.schema)
		b.copies = append(b.copies, lent)
		for name, start := range t.Fields.All() {
			if b.Fields == nil || startType(start) == nil || !b.claim(lent, "fields", name) {
				continue
			}
			b.Fields.Set(name, startType(start))
			b.Starts.Set(name, start)
		}
	}
}

// takeRules binds each trait to the Framework, and puts what it has after the Framework's own.
func (b *binder) takeRules() {
	for _, lent := range b.copies {
		var found diag.List
		lent.Fields = b.Fields
		(&binder{b.build, lent, &found}).bindRules()
		for _, d := range found {
			*b.diags = append(*b.diags, lent.blame(d))
		}
		b.Partial = b.Partial || lent.Partial
		b.merge(lent)
		b.takeTab(lent)
	}
}

func (b *binder) takeTab(lent *schema) {
	tab := lent.trait.Tab
	if tab == nil {
		return
	}
	frame := &rulebook.Frame{ID: lent.trait.ID, Title: tab.Title, Source: tab.Source}
	b.readLayout(b.schema, frame, lent.doc, []any{"tab", "source"}, b.diags)
	b.Tabs = append(b.Tabs, frame)
}

// checkUnheld checks as much of a trait as needs no Framework, where none has it.
func (c *build) checkUnheld(t *trait, diags *diag.List) {
	if len(t.holders) > 0 || t.doc == nil {
		return
	}
	nobody := &schema{Framework: &rulebook.Framework{}, layouts: map[*rulebook.Frame]*source.Document{}}
	lent := t.copyFor(nobody)
	(&binder{c, lent, diags}).bindRules()
	(&binder{c, nobody, diags}).takeTab(lent)
	for _, missing := range lent.absent {
		*diags = append(*diags, missing...)
	}
}

// expandLists writes out the Frameworks that a trait's id stands for, in every list of Frameworks.
func (b *binder) expandLists() {
	if b.kinds == nil {
		return
	}
	for name, collection := range b.Collections.All() {
		b.expand(&collection.Frameworks, "collections", name, "frameworks")
	}
	for name, refs := range b.Refs.All() {
		b.expand(&refs.Frameworks, "refs", name, "frameworks")
	}
	for i, a := range b.Actions {
		for name, input := range a.Inputs.All() {
			if input.OptionsFrom != nil {
				b.expand(&input.OptionsFrom.Sheets, "actions", i, "inputs", name, "optionsFrom", "sheets")
			}
		}
	}
}

// expand reports the mistakes of a list that it changes, as their places in it are then lost.
func (b *binder) expand(list *[]string, path ...any) {
	if !slices.ContainsFunc(*list, func(id string) bool { return b.kinds.traits[id] != nil }) {
		return
	}
	var ids []string
	listed := map[string]bool{}
	for i, id := range *list {
		var named []*schema
		if t := b.kinds.traits[id]; t != nil {
			named = t.holders
		} else if s := b.kinds.frameworks[id]; s != nil {
			named = []*schema{s}
		} else if !b.doc.Faulty(in(path, i)...) {
			b.Partial = true
			b.kinds.unknown(id, b.doc.At(in(path, i)...), b.diags)
		}
		for _, s := range named {
			if !listed[s.ID] {
				listed[s.ID], ids = true, append(ids, s.ID)
			}
		}
	}
	if ids == nil {
		b.diags.Errorf(codeBadTrait, b.doc.At(path...), "Nothing could go here, as no Framework has a trait of this list.").
			Advise(`Add the trait to "traits" in at least one schema.`)
		b.doc.Refuse(path...)
		return
	}
	*list = ids
}

// blame names the Framework for which a trait was checked.
func (s *schema) blame(d *diag.Diagnostic) *diag.Diagnostic {
	if s.trait == nil {
		return d
	}
	holder := s.holder
	at := holder.doc.At("id")
	if i := slices.Index(holder.listed, s.trait.ID); i >= 0 {
		at = holder.doc.At("traits", i)
	}
	return d.Also(at, blameStart+"%s, which has the trait %s.", holder.ID, s.trait.ID)
}

// onceForAllHolders makes one diagnostic of a mistake that a trait has in several Frameworks.
func onceForAllHolders(diags diag.List) diag.List {
	type mistake struct {
		at      diag.Place
		message string
	}
	isBlame := func(note diag.Note) bool { return strings.HasPrefix(note.Message, blameStart) }
	first := map[mistake]*diag.Diagnostic{}
	return slices.DeleteFunc(diags, func(d *diag.Diagnostic) bool {
		if !slices.ContainsFunc(d.Notes, isBlame) {
			return false
		}
		kept := first[mistake{d.At, d.Message}]
		if kept == nil {
			first[mistake{d.At, d.Message}] = d
			return false
		}
		for _, note := range d.Notes {
			if len(kept.Notes) < mostNotes && !slices.Contains(kept.Notes, note) {
				kept.Notes = append(kept.Notes, note)
			}
		}
		return true
	})
}
