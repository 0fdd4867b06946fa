package rulebook

const sharedIDs = "Actions, ledger functions and invariants share one set of ids, in which - counts as _, and %s is taken."

func (c *checker) rules(f *Framework, at Spot) {
	ids := map[string]Spot{}
	rule := func(r *Rule, at Spot) {
		if c.id(r.ID, at.in("id")) {
			c.claim(ids, r.ExportName(), at.in("id"), sharedIDs)
		}
		c.named(r.Name, at.in("name"))
	}
	for i, l := range f.LedgerFunctions {
		rule(&l.Rule, at.in("ledgerFunctions", i))
		c.targets(f, l, at.in("ledgerFunctions", i))
	}
	for i, invariant := range f.Invariants {
		rule(&invariant.Rule, at.in("invariants", i))
	}
	for i, a := range f.Actions {
		if a.Sets == "" {
			rule(&a.Rule, at.in("actions", i))
			c.action(f, a, at.in("actions", i))
		}
	}
	c.editable(f, ids, at.in("editable"))
}

func (c *checker) action(f *Framework, a *Action, at Spot) {
	if a.Access != "" && a.Access != "all" && !a.GMOnly() {
		c.incomplete("an action with an unknown access")
	}
	c.inputs(f, a.Inputs, at.in("inputs"), true)
	c.optionFunctions(f, a, at.in("inputs"))
	for _, fault := range f.CheckLog(a, a.Log, nil) {
		c.fail(fault.Code, at.in("log"), "%s", fault.Message).advise("%s", fault.Hint).Near = fault.Near
	}
}

// SetterID is the id of the action that an editable field makes.
func SetterID(field string) string { return "set-" + field }

func (c *checker) editable(f *Framework, ids map[string]Spot, at Spot) {
	setters := 0
	for _, a := range f.Actions {
		if a.Sets == "" {
			continue
		}
		setters++
		if len(a.Inputs) != 1 || a.Inputs[0].Key != a.Sets || a.ID != SetterID(a.Sets) || a.Source != "" || a.Log != "" {
			c.incomplete("a malformed action for an editable field")
			continue
		}
		if first, taken := ids[a.Rule.ExportName()]; taken || f.Action(a.ID) != a {
			if !taken {
				first = at.key(a.Sets)
			}
			c.claim(map[string]Spot{a.ID: first}, a.ID, at.key(a.Sets),
				"An editable field makes the action %s by itself. Give your rule another id.")
		}
		c.editableField(f, a.Sets, a.Inputs[0].Value, at)
	}
	if setters != len(f.Editable) {
		c.incomplete("an editable field with no action")
	}
	for name, in := range f.Editable.All() {
		if a := f.Action(SetterID(name)); a == nil || len(a.Inputs) != 1 || a.Inputs[0].Value != in {
			c.editableField(f, name, in, at)
		}
	}
}

func (c *checker) editableField(f *Framework, name string, in *Input, at Spot) {
	t := c.field(f, name, at.key(name))
	switch {
	case t == nil:
	case !t.IsScalar():
		c.fail(codeBadField, at.key(name), "Only a number, text or true/false field can be editable, and %s is %s.", name, t).
			advise("Write an action that changes it.").Spoils = in
	case in.IsComputed():
		c.fail(codeInputKey, at.in(name, "optionsFrom", "function"),
			"The editable field %s has no rule file, so its options cannot come from a function.", name).
			advise("Write an action that sets the field, and put the function in that action's file.").Spoils = in
	case in.Type == nil || in.Type.String() != t.String():
		c.incomplete("an editable field whose input has another type")
	default:
		c.input(f, name, in, at.in(name), true)
	}
}

func (c *checker) targets(f *Framework, l *LedgerFunction, at Spot) {
	const published = "Ledger function must target an existing scalar field."
	switch {
	case l.Field != "" && l.Fields != nil:
		c.fail(codeTarget, at.key("fields"), "Ledger function %s has both field and fields.", l.ID).
			advise("Keep one of the two.")
		return
	case len(l.Targets()) == 0:
		spot := at.in("field")
		if l.Fields != nil {
			spot = at.in("fields")
		}
		c.fail(codeTarget, spot, published).advise(`Name the field that it derives with "field", or several with "fields".`)
	}
	seen := map[string]bool{}
	for i, name := range l.Targets() {
		spot := at.in("field")
		if l.Field == "" {
			spot = at.in("fields", i)
		}
		switch t := f.Field(name); {
		case seen[name]:
			c.fail(codeTarget, spot, "Ledger function %s lists the field %s twice.", l.ID, name).
				advise("Keep one of the two.")
		case f.Fields == nil:
		case t == nil:
			c.fail(codeTarget, spot, published).
				advise("%s is not among the values that construct declares in %s.", Quote(name), c.Shown(f.Constructor)).
				suggest(name, f.Fields.Keys())
		case !t.IsScalar():
			c.fail(codeTarget, spot, published).also(Spot{Framework: f}.in("fields", name), "The field is declared here.").
				advise("Only a number, text or true/false field can be derived, and %s is %s.", name, t)
		}
		seen[name] = true
	}
}
