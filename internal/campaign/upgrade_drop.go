package campaign

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A drop gives up what some supplements have stored, on the way from one bundle to another.
type drop struct {
	rulebook.Discards
	before      *runtime.Rulebook
	supplements []string // none for most upgrades
}

func newDrop(before, after *runtime.Rulebook, supplements []string) drop {
	counts := func(id string) bool { return slices.Contains(supplements, id) }
	return drop{rulebook.FindDiscards(before.Model(), after.Model(), counts), before, supplements}
}

// prune returns a saved tree without what is dropped, and describes what that was.
// A field that still has its starting value is no loss.
func (d drop) prune(saved []byte) (pruned []byte, lost []string, err error) {
	if len(d.supplements) == 0 {
		return saved, nil, nil
	}
	var state ledger.State
	if err := json.Unmarshal(saved, &state); err != nil || state.Root == nil {
		return nil, nil, fmt.Errorf("a stored element cannot be read: %w", err)
	}
	d.Prune(state.Root, func(holder *ledger.Element, name string, what any) {
		where := name
		if holder != state.Root {
			where += " of " + nameIn(holder.Values)
		}
		start, _ := d.before.Model().Framework(holder.Framework).Starts.Get(name)
		if member, isMember := what.(*ledger.Element); isMember {
			lost = append(lost, nameIn(member.Values)+", in "+where)
		} else if !ledger.Equal(what, start) {
			lost = append(lost, where+", which is "+rulebook.Quote(what))
		}
	})
	pruned, err = json.Marshal(state)
	return pruned, lost, err
}

// redoUpgrade gives what an upgrade made of a saved tree. As that was not refused, it was allowed every drop that it needed.
func redoUpgrade(before, after *runtime.Rulebook, saved []byte) (*runtime.Tree, error) {
	var parts []string
	for _, part := range before.Model().Parts {
		parts = append(parts, part.ID)
	}
	pruned, _, err := newDrop(before, after, parts).prune(saved)
	if err != nil {
		return nil, err
	}
	return after.Restore(pruned)
}

// discard removes a sheet whose Framework goes with its supplement. It stays on the earlier bundle, with its history.
func (u *upgrader) discard(t *tree, root *ledger.Element, m *migration) (err error) {
	if t.live, err = u.drop.before.Restore([]byte(t.state)); err != nil {
		return fmt.Errorf("the stored element %s cannot be opened: %w", t.id, err)
	}
	t.model, t.removed = u.drop.before.Model(), true
	m.record = &record{
		Kind: KindRemove, Time: u.now(), Name: nameIn(t.live.View().Fields),
		Entry: ledger.Entry{Element: ledger.Root, Framework: root.Framework},
	}
	t.stamp(m.record)
	m.after = t.access
	save, err := t.save()
	m.save = store.Batch{save, store.EndTreeLinks(t.campaign, t.id)}
	return err
}
