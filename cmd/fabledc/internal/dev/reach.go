package dev

import (
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/ledger"
)

// sheets lists those that a move is about, that it targets, and that it wrote when it was last made. One may come twice.
func (m *move) sheets() (ids []string) {
	if m.root != "" {
		ids = append(ids, m.root)
	}
	for _, sites := range m.elements {
		for _, at := range sites {
			ids = append(ids, at.sheet)
		}
	}
	for _, part := range m.written {
		ids = append(ids, part.Sheet)
	}
	return ids
}

// created lists the sheets that a move made, in order.
func (m *move) created() (ids []string) {
	for _, part := range m.written {
		if part.Created {
			ids = append(ids, part.Sheet)
		}
	}
	return ids
}

func (m *move) wrote(sheet string) bool {
	return slices.ContainsFunc(m.written, func(part ledger.Part) bool { return part.Sheet == sheet })
}

// meets reports whether the move has to do with a sheet that another one wrote.
func (m *move) meets(other *move) bool { return slices.ContainsFunc(m.sheets(), other.wrote) }

// needs reports whether the move means nothing once an earlier one is dropped.
func (m *move) needs(earlier *move) bool {
	isAbout := func(part ledger.Part) bool {
		return part.Created && slices.Contains(m.sheets(), part.Sheet) ||
			part.Removed && m.Kind == campaign.KindRestore && m.root == part.Sheet
	}
	undoesFurther := m.Kind == campaign.KindUndo && earlier.Kind == campaign.KindUndo && m.meets(earlier)
	return m.undoes == earlier || undoesFurther || slices.ContainsFunc(earlier.written, isAbout)
}

// withDependants picks some moves, and those that mean nothing without them.
func withDependants(moves []*move, pick func(*move) bool) (picked []*move) {
	for _, m := range moves {
		if pick(m) || slices.ContainsFunc(picked, m.needs) {
			picked = append(picked, m)
		}
	}
	return picked
}

// effective lists the creations, removals and restorals, and the actions that were not undone.
func effective(moves []*move) (kept []*move) {
	for _, m := range moves {
		switch m.Kind {
		case campaign.KindCreate, campaign.KindAction, campaign.KindRemove, campaign.KindRestore:
			kept = append(kept, m)
		case campaign.KindUndo:
			kept = without(kept, m.undoes)
		}
	}
	return kept
}

// without leaves out an action that was undone.
// The refusals that followed it on its sheets go too, as they came of its result.
func without(moves []*move, undone *move) []*move {
	i := slices.Index(moves, undone)
	if i < 0 {
		return moves
	}
	later := slices.DeleteFunc(moves[i:], func(m *move) bool {
		return m == undone || m.refused && m.meets(undone) || m.Kind != campaign.KindAction && m.needs(undone)
	})
	return moves[:i+len(later)]
}

// lastAction finds the one that an undo on a sheet reverts, or gives nil.
func lastAction(moves []*move, sheet string) *move {
	for _, m := range slices.Backward(effective(moves)) {
		if m.Kind == campaign.KindAction && m.wrote(sheet) {
			return m
		}
	}
	return nil
}

// A company is a set of sheets, by id.
type company map[string]bool

// companyOf gathers a sheet and all that have met it in a move, or have met one of those.
func companyOf(sheet string, moves []*move) company {
	c := company{sheet: true}
	for before := 0; before != len(c); {
		before = len(c)
		for _, m := range c.moves(moves) {
			for _, id := range m.sheets() {
				c[id] = true
			}
		}
	}
	return c
}

// moves picks those that have to do with the company.
func (c company) moves(all []*move) []*move {
	return slices.DeleteFunc(slices.Clone(all), func(m *move) bool {
		return !slices.ContainsFunc(m.sheets(), func(id string) bool { return c[id] })
	})
}
