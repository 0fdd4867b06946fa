package migration

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// An Outcome is what becomes of one sheet.
type Outcome struct {
	Dropped   bool     // it goes with its supplement, and stays on the earlier bundle
	Discards  []string // what it loses with a supplement
	Obstacles []string // why it stays behind
	LostIn    []string // the fields among those that hold keys which a table loses
}

// Root reads a saved sheet.
func Root(id string, saved []byte) (*ledger.Element, error) {
	var state ledger.State
	if json.Unmarshal(saved, &state) != nil || state.Root == nil {
		return nil, fmt.Errorf("the stored element %s cannot be read", id)
	}
	return state.Root, nil
}

// Migrate takes a saved sheet with its Root, and gives it as it is to be stored, or nil if there are obstacles.
func (p *Plan) Migrate(id string, saved []byte, root *ledger.Element, inPlay bool) (*runtime.Tree, Outcome, error) {
	who := fmt.Sprintf("%s (%s): ", nameOf(root), id)
	if p.discards.HasFramework(root.Framework) && inPlay {
		live, err := p.before.Restore(saved)
		if err != nil {
			return nil, Outcome{}, fmt.Errorf("the stored element %s cannot be opened: %w", id, err)
		}
		return live, Outcome{Dropped: true, Discards: []string{who + "the whole sheet"}}, nil
	}
	var o Outcome
	pruned, lost, err := p.prune(saved)
	if err != nil {
		return nil, o, err
	}
	for _, what := range lost {
		o.Discards = append(o.Discards, who+what)
	}
	live, err := p.after.Restore(pruned)
	if err != nil {
		o.Obstacles = []string{who + err.Error()}
		return nil, o, nil
	}
	migrated, err := Root(id, live.Save())
	walk(migrated, "", func(e *ledger.Element, path string) { p.noteLostKeys(&o, e, who+path) })
	if o.Obstacles != nil {
		return nil, o, nil
	}
	return live, o, err
}

// prune returns a saved sheet without what is dropped, and describes what that was.
// A field that still has its starting value is no loss.
func (p *Plan) prune(saved []byte) (pruned []byte, lost []string, err error) {
	if len(p.dropped) == 0 {
		return saved, nil, nil
	}
	var state ledger.State
	if err := json.Unmarshal(saved, &state); err != nil || state.Root == nil {
		return nil, nil, fmt.Errorf("a stored element cannot be read: %w", err)
	}
	p.discards.Prune(state.Root, func(holder *ledger.Element, name string, what any) {
		where := name
		if holder != state.Root {
			where += " of " + nameOf(holder)
		}
		start, _ := p.before.Model().Framework(holder.Framework).Starts.Get(name)
		if member, isMember := what.(*ledger.Element); isMember {
			lost = append(lost, nameOf(member)+", in "+where)
		} else if !ledger.Equal(what, start) {
			lost = append(lost, where+", which is "+rulebook.Quote(what))
		}
	})
	pruned, err = json.Marshal(state)
	return pruned, lost, err
}

// noteLostKeys makes an obstacle of each of an element's values that a table loses as a key,
// since a rule that looked it up would fail.
func (p *Plan) noteLostKeys(o *Outcome, e *ledger.Element, where string) {
	for field, value := range e.Values.All() {
		declared := e.Framework + "." + field
		if slices.Contains(p.notKeys, declared) {
			continue
		}
		eachScalar(value, func(scalar any) {
			loses := func(table *rulebook.Table) bool { return p.after.Model().Loses(table, scalar) }
			if i := slices.IndexFunc(p.shrunk, loses); i >= 0 && !slices.Contains(p.notKeys, rulebook.Show(scalar)) {
				o.LostIn = append(o.LostIn, declared)
				o.Obstacles = append(o.Obstacles, fmt.Sprintf(
					"%s holds %s, a key that the table %s no longer has (the field %s)",
					where+field, rulebook.Quote(scalar), p.shrunk[i].ID, declared))
			}
		})
	}
}

// AddsSecrets reports whether any Framework becomes more secret.
func (p *Plan) AddsSecrets() bool { return p.moreSecret != nil }

// HoldsMoreSecret reports whether an element of such a Framework is in or below one, which may be nil.
func (p *Plan) HoldsMoreSecret(root *ledger.Element) (holds bool) {
	walk(root, "", func(e *ledger.Element, _ string) { holds = holds || slices.Contains(p.moreSecret, e.Framework) })
	return holds
}

func nameOf(e *ledger.Element) string {
	name, _ := e.Values.Get("name")
	return rulebook.Show(name)
}

// walk visits an element, unless it is nil, and all below it. A path is empty or ends in a dot.
func walk(e *ledger.Element, path string, visit func(e *ledger.Element, path string)) {
	if e == nil {
		return
	}
	visit(e, path)
	for slot, child := range e.Children.All() {
		walk(child, path+slot+".", visit)
	}
	for name, members := range e.Collections.All() {
		for i, member := range members {
			walk(member, fmt.Sprintf("%s%s.%d.", path, name, i), visit)
		}
	}
}

// eachScalar visits the scalars in a value, and the keys of its objects.
func eachScalar(value any, visit func(any)) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			eachScalar(item, visit)
		}
	case ledger.Object:
		for key, item := range v.All() {
			visit(key)
			eachScalar(item, visit)
		}
	default:
		visit(v)
	}
}
