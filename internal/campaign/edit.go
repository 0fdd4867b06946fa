package campaign

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"unicode"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// An Edit says in the log that someone typed over an editable field.
type Edit struct {
	Field string        `json:"field"`
	Label string        `json:"label"`
	Old   *ledger.Value `json:"old,omitzero" doc:"Like new, only for a number or true/false that is not health or a status."`
	New   *ledger.Value `json:"new,omitzero"`
}

// describeEdit returns nil for any other action, and for an edit that changed nothing.
func describeEdit(f *rulebook.Framework, a *rulebook.Action, changes []ledger.Change) *Edit {
	if a.Sets == "" || len(changes) == 0 {
		return nil
	}
	in, _ := a.Inputs.Get(a.Sets)
	e := &Edit{Field: a.Sets, Label: cmp.Or(in.Label, rulebook.Humanize(a.Sets))}
	if _, isText := changes[0].New.Any.(string); !isText && f.MayLog(a.Sets) {
		e.Old, e.New = &changes[0].Old, &changes[0].New
	}
	return e
}

// checkEdit refuses to overwrite a value that the caller has not seen, or to leave an element with no name.
func (c *Caller) checkEdit(ctx context.Context, t *tree, id ledger.ID, a *rulebook.Action, args Arguments) error {
	if a.Sets == "name" {
		if err := checkNamed(t.live.Framework(id), args.Inputs); err != nil {
			return err
		}
	}
	if args.Was == nil {
		return nil
	}
	if a.Sets == "" {
		return BadInput("was", `Only the action of an editable field takes "was", and %s is not one.`, a.ID)
	}
	stored, err := c.storedValue(ctx, t, id, a.Sets)
	if err != nil || ledger.Equal(stored, args.Was.Any) {
		return err
	}
	p := Problemf(http.StatusConflict, "field-changed",
		"Someone has changed this field since you read it, so nothing was saved.")
	p.Input, p.Current = a.Sets, &ledger.Value{Any: stored}
	return p
}

// checkNamed refuses a blank name, unless the rulebook derives the name or leaves it blank by default.
func checkNamed(f *rulebook.Framework, given map[string]any) error {
	name, isText := given["name"].(string)
	visible := func(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }
	if !isText || strings.ContainsFunc(name, visible) || f.Derives("name") {
		return nil
	}
	if in, ok := f.Inputs.Get("name"); ok && in.DefaultValue == "" {
		return nil
	}
	return BadInput("name", "The name must not be empty.").Wanting(rulebook.WantValue)
}
