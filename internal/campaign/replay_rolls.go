package campaign

import (
	"fmt"
	"slices"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// creationRollKey names the roll that a record's actor has open for an input of its Framework's constructor.
func creationRollKey(row *record, input string) string {
	return fmt.Sprintf("%q %q %q", row.Actor.ID, row.Framework, input)
}

// spendOnCreation checks the rolls of a creation's inputs, and returns them. They come before its rule's own: first
// those that its member had open, and then those of secret inputs, which the server made.
func (r *replayer) spendOnCreation(f *rulebook.Framework, row *record) (rolls []ledger.Roll, err error) {
	rerolls := 0
	for i, stored := range row.Rolls {
		if stored.Input == "" || f == nil {
			break
		}
		if i < len(row.Spent) {
			sources := f.Swappable(stored.Input)
			j := slices.IndexFunc(sources, func(source string) bool {
				return r.open[creationRollKey(row, source)].Version == row.Spent[i]
			})
			if j < 0 {
				return nil, mismatchf("it spends a roll for %s that its member did not have open", stored.Input)
			}
			key := creationRollKey(row, sources[j])
			stored.Dice, rerolls = r.open[key].Dice, rerolls+r.open[key].Rerolls
			delete(r.open, key)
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
