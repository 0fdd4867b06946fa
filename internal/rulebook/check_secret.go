package rulebook

import (
	"slices"

	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/ledger"
)

// onlookers checks seen and public.
func (c *checker) onlookers(f *Framework, at Spot) {
	switch seen := f.Seen.(type) {
	case nil, bool:
	case string:
		if t := c.field(f, seen, at.in("seen")); t != nil && (t.Kind != Boolean || t.Nullable) {
			c.fail(codeBadField, at.in("seen"), "seen takes a true/false field, and %s is %s.", seen, t).
				advise("Name a field of type boolean, or write true for sheets that are always seen.")
		}
	default:
		c.fail(source.CodeWrongValue, at.in("seen"), "seen must be true or the name of a field, not %s.", Quote(seen)).
			advise("Write true, or name a true/false field that says whether the sheet is in view.")
	}
	if len(f.Public) > 0 && f.Seen == nil && !f.Partial {
		c.fail(source.CodeWrongValue, at.key("public"), "Public fields are for onlookers, and %s has none.", f.ID).
			advise(`Add "seen": true, or take public away.`)
	}
	for i, name := range f.Public {
		if t := c.field(f, name, at.in("public", i)); t != nil && !t.IsScalar() {
			c.fail(codeBadField, at.in("public", i),
				"Onlookers see number, text and true/false fields, and %s is %s.", name, t).
				advise("Derive a field that sums it up, and make that public.")
		}
	}
}

// secrets checks secret and create.
func (c *checker) secrets(f *Framework, at Spot) {
	if !slices.Contains([]string{"", "anyone", CreateGM, CreateRules}, f.Create) {
		c.incomplete("a Framework with an unknown create")
	}
	known := slices.Concat(f.Fields.Keys(), f.ChildFrameworks.Keys(), f.Collections.Keys())
	for name := range f.Secret.All() {
		here := at.key("secret", name)
		switch {
		case f.Secrecy(name) == ledger.Open:
			c.incomplete("a secret of an unknown kind")
		case name == "name":
			c.fail(CodeSecretLeak, here, "An element's name cannot be secret.").
				advise("Keep the true name in another field, and make that secret.")
		case name == f.Seen || slices.Contains(f.Public, name):
			c.fail(CodeSecretLeak, here, "%s cannot be secret, as it shows to onlookers.", name).
				advise("Take it out of secret, or name another field under seen and public.")
		case f.Refs.Has(name):
			c.fail(codeBadField, here, "%s is a list of refs, which cannot be secret.", name).
				advise("A reader finds in it only the sheets that they know. Hide those with seen.")
		case f.Fields != nil && !f.Partial && !slices.Contains(known, name):
			c.fail(CodeUnknownField, here, "%s has no field, slot or collection %s.", f.ID, Quote(name)).
				advise("Each key of secret names one of those.").suggest(name, known)
		}
	}
	for name := range f.Editable.All() {
		if f.Secrecy(name) == ledger.Nobody {
			c.fail(CodeSecretLeak, at.key("editable", name), "Nobody may read %s, so nobody can edit it.", name).
				also(at.in("secret", name), "It is made secret here.").
				advise(`Make it a secret of "gm", or take it out of editable.`)
		}
	}
}

// secret wants an input to be as secret as the place that its options come from.
func (c inputCheck) secret() {
	declared := ledger.SecrecyNamed(c.Secret)
	if c.Secret != "" && declared != ledger.Owner && declared != ledger.GM {
		c.incomplete("an input with an unknown secret")
	}
	if c.OptionsFrom == nil {
		return
	}
	from := c.OptionsFrom.Field + c.OptionsFrom.Collection
	needed := c.owner.Secrecy(from)
	if edited, _ := c.owner.Editable.Get(c.name); edited == c.Input {
		declared = max(declared, c.owner.Secrecy(c.name))
	}
	if declared >= needed {
		return
	}
	p := c.fail(CodeSecretLeak, c.at.in("optionsFrom"), "The options of %s would give away the secret %s.", c.name, from).
		also(Spot{Framework: c.owner}.in("secret", from), "It is made secret here.").
		advise(`Add "secret": "%s" to the input.`, needed)
	if needed == ledger.Nobody {
		p.advise("Nobody may read it, so nobody can choose from it. Let the rule choose, inside secretly.")
	}
}
