package campaign

import (
	"context"

	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// An Inspection is a tree as the runtime has it, for a host that draws it.
type Inspection struct {
	Root    string
	Element ledger.ID // the one that was asked for
	Rights
	Rulebook *runtime.Rulebook
	// Tree may be read until the visit returns, and never changed. Its Views may be kept.
	Tree *runtime.Tree
}

// Inspect visits the tree of an element that the caller may read. The tree's actions wait meanwhile.
func (c *Caller) Inspect(ctx context.Context, element string, visit func(Inspection) error) error {
	_, err := readTree(ctx, c, element, func(t *tree, id ledger.ID) (struct{}, error) {
		book, err := c.service.book(ctx, c.service.store, t.bundle)
		if err == nil {
			err = visit(Inspection{t.id, id, c.viewer().rights(t.access), book, t.live})
		}
		return struct{}{}, err
	})
	return err
}
