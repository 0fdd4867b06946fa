package server

import (
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/server/internal/sheet"
)

// A rosterItem is a sheet in the table page's list.
type rosterItem struct {
	campaign.Named
	campaign.Rights
	Framework string        `json:"framework"`
	Kind      string        `json:"kind"`          // the Framework's name
	Seen      bool          `json:"seen,omitzero"` // it has onlookers just now
	Health    string        `json:"health,omitempty"`
	Meter     *sheet.Meter  `json:"meter,omitzero"`
	Status    []sheet.Value `json:"status,omitempty"`
	Order     *turnOrder    `json:"order,omitzero"`    // while a fight is on
	Waiting   []string      `json:"waiting,omitempty"` // for those who may act on it
	Seq       int64         `json:"seq"`               // by which the roster is ordered
}

type turnOrder struct {
	Sheets []string `json:"sheets"`
	Turn   []string `json:"turn"`
}

func (lp *livePage) item(listed campaign.Listed) (rosterItem, error) {
	item := rosterItem{
		Named:  campaign.Named{ID: listed.ID, Name: listed.Name},
		Rights: listed.Rights, Framework: listed.Framework, Seen: len(listed.Fields) > 0, Seq: listed.Seq,
	}
	f := lp.model.Framework(listed.Framework)
	if f == nil { // an upgrade has just added it, and the page will be refreshed when that event comes
		return item, nil
	}
	item.Name, item.Kind = sheet.Name(lp.words, f, listed.Name), lp.words.Framework(f).Name
	var status ledger.Object
	if block := listed.Combat; block != nil {
		item.showHealth(block.Health, block.MaxHealth)
		status = slices.Clone(block.Status)
	}
	for name, value := range listed.Fields.All() {
		isHealth := item.Health != "" && f.Combat != nil && (name == f.Combat.Health || name == f.Combat.MaxHealth)
		if name != "name" && !isHealth && (listed.Onlooker || listed.Combat == nil) {
			status.Set(name, value)
		}
	}
	item.Status = lp.status(f, status)
	if listed.Calls.Ongoing || listed.Calls.Waiting && listed.MayAct {
		return item, lp.addTurns(&item, listed.Calls.Ongoing)
	}
	return item, nil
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
func (lp *livePage) status(f *rulebook.Framework, fields ledger.Object) (tags []sheet.Value) {
	for field, value := range fields.All() {
		switch value {
		case nil, false, "", 0.0:
		case true:
			tags = append(tags, sheet.Value{Text: lp.words.Field(f, field)})
		default:
			tags = append(tags, lp.valueTag(f, field, value))
		}
	}
	return tags
}

// valueTag shows a text alone, and any other value after its field's label.
func (lp *livePage) valueTag(f *rulebook.Framework, field string, value any) sheet.Value {
	shown := lp.words.FieldValue(f, field, value)
	if _, isText := value.(string); isText {
		return sheet.Value{Text: rulebook.Show(shown)}
	}
	parts := []rulebook.Part{{Text: lp.words.Field(f, field) + " "}, {Text: rulebook.Show(shown)}}
	if _, isNumber := shown.(float64); isNumber {
		parts[1].Kind = "number"
	}
	return sheet.Value{Text: rulebook.Join(parts), Parts: rulebook.IfDecimal(parts)}
}

// addTurns reads the sheet for what waits on it and, in a fight, for its turn order.
func (lp *livePage) addTurns(item *rosterItem, ongoing bool) error {
	view, err := lp.known(item.ID)
	if view == nil {
		return err
	}
	f := view.Rulebook.Framework(view.Tree.Framework)
	if f.Combat == nil { // an upgrade has just taken it away
		return nil
	}
	if ongoing {
		item.Order = new(turnOrder)
		item.Order.Sheets, _ = view.Tree.Refs.Get(f.Combat.Order)
		item.Order.Turn, _ = view.Tree.Refs.Get(f.Combat.Turn)
	}
	if view.MayAct {
		item.Waiting = lp.waiting(view, f)
	}
	return nil
}

// waiting gives the label of each true field and the name of each member that the combat block waits for.
func (lp *livePage) waiting(view *campaign.View, f *rulebook.Framework) (words []string) {
	for _, name := range f.Combat.Waiting {
		if value, _ := view.Tree.Fields.Get(name); value == true {
			words = append(words, lp.words.Field(f, name))
		}
		members, _ := view.Tree.Collections.Get(name)
		for _, member := range members {
			own, _ := member.Fields.Get("name")
			words = append(words, sheet.Name(lp.words, view.Rulebook.Framework(member.Framework), own))
		}
	}
	return words
}
