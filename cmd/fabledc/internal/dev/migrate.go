package dev

import (
	"context"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// noteStored keeps the element that a new creation or edit left, for a later migration's function to take.
func (s *stage) noteStored(ctx context.Context, m *move) error {
	if m.Kind != campaign.KindCreate && m.sets == "" {
		return nil
	}
	tree, _, err := store.LoadTree(ctx, s.service.Annex().Store, campaignID, m.root, 0)
	if tree == nil {
		return err
	}
	var state ledger.State
	if err := json.Unmarshal([]byte(tree.State), &state); err != nil {
		return err
	}
	m.stored = state.Root
	for _, h := range m.on {
		if h.index != inSlot {
			members, _ := m.stored.Collections.Get(h.name)
			m.stored = members[h.index]
		} else {
			m.stored, _ = m.stored.Children.Get(h.name)
		}
	}
	return nil
}

// migrate works out what the functions of new migrations make of the element that a move left.
func (s *stage) migrate(m *move) error {
	m.migrated = nil
	hasFunction := func(each *rulebook.Migration) bool { return each.Source != "" }
	if m.stored == nil || !slices.ContainsFunc(m.since(s.model, m.framework), hasFunction) {
		return nil
	}
	book, err := s.book()
	if err != nil {
		return err
	}
	values, err := book.Migrate(m.stored)
	if err == nil && m.Kind == campaign.KindCreate {
		values = withoutConstructed(book, m, values)
	}
	m.migrated = values
	return err
}

// withoutConstructed leaves out the values that today's constructor makes of the inputs as they were typed.
// It converts those itself, so to convert its inputs as well would do it twice.
func withoutConstructed(book *runtime.Rulebook, m *move, values ledger.Object) ledger.Object {
	asked := m.creation(book.Model())
	maps.Copy(asked.Parameters, m.totals)
	tree, _, err := book.Create(runtime.Creation{
		Framework: asked.Framework, Preset: asked.Preset, Parameters: asked.Parameters, Dice: newAttempt(m, m.faces),
	})
	if err != nil {
		return values
	}
	return slices.DeleteFunc(slices.Clone(values), func(field ledger.Member) bool {
		made, err := tree.Explain(ledger.Root, field.Key)
		return err == nil && ledger.Equal(made.Stored, field.Value)
	})
}

// convert gives an input the migrated value of its field, if that field held the input as it was typed.
func (m *move) convert(oldField, field string, typed any) any {
	if now, ok := m.migrated.Get(field); ok {
		if was, _ := m.stored.Values.Get(oldField); ledger.Equal(was, typed) {
			return now
		}
	}
	return typed
}

// lost reports whether a migration's function has taken a field away.
func (m *move) lost(oldField, field string) bool {
	return m.migrated != nil && slices.Contains(m.stored.Values.Keys(), oldField) && !slices.Contains(m.migrated.Keys(), field)
}
