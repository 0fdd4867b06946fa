package campaign

import (
	"context"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// Sample makes an element of a stored rulebook to try a skin on, and does not store it.
// It returns nil if none can be made from a preset or from the defaults.
func (c *Caller) Sample(ctx context.Context, model *rulebook.Rulebook) (*runtime.View, error) {
	book, err := c.service.book(ctx, c.service.store, model.Hash)
	entry := model.Framework(model.Entry)
	if err != nil || entry == nil {
		return nil, err
	}
	creation := runtime.Creation{Dice: dice.Seeded(1)}
	if len(entry.Content) > 0 {
		creation.Preset = entry.Content[0].ID
	} else if _, named := entry.Inputs.Get("name"); named {
		creation.Parameters = map[string]any{"name": entry.Name}
	}
	return runRules(ctx, c, func() (*runtime.View, error) {
		if sample, _, err := book.Create(creation); err == nil {
			return sample.ViewFor(ledger.Open), nil
		}
		return nil, nil
	})
}
