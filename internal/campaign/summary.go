package campaign

import (
	"reflect"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A Summary is enough about a root element to list it.
type Summary struct {
	Framework string        `json:"framework"`
	Name      string        `json:"name"`
	Combat    *Combat       `json:"combat,omitzero"`
	Fields    ledger.Object `json:"fields,omitempty" doc:"While it has onlookers: its name and its public fields."`
}

// Combat holds the values of the fields that a Framework's combat block names, less those that the reader may not read.
type Combat struct {
	Health    any           `json:"health,omitzero"`
	MaxHealth any           `json:"maxHealth,omitzero"`
	Status    ledger.Object `json:"status"`
}

// A storedSummary is a reader's Summary, with the Combat of the others where that differs.
// It holds no field that a hidden input's could be, as the combat block and public name theirs.
type storedSummary struct {
	Summary
	ForOnlookers *Combat `json:"forOnlookers,omitzero"`
	ForOwners    *Combat `json:"forOwners,omitzero"`
	ForGMs       *Combat `json:"forGMs,omitzero"`
	Calls        Calls   `json:"calls,omitzero"`
}

// Calls say whether the pages need to read a sheet for what its combat block says of turns.
type Calls struct {
	Ongoing bool `json:"ongoing,omitzero"` // it keeps a turn order, and it is someone's turn
	Waiting bool `json:"waiting,omitzero"` // something on it waits for its owners
}

func callsOf(block *rulebook.Combat, view *runtime.View) (calls Calls) {
	if block == nil {
		return calls
	}
	turn, _ := view.Refs.Get(block.Turn)
	calls.Ongoing = len(turn) > 0
	for _, name := range block.Waiting {
		value, _ := view.Fields.Get(name)
		members, _ := view.Collections.Get(name)
		calls.Waiting = calls.Waiting || value == true || len(members) > 0
	}
	return calls
}

func (t *tree) summary() storedSummary {
	f, open := t.live.Framework(ledger.Root), t.live.ViewFor(ledger.Open).Fields
	s := storedSummary{Summary: Summary{Framework: f.ID, Name: nameIn(open), Combat: combatOf(f, open)}}
	s.Calls = callsOf(f.Combat, t.live.ViewFor(ledger.Open))
	if public, seen := f.Glimpse(open); seen {
		s.Fields, s.ForOnlookers = public, combatOf(f, public)
	}
	unlike := func(clearance ledger.Secrecy) *Combat {
		if combat := combatOf(f, t.live.ViewFor(clearance).Fields); !reflect.DeepEqual(combat, s.Combat) {
			return combat
		}
		return nil
	}
	if len(f.Secret) > 0 {
		s.ForOwners, s.ForGMs = unlike(ledger.Owner), unlike(ledger.GM)
	}
	return s
}

// combatOf picks from the fields that some reader may read.
func combatOf(f *rulebook.Framework, fields ledger.Object) *Combat {
	if f.Combat == nil {
		return nil
	}
	combat := &Combat{}
	combat.Health, _ = fields.Get(f.Combat.Health)
	combat.MaxHealth, _ = fields.Get(f.Combat.MaxHealth)
	for _, field := range f.Combat.Status {
		if value, ok := fields.Get(field); ok {
			combat.Status.Set(field, value)
		}
	}
	return combat
}
