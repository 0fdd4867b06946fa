package rulebook

import (
	"maps"
	"slices"

	"fabled.example/fabledc/ledger"
)

// secrets notes what is stored, in elements or in the inputs of their entries, and changes in who may read it.
func (d *differ) secrets(old, f *Framework) {
	held, wanted := old.holdings(), f.holdings()
	migrations := f.Migrations[min(len(old.Migrations), len(f.Migrations)):]
	for _, name := range slices.Sorted(maps.Keys(held)) {
		now, kept := nameAfter(migrations, name)
		if _, exists := wanted[now]; kept && exists {
			d.secrecy("the "+held[name].kind()+" "+now, old.Secrecy(name), f.Secrecy(now))
		}
	}
	for name := range old.Inputs.All() {
		// One that is as secret as its field has been noted with that.
		if old.Field(name) == nil || f.InputSecrecy(nil, name) > f.Secrecy(name) {
			d.secrecy("the input "+name, old.InputSecrecy(nil, name), f.InputSecrecy(nil, name))
		}
	}
	for _, was := range old.Actions {
		is := f.Action(was.ID)
		if is == nil {
			continue
		}
		for name := range was.Inputs.All() {
			if was.Sets == "" || f.InputSecrecy(is, name) > f.Secrecy(name) {
				d.secrecy("the input "+name+" of "+was.ID, old.InputSecrecy(was, name), f.InputSecrecy(is, name))
			}
		}
	}
}

func (d *differ) secrecy(what string, was, is ledger.Secrecy) {
	if is > was {
		d.note("%s becomes more secret, so players get no earlier history or lines of the sheets that have had it", what).
			MoreSecret = true
	} else if is < was {
		d.note("%s becomes less secret, so more members read what is stored there", what)
	}
}

// nameAfter follows a stored name through migrations, and reports whether none drops it.
func nameAfter(migrations []*Migration, name string) (string, bool) {
	for _, m := range migrations {
		if renamed, ok := m.Rename.Get(name); ok {
			name = renamed
		}
		if slices.Contains(m.Drop, name) {
			return "", false
		}
	}
	return name, true
}
