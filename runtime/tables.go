package runtime

import (
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// tables serves the table binding, apart from rolling.
type tables struct{ model *rulebook.Rulebook }

func (t tables) table(id string) (*rulebook.Table, error) {
	if table := t.model.Table(id); table != nil {
		return table, nil
	}
	return nil, faultf(rulebook.CodeUnknownTable, "There is no table %s.", rulebook.Quote(id)).suggest(id, t.model.TableIDs())
}

func (t tables) Table(id string) (sandbox.Table, error) { return t.table(id) }

func (t tables) TableFind(id string, key any) (int, error) {
	table, err := t.table(id)
	if err != nil {
		return 0, err
	}
	return table.Find(key), nil
}

func (t tables) TableGet(id string, key any) (int, error) {
	row, err := t.TableFind(id, key)
	if row >= 0 {
		return row, err
	}
	fault := faultf(rulebook.CodeUnknownRow, "The table %s has no row for %s.", id, rulebook.Quote(key)).
		advise("Add the row, or ask table.has first.")
	fault.Near = t.model.Table(id).NearestKey(key)
	return 0, fault
}
