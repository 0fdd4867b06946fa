package runtime

import (
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// tables serves the bindings that need no right. It is the host of the files' top level.
type tables struct{ model *rulebook.Rulebook }

func (t tables) table(id string) (*rulebook.Table, error) {
	if table := t.model.Table(id); table != nil {
		return table, nil
	}
	return nil, faultf(rulebook.CodeUnknownTable, "There is no table %s.", rulebook.Quote(id)).suggest(id, t.model.TableIDs())
}

// Language implements sandbox.Host.
func (t tables) Language() string { return t.model.Languages()[0] }

func (t tables) Call(b *binding.Binding, args []sandbox.Arg) (any, error) {
	if b.Name == "console.log" {
		return sandbox.Undefined, nil
	}
	table, err := t.table(args[0].Text)
	if err != nil {
		return nil, err
	}
	switch b.Name {
	case "table.rows":
		return table, nil
	case "table.has":
		return args[1].Value != nil && table.Find(args[1].Value) >= 0, nil
	case "table.get":
		return rowOf(table, args[1].Value)
	}
	panic("runtime: nothing carries out the binding " + b.Name)
}

func rowOf(table *rulebook.Table, key any) (any, error) {
	if i := table.Find(key); i >= 0 {
		return sandbox.Row{Table: table, Index: i}, nil
	}
	fault := faultf(rulebook.CodeUnknownRow, "The table %s has no row for %s.", table.ID, rulebook.Quote(key)).
		advise("Add the row, or ask table.has first.")
	fault.Near = table.NearestKey(key)
	return nil, fault
}
