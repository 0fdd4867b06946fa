package rulebook

func (c inputCheck) optionsFrom(at Spot) {
	from := c.OptionsFrom
	onlyComputed := c.IsComputed() && from.Table == ""
	sources := countTrue(from.Table != "", from.Presets != "", from.Field != "", from.Collection != "",
		c.IsTarget(), onlyComputed)
	switch {
	case sources != 1 || from.Label+from.Note != "" && from.Table == "":
		c.fail(codeInputKey, at,
			"The optionsFrom of %s must name one table, function, field or collection, one Framework's presets, or sheets.",
			c.name).
			advise(`Write {"table": …} with a "label", a "note" and a "function" if you like, {"function": …}, ` +
				`{"field": …}, {"collection": …}, {"presets": …} or {"sheets": […]}.`)
	case c.IsLive() && !c.onAction:
		c.fail(codeInputKey, at,
			"Input %s cannot take options from a field, a collection or sheets, as no element exists yet.", c.name).
			advise(`A constructor's input takes {"table": …}, {"function": …} or {"presets": …}.`)
	case onlyComputed:
	case (from.Collection != "" || c.IsTarget()) != c.TakesElements():
		c.fail(codeInputKey, at,
			"Options from a collection or from sheets go with an ElementRef parameter, and all others with a text.").
			also(c.at.in("type"), "The type of "+c.name+" is "+c.Type.String()+".").advise("Change the type, or the source.")
	case c.IsTarget():
		c.sheetFrameworks(from.Sheets, at.in("sheets"))
	case from.Collection != "":
		c.collection(c.owner, from.Collection, at.in("collection"))
	case from.Field != "":
		if t := c.field(c.owner, from.Field, at.in("field")); t != nil &&
			(t.Kind != Array || t.Item.Kind != String || t.Item.Nullable) {
			c.fail(codeInputKey, at.in("field"),
				"Options come from a list of strings, and the field %s is %s.", from.Field, t).
				advise("Name a field of type string[].")
		}
	case from.Presets != "":
		c.presetOptions(from.Presets, at.in("presets"))
	default:
		c.tableOptions(from, at)
	}
}

func (c inputCheck) presetOptions(id string, at Spot) {
	if f := c.Framework(id); f == nil {
		c.fail(CodeUnknownFramework, at, "There is no Framework %s.", Quote(id)).
			advise("Write the id of the Framework whose presets are the options.").suggest(id, c.FrameworkIDs())
	} else if len(f.Content) == 0 && !f.Partial {
		c.fail(codeInputKey, at, "%s has no presets, so no value could fit %s.", id, c.name).
			advise(`Add some under "content" in its schema.`)
	}
}

func (c inputCheck) tableOptions(from *OptionsFrom, at Spot) {
	t := c.Table(from.Table)
	if t == nil {
		c.fail(CodeUnknownTable, at.in("table"), "There is no table %s.", Quote(from.Table)).
			advise("Write the id that one of the files in tables/ declares.").suggest(from.Table, c.TableIDs())
		return
	}
	if t.Columns == nil {
		return
	}
	if key := t.KeyType().Base(); key == "number" || key == "boolean" {
		c.fail(codeInputKey, at.in("table"),
			"Input %s is a text, but the keys of the table %s are of type %s.", c.name, t.ID, key).
			advise("Make the table's key a string column.")
	}
	if from.Label != "" && !t.Columns.Has(from.Label) {
		c.fail(codeInputKey, at.in("label"), "The table %s has no column %s.", t.ID, Quote(from.Label)).
			advise("Name the column that players should see in place of the key.").suggest(from.Label, t.Columns.Keys())
	}
	c.note(t, from.Note, at.in("note"))
}

func (c *checker) note(t *Table, note string, at Spot) {
	columns, paired := Placeholders(note)
	if !paired {
		c.fail(codeInputKey, at, "This note has a stray brace.").advise("Braces only mark columns, as in {price}.")
	}
	for _, column := range columns {
		if !t.Columns.Has(column) {
			c.fail(codeInputKey, at, "The table %s has no column %s.", t.ID, Quote(column)).
				advise("A note's placeholders name the table's columns.").suggest(column, t.Columns.Keys())
		}
	}
}
