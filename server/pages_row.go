package server

import (
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/server/internal/sheet"
)

// A rosterItem is a sheet in the table page's list.
type rosterItem struct {
	campaign.Named
	campaign.Rights
	Framework string       `json:"framework"`
	Kind      string       `json:"kind"` // the Framework's name
	Onlooker  bool         `json:"onlooker,omitzero"`
	Health    string       `json:"health,omitempty"`
	Meter     *sheet.Meter `json:"meter,omitzero"`
	Status    []string     `json:"status,omitempty"`
	Order     *turnOrder   `json:"order,omitzero"`    // while a fight is on
	Waiting   []string     `json:"waiting,omitempty"` // for those who may act on it
	Seq       int64        `json:"seq"`               // by which the roster is ordered
}

type turnOrder struct {
	Sheets []string `json:"sheets"`
	Turn   []string `json:"turn"`
}

func (lp *livePage) item(listed campaign.Listed) (rosterItem, error) {
	item := rosterItem{
		Named:  campaign.Named{ID: listed.ID, Name: listed.Name},
		Rights: listed.Rights, Framework: listed.Framework, Seq: listed.Seq,
	}
	f := lp.model.Framework(listed.Framework)
	if f == nil { // an upgrade has just added it, and the page will be refreshed when that event comes
		return item, nil
	}
	item.Name, item.Kind = sheet.Name(lp.words, f, listed.Name), lp.words.Framework(f).Name
	block := listed.Combat
	if block == nil {
		return item, nil
	}
	item.showHealth(block.Health, block.MaxHealth)
	item.Status = lp.status(f, block.Status)
	return item, lp.addTurns(&item, f)
}

func (item *rosterItem) showHealth(health, top any) {
	if health == nil {
		return
	}
	item.Health = rulebook.Show(health)
	if most, ok := top.(float64); ok {
		amount, _ := health.(float64)
		item.Meter = &sheet.Meter{Amount: amount, Max: most, Of: rulebook.Show(most)}
	}
}

// status words each field that is not false, zero or empty.
func (lp *livePage) status(f *rulebook.Framework, fields ledger.Object) (words []string) {
	for field, value := range fields.All() {
		switch value {
		case nil, false, "", 0.0:
		case true:
			words = append(words, lp.words.Field(f, field))
		default:
			shown := rulebook.Show(lp.words.FieldValue(f, field, value))
			if _, isText := value.(string); !isText {
				shown = lp.words.Field(f, field) + " " + shown
			}
			words = append(words, shown)
		}
	}
	return words
}

// addTurns reads the sheet for its turn order, and for what waits on it.
func (lp *livePage) addTurns(item *rosterItem, f *rulebook.Framework) error {
	if !f.Combat.Calls() {
		return nil
	}
	view, err := lp.known(item.ID)
	if view == nil {
		return err
	}
	item.Order = orderOf(view)
	if !item.MayAct {
		return nil
	}
	for _, name := range f.Combat.Waiting {
		if value, _ := view.Tree.Fields.Get(name); value == true {
			item.Waiting = append(item.Waiting, lp.words.Field(f, name))
		}
		members, _ := view.Tree.Collections.Get(name)
		for _, member := range members {
			name, _ := member.Fields.Get("name")
			item.Waiting = append(item.Waiting, sheet.Name(lp.words, view.Rulebook.Framework(member.Framework), name))
		}
	}
	return nil
}

func orderOf(view *campaign.View) *turnOrder {
	block := view.Rulebook.Framework(view.Tree.Framework).Combat
	if block == nil {
		return nil
	}
	sheets, _ := view.Tree.Refs.Get(block.Order)
	turn, _ := view.Tree.Refs.Get(block.Turn)
	if len(turn) == 0 {
		return nil
	}
	return &turnOrder{Sheets: sheets, Turn: turn}
}
