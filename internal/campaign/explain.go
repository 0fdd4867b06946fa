package campaign

import (
	"context"

	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// An Explanation shows how a field's value was reached.
type Explanation struct {
	Element string         `json:"element"`
	Field   string         `json:"field"`
	Stored  any            `json:"stored"`
	Steps   []Step         `json:"steps" doc:"One for each ledger function, in order; none for a field that is not derived."`
	Value   any            `json:"value"`
	Secret  ledger.Secrecy `json:"secret,omitzero"`
}

// A Step is one ledger function at work.
type Step struct {
	Function string `json:"function"`
	Name     string `json:"name"`
	Reads    []Read `json:"reads"`
	Result   any    `json:"result"`
	Partial  bool   `json:"partial,omitzero" doc:"It also read something that the caller may not."`
}

// A Read is a field or collection that a ledger function looked at.
type Read struct {
	Element Named            `json:"element"`
	Path    string           `json:"path" doc:"Of the element, from its root."`
	Name    string           `json:"name"`
	Kind    runtime.ReadKind `json:"kind" enum:"current,stored,members"`
	Value   any              `json:"value"`
	Derived bool             `json:"derived" doc:"It has an explanation of its own."`
	Secret  ledger.Secrecy   `json:"secret,omitzero"`
}

// Explain shows how a field of an element that the caller may read came by its value.
func (c *Caller) Explain(ctx context.Context, element, field string) (*Explanation, error) {
	return readTree(ctx, c, element, toRead, func(t *tree, id ledger.ID) (*Explanation, error) {
		if !c.viewer().hasField(t, id, field) {
			return nil, NotFound("field")
		}
		found, err := c.explain(ctx, t, id, field)
		if err != nil {
			return nil, err
		}
		return c.viewer().explanation(t, found), nil
	})
}

func (c *Caller) explain(ctx context.Context, t *tree, id ledger.ID, field string) (*runtime.Explanation, error) {
	found, err := runRules(ctx, c, func() (*runtime.Explanation, error) { return t.live.Explain(id, field) })
	return found, c.ruleProblem(err, form{})
}

// storedValue is a field's value before any ledger function has had its say.
func (c *Caller) storedValue(ctx context.Context, t *tree, id ledger.ID, field string) (any, error) {
	found, err := c.explain(ctx, t, id, field)
	if err != nil {
		return nil, err
	}
	return found.Stored, nil
}
