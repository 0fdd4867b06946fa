package server

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/server/internal/sheet"
)

// A rosterItem is a root element in the table page's list. Only a GM's has its combat block.
type rosterItem struct {
	campaign.Named
	campaign.Rights
	Kind   string       `json:"kind"`
	Health string       `json:"health,omitempty"`
	Meter  *sheet.Meter `json:"meter,omitzero"`
	Status []string     `json:"status,omitempty"`
	Seq    int64        `json:"seq"` // by which the roster is ordered
}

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
	names, taken := make(map[string]string, len(r.items)), namesakes{}
	renamed = map[string]bool{}
	for _, item := range r.items {
		names[item.ID] = taken.claim(item.Name)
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
		page, more, err := lp.Elements(lp.ctx, w)
		if err != nil {
			return err
		}
		for _, listed := range page {
			lp.roster.items = append(lp.roster.items, lp.item(listed))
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
func (lp *livePage) relist(u *update) error {
	r := &lp.roster
	differing, renumber := map[string]bool{}, false
	for _, root := range u.Changed {
		listed, err := lp.Listed(lp.ctx, root)
		if err != nil {
			return err
		}
		if listed == nil {
			if r.has(root) {
				r.items = slices.DeleteFunc(r.items, func(item rosterItem) bool { return item.ID == root })
				u.Gone, renumber = append(u.Gone, root), true
			}
			continue
		}
		item := lp.item(*listed)
		i, found := slices.BinarySearchFunc(r.items, item, func(a, b rosterItem) int { return cmp.Compare(a.Seq, b.Seq) })
		if !found {
			r.items = slices.Insert(r.items, i, rosterItem{})
		}
		renumber = renumber || !found || r.items[i].Name != item.Name
		if !reflect.DeepEqual(r.items[i], item) {
			r.items[i], differing[root] = item, true
		}
	}
	if renumber {
		maps.Copy(differing, r.number())
	}
	for i := 0; len(u.Rows) < len(differing); i++ {
		if differing[r.items[i].ID] {
			u.Rows = append(u.Rows, r.sent(r.items[i]))
		}
	}
	return nil
}

func (lp *livePage) item(listed campaign.Listed) rosterItem {
	item := rosterItem{Named: campaign.Named{ID: listed.ID, Name: listed.Name}, Rights: listed.Rights, Seq: listed.Seq}
	f := lp.model.Framework(listed.Framework)
	if f == nil { // an upgrade has just added it, and the page will be refreshed when that event comes
		return item
	}
	item.Name, item.Kind = sheet.Name(lp.words, f, listed.Name), lp.words.Framework(f).Name
	block := listed.Combat
	if block == nil || lp.Member.Role != campaign.GM {
		return item
	}
	if block.Health != nil {
		item.Health = rulebook.Show(block.Health)
	}
	if most, ok := block.MaxHealth.(float64); ok {
		amount, _ := block.Health.(float64)
		item.Meter = &sheet.Meter{Amount: amount, Max: most, Of: rulebook.Show(most)}
	}
	for field, value := range block.Status.All() {
		switch value {
		case false, "", 0.0:
		case true:
			item.Status = append(item.Status, lp.words.Field(f, field))
		default:
			shown := rulebook.Show(lp.words.FieldValue(f, field, value))
			if _, isText := value.(string); !isText {
				shown = lp.words.Field(f, field) + " " + shown
			}
			item.Status = append(item.Status, shown)
		}
	}
	return item
}
