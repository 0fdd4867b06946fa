package campaign

import (
	"context"

	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// An Explanation shows how a field's value was reached.
type Explanation struct {
	Element string `json:"element"`
	Field   string `json:"field"`
	Stored  any    `json:"stored"`
	Steps   []Step `json:"steps" doc:"One for each ledger function, in order; none for a field that is not derived."`
	Value   any    `json:"value"`
}

// A Step is one ledger function at work.
type Step struct {
	Function string `json:"function"`
	Name     string `json:"name"`
	Reads    []Read `json:"reads"`
	Result   any    `json:"result"`
}

// A Read is a field or collection that a ledger function looked at.
type Read struct {
	Element Named            `json:"element"`
	Path    string           `json:"path" doc:"Of the element, from its root."`
	Name    string           `json:"name"`
	Kind    runtime.ReadKind `json:"kind" enum:"current,stored,members"`
	Value   any              `json:"value"`
	Derived bool             `json:"derived" doc:"It has an explanation of its own."`
}

// Explain shows how a field of an element that the caller may read came by its value.
func (c *Caller) Explain(ctx context.Context, element, field string) (*Explanation, error) {
	return readTree(ctx, c, element, func(t *tree, id ledger.ID) (*Explanation, error) {
		if t.live.Framework(id).Field(field) == nil {
			return nil, NotFound("field")
		}
		var found *runtime.Explanation
		err := c.service.runRules(ctx, t.campaign, func() (err error) {
			found, err = t.live.Explain(id, field)
			return err
		})
		if err != nil {
			return nil, c.ruleProblem(err, nil)
		}
		names := map[ledger.ID]string{}
		t.live.View().Walk(func(_ string, v *runtime.View) { names[v.ID] = nameIn(v.Fields) })
		e := &Explanation{Element: element, Field: field, Stored: found.Stored, Value: found.Value}
		for _, s := range found.Steps {
			step := Step{Function: s.Function, Name: s.Name, Result: s.Result}
			for _, r := range s.Reads {
				step.Reads = append(step.Reads, Read{Named{ElementID(t.id, r.Element), names[r.Element]}, r.Path, r.Name, r.Kind, r.Value, r.Derived})
			}
			e.Steps = append(e.Steps, step)
		}
		return e, nil
	})
}
