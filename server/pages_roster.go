package server

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
)

// A roster is what a table page lists.
type roster struct {
	items []rosterItem      // by Seq, with their own names
	names map[string]string // by id, the names that the page was sent
}

func (r *roster) has(root string) bool {
	_, ok := r.names[root]
	return ok
}

// sent is an item as the page gets it.
func (r *roster) sent(item rosterItem) rosterItem {
	item.Name = r.names[item.ID]
	return item
}

// number tells the namesakes apart, and returns the items whose names that has changed.
func (r *roster) number() (renamed map[string]bool) {
	names, taken := make(map[string]string, len(r.items)), rulebook.Namesakes{}
	renamed = map[string]bool{}
	for _, item := range r.items {
		names[item.ID] = taken.Claim(item.Name)
		if names[item.ID] != r.names[item.ID] {
			renamed[item.ID] = true
		}
	}
	r.names = names
	return renamed
}

// list gives an update the whole roster. That is never nil, as an empty one is news too.
func (lp *livePage) list(u *update) error {
	lp.roster, u.Roster = roster{}, []rosterItem{}
	for w := (campaign.Window{Limit: campaign.MaxPage}); ; {
		page, more, err := lp.Elements(lp.ctx, false, w)
		if err != nil {
			return err
		}
		for _, listed := range page {
			item, err := lp.item(listed)
			if err != nil {
				return err
			}
			lp.roster.items = append(lp.roster.items, item)
			w.After = listed.Seq
		}
		if !more {
			break
		}
	}
	lp.roster.number()
	for _, item := range lp.roster.items {
		u.Roster = append(u.Roster, lp.roster.sent(item))
	}
	return nil
}

// relist reads the changed roots again, and gives the update the rows that now differ or are gone.
// If a sheet has been shown or hidden, a turn order may have been read meanwhile, even though the roster ends as it was.
func (lp *livePage) relist(u *update, shownOrHidden bool) error {
	r := &lp.roster
	differing := map[string]bool{}
	renumber, err := lp.reread(u, differing)
	if err != nil {
		return err
	}
	if renumber || shownOrHidden {
		maps.Copy(differing, r.number())
		if err := lp.reorder(differing); err != nil {
			return err
		}
	}
	for i := 0; i < len(r.items) && len(u.Rows) < len(differing); i++ {
		if differing[r.items[i].ID] {
			u.Rows = append(u.Rows, r.sent(r.items[i]))
		}
	}
	return nil
}

// reread notes which of the changed roots' rows differ, and reports whether any has come, gone or been renamed.
func (lp *livePage) reread(u *update, differing map[string]bool) (renumber bool, err error) {
	r := &lp.roster
	rows, err := lp.Listed(lp.ctx, u.Changed)
	if err != nil {
		return false, err
	}
	for _, root := range u.Changed {
		listed, isListed := rows[root]
		if !isListed {
			if r.has(root) {
				r.items = slices.DeleteFunc(r.items, func(item rosterItem) bool { return item.ID == root })
				u.Gone, renumber = append(u.Gone, root), true
			}
			continue
		}
		item, err := lp.item(listed)
		if err != nil {
			return false, err
		}
		i, found := slices.BinarySearchFunc(r.items, item, func(a, b rosterItem) int { return cmp.Compare(a.Seq, b.Seq) })
		if !found {
			r.items = slices.Insert(r.items, i, rosterItem{})
		}
		renumber = renumber || !found || r.items[i].Name != item.Name
		if !reflect.DeepEqual(r.items[i], item) {
			r.items[i], differing[root] = item, true
		}
	}
	return renumber, nil
}

// reorder reads each turn order again. One holds only the sheets that the member knows, and those have changed.
func (lp *livePage) reorder(differing map[string]bool) error {
	for i := range lp.roster.items {
		item := &lp.roster.items[i]
		if item.Order == nil {
			continue
		}
		before := *item
		if err := lp.addTurns(item, true); err != nil {
			return err
		}
		if !reflect.DeepEqual(before, *item) {
			differing[item.ID] = true
		}
	}
	return nil
}
