package campaign

import (
	"slices"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A roller is a member who has rolled for a Framework's constructor.
type roller struct{ member, framework string }

// noteCreationRoll opens the roll of a record that is about no tree, if it is one for a constructor.
func (r *replayer) noteCreationRoll(row *record) {
	if row.Kind != KindRoll || len(row.Rolls) != 1 {
		return
	}
	who := roller{row.Actor.ID, row.Framework}
	if r.open[who] == nil {
		r.open[who] = map[string]openRoll{}
	}
	noteOpen(r.open[who], row.Rolls[0].Input, row)
}

// spendOnCreation checks the rolls of a creation's inputs, and returns them. They come before its rule's own: first
// those that its member had open, and then those of secret inputs, which the server made.
func (r *replayer) spendOnCreation(f *rulebook.Framework, row *record) (rolls []ledger.Roll, err error) {
	open, rerolls := r.open[roller{row.Actor.ID, row.Framework}], 0
	for i, stored := range row.Rolls {
		if stored.Input == "" || f == nil {
			break
		}
		if i < len(row.Spent) {
			sources := f.Swappable(stored.Input)
			j := slices.IndexFunc(sources, func(source string) bool { return open[source].Version == row.Spent[i] })
			if j < 0 {
				return nil, mismatchf("it spends a roll for %s that its member did not have open", stored.Input)
			}
			stored.Dice, rerolls = open[sources[j]].Dice, rerolls+open[sources[j]].Rerolls
			delete(open, sources[j])
		}
		in, exists := f.Inputs.Get(stored.Input)
		if total, _ := row.Inputs.Get(stored.Input); !exists || in.Roll == "" || total != float64(stored.Dice.Total) {
			return nil, mismatchf("its input %s is not the total of its roll", stored.Input)
		}
		expr, _ := in.Dice()
		if stored.Dice, err = expr.Roll(dice.Scripted(stored.Dice.Draws()...)); err != nil {
			return nil, mismatch{err}
		}
		rolls = append(rolls, stored)
	}
	if rerolls != row.Rerolls || len(rolls) < len(row.Spent) {
		return nil, mismatchf("it does not account for the rolls that came before it")
	}
	return rolls, nil
}
