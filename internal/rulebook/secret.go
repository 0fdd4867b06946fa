package rulebook

import (
	"slices"

	"fabled.example/fabledc/ledger"
)

// Values of a Framework's Create, besides the default of anyone.
const (
	CreateGM    = "gm"
	CreateRules = "rules"
)

// Secrecy is that of a field, a slot or a collection.
func (f *Framework) Secrecy(name string) ledger.Secrecy {
	word, _ := f.Secret.Get(name)
	return ledger.SecrecyNamed(word)
}

// ActionSecrecy is that of the field which an action edits. Any other action is as secret as its element.
func (f *Framework) ActionSecrecy(a *Action) ledger.Secrecy { return f.Secrecy(a.Sets) }

// InputSecrecy is that of an input of an action or, where a is nil, of the constructor.
// A constructor's or an editable field's input is at least as secret as the field of its name.
func (f *Framework) InputSecrecy(a *Action, name string) (secrecy ledger.Secrecy) {
	if in, ok := f.InputsOf(a).Get(name); ok {
		secrecy = ledger.SecrecyNamed(in.Secret)
	}
	if (a == nil || a.Sets != "") && f.Field(name) != nil {
		secrecy = max(secrecy, f.Secrecy(name))
	}
	return secrecy
}

// MayBeSeen reports whether the Framework's sheets have onlookers, always or at times.
func (f *Framework) MayBeSeen() bool { return f.Seen != nil && f.Seen != false }

// Glimpse picks what an onlooker sees from a sheet's current fields. It reports false while the sheet is not seen.
func (f *Framework) Glimpse(fields ledger.Object) (public ledger.Object, seen bool) {
	condition := f.Seen
	if name, isField := f.Seen.(string); isField {
		condition, _ = fields.Get(name)
	}
	if condition != true {
		return nil, false
	}
	for _, field := range fields {
		if field.Key == "name" || slices.Contains(f.Public, field.Key) {
			public = append(public, field)
		}
	}
	return public, true
}
