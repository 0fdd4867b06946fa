package server

import (
	"reflect"
	"slices"

	"fabled.example/fabledc/campaign"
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

	seq int64
}

// list reads every page of a window. It is never nil, as an empty roster is news too.
func (st *seat) list(w campaign.Window) ([]rosterItem, error) {
	items := []rosterItem{}
	for {
		page, more, err := st.Elements(st.ctx, w)
		for _, listed := range page {
			items, w.After = append(items, st.item(listed)), listed.Seq
		}
		if err != nil || !more {
			return items, err
		}
	}
}

// relist reads the changed roots again, and adds the roster to the update if it now differs.
func (st *seat) relist(u *update) error {
	for _, root := range u.Changed {
		from, to, w := 0, len(st.roster), campaign.Window{}
		if i := slices.IndexFunc(st.roster, func(item rosterItem) bool { return item.ID == root }); i >= 0 {
			from, to, w = i, i+1, campaign.Window{After: st.roster[i].seq - 1, Before: st.roster[i].seq + 1}
		}
		items, err := st.list(w)
		if err != nil {
			return err
		}
		if !reflect.DeepEqual(items, st.roster[from:to]) {
			st.roster = slices.Replace(st.roster, from, to, items...)
			u.Roster = st.roster
		}
	}
	return nil
}

func (st *seat) item(listed campaign.Listed) rosterItem {
	item := rosterItem{Named: campaign.Named{ID: listed.ID, Name: listed.Name}, Rights: listed.Rights, seq: listed.Seq}
	f := st.model.Framework(listed.Framework)
	if f == nil { // an upgrade has just brought it, and its notice is on the way
		return item
	}
	item.Name, item.Kind = sheet.Name(st.words, f, listed.Name), st.words.Framework(f).Name
	block := listed.Combat
	if block == nil || st.Member.Role != campaign.GM {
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
			item.Status = append(item.Status, st.words.Field(f, field))
		default:
			shown := rulebook.Show(st.words.FieldValue(f, field, value))
			if _, speaksForItself := value.(string); !speaksForItself {
				shown = st.words.Field(f, field) + " " + shown
			}
			item.Status = append(item.Status, shown)
		}
	}
	return item
}
