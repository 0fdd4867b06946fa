package campaign

import (
	"context"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
)

// mustVeil reports whether a tree holds, or once held, an element of a Framework that the upgrade makes more secret.
// Its earlier entries were hidden by the earlier bundle's secrets, and so would tell players what is now one.
func (u *upgrader) mustVeil(ctx context.Context, id string, root *ledger.Element) (bool, error) {
	if len(u.moreSecret) == 0 || u.holdsMoreSecret(root) {
		return len(u.moreSecret) > 0, nil
	}
	for after := int64(0); ; {
		page, err := decodePage(store.TreeEntriesAfter(ctx, u.store, u.campaign, id, after))
		if err != nil || page == nil {
			return false, err
		}
		for _, r := range page {
			after = r.Version
			if u.concernsMoreSecret(r) {
				return true, nil
			}
		}
	}
}

// concernsMoreSecret looks at every place in which an element can have entered a tree.
func (u *upgrader) concernsMoreSecret(r *record) bool {
	for _, change := range r.Changes {
		if u.holdsMoreSecret(change.Member) {
			return true
		}
	}
	root, _ := storedRoot(r.root(), r.State) // most entries have no state
	return u.holdsMoreSecret(root)
}

func (u *upgrader) holdsMoreSecret(e *ledger.Element) bool {
	if e == nil {
		return false
	}
	holds := u.moreSecret[e.Framework]
	for _, child := range e.Children.All() {
		holds = holds || u.holdsMoreSecret(child)
	}
	for _, members := range e.Collections.All() {
		for _, member := range members {
			holds = holds || u.holdsMoreSecret(member)
		}
	}
	return holds
}
