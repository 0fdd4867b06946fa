package rulebook

import (
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

func (c *checker) framework(f *Framework, at Spot) {
	c.named(f.Name, at.in("name"))
	if !isWord(f.ElementType) {
		p := c.fail(source.CodeWrongValue, at.in("elementType"),
			"The elementType must be one lower-case word, not %s.", Quote(f.ElementType)).
			advise("Write a word such as character, item or monster.")
		if lower := strings.ToLower(f.ElementType); isWord(lower) {
			p.Near = lower
		}
	}
	c.fields(f, at)
	c.children(f, at)
	c.inputs(f, f.Inputs, at.in("inputs"), false)
	c.sections(f, at)
	c.optionFunctions(f, nil, at.in("inputs"))
	c.rules(f, at)
	c.combat(f, at.in("combat"))
	c.onlookers(f, at)
	c.secrets(f, at)
	c.presets(f, at.in("content"))
	c.frames(f, at.in("frames"))
	c.traits(f)
	c.migrations(f, at.in("migrations"))
}

// fields reports under the key "fields", which stands for the constructor's declared values.
func (c *checker) fields(f *Framework, at Spot) {
	if f.Fields == nil {
		c.incomplete("a Framework with no fields")
		return
	}
	for name, t := range f.Fields.All() {
		c.memberName(name, "field", at.in("fields", name))
		if reference := t.reference(); reference != "" {
			c.fail(codeBadField, at.in("fields", name), "The field %s cannot store a value of type %s.", name, reference).
				advise("Store a Framework's id as a string. Elements go in slots and collections.")
		} else if t.Optional {
			c.fail(codeBadField, at.in("fields", name), "The field %s is optional, but a field always has a value.", name).
				advise("Take the ? away. To allow no value, write %s: %s | null.", name, t)
		}
	}
	if name := f.Field("name"); name == nil || name.Kind != String || name.Nullable {
		c.fail(CodeMissingName, at.in("fields", "name"),
			"Framework %s must define the required 'name' value, normally as a string constructor field.", f.ID).
			advise("Add name: string to the values that construct declares and returns.")
	}
}

// reference returns the kind of a reference that the type holds at any depth, or "".
func (t *Type) reference() Kind {
	if t.Kind == FrameworkRef || t.Kind == ElementRef {
		return t.Kind
	}
	if t.Item != nil {
		return t.Item.reference()
	}
	for _, property := range t.Properties {
		if kind := property.Value.reference(); kind != "" {
			return kind
		}
	}
	return ""
}

func (c *checker) memberName(name, what string, at Spot) {
	if name == "" || strings.Contains(name, ".") {
		c.fail(codeBadField, at, "%s cannot be the name of a %s.", Quote(name), what).
			advise("Choose a name with no dot: in a path such as lamp.oil, dots stand between names.")
	}
}

// field finds a field that a schema names, and says so if there is none. It is nil too while the fields are unknown.
func (c *checker) field(f *Framework, name string, at Spot) *Type {
	t := f.Field(name)
	if t == nil && f.Fields != nil {
		c.fail(CodeUnknownField, at, "%s has no field %s.", f.ID, Quote(name)).
			advise("The fields are the values that construct declares in %s.", c.Shown(f.Constructor)).suggest(name, f.Fields.Keys())
	}
	return t
}

func (c *checker) combat(f *Framework, at Spot) {
	if f.Combat == nil {
		return
	}
	scalar := func(name string, at Spot) {
		if t := c.field(f, name, at); t != nil && !t.IsScalar() {
			c.fail(codeBadField, at, "The combat block takes number, text and true/false fields, and %s is %s.", name, t).
				advise("Name a field that holds one value.")
		}
	}
	if f.Combat.Health != "" {
		scalar(f.Combat.Health, at.in("health"))
	}
	if f.Combat.MaxHealth != "" {
		scalar(f.Combat.MaxHealth, at.in("maxHealth"))
	}
	for i, name := range f.Combat.Status {
		scalar(name, at.in("status", i))
	}
	c.turns(f, at)
	for i, name := range f.Combat.Waiting {
		c.waiting(f, name, at.in("waiting", i))
	}
}

func (c *checker) sections(f *Framework, at Spot) {
	if len(f.Sections) == 0 {
		return
	}
	names := f.Inputs.Keys()
	known, exists := Known(f.Inputs), index(names, func(name string) string { return name })
	ids, placed, meant := map[string]Spot{}, map[string]Spot{}, map[string]bool{}
	for i, section := range f.Sections {
		at := at.in("sections", i)
		c.unique(ids, section.ID, at.in("id"), "Two sections have the id %s. Give each its own.")
		c.named(section.Title, at.in("title"))
		c.step(f, section, at)
		for j, name := range section.Inputs {
			at := at.in("inputs", j)
			if first, twice := placed[name]; twice {
				c.fail(codeSection, at, "Input %s is assigned to a section twice.", name).
					also(first, "It is first assigned here.").
					advise("The wizard asks for each input once. Keep one of the two.")
				continue
			}
			placed[name] = at
			if known && exists[name] == "" {
				near := diag.Nearest(name, names)
				c.fail(CodeUnknownInput, at,
					"Section %s names %s, which is not an input of %s.", section.ID, Quote(name), f.ID).
					advise("The inputs are the parameters of construct.").Near = near
				meant[near] = true
			}
		}
	}
	for name, in := range f.Inputs.All() {
		if _, ok := placed[name]; !ok && !meant[name] && in.Type != nil {
			c.fail(codeSection, at.key("sections"), "Input %s is not assigned to any section.", name).
				also(at.key("inputs", name), "The input is declared here.").
				advise("Add it to the inputs of one section. Hidden inputs belong in one too.")
		}
	}
}

func (c *checker) presets(f *Framework, at Spot) {
	if len(f.Content) > MaxPresets {
		c.fail(source.CodeTooLarge, at.in(MaxPresets),
			"%s has %d presets, and the limit is %d for each Framework.", f.ID, len(f.Content), MaxPresets).
			advise("Keep the rest in a table, or in a second Framework.")
		return
	}
	ids := map[string]Spot{}
	for i, preset := range f.Content {
		at := at.in(i)
		c.unique(ids, preset.ID, at.in("id"), "Two presets have the id %s. Give each its own.")
		c.named(preset.Name, at.in("name"))
		c.preset(f, preset, at.in("parameters"))
	}
}

func (c *checker) preset(f *Framework, preset *Preset, at Spot) {
	// What has been reported about an input would only be repeated here, or cannot be judged safely.
	inputs := slices.Clone(f.Inputs)
	for i := range inputs {
		if c.faulty[inputs[i].Value] {
			inputs[i].Value = &Input{}
		}
	}
	values, misfits := c.Arguments(inputs, preset.Parameters, nil, nil)
	for _, m := range misfits {
		p := c.fail(m.Code, at.in(m.Input), "%s", m.Message)
		p.Near = m.Near
		p.Spoils, _ = f.Inputs.Get(m.Input)
		switch m.Code {
		case CodeUnknownInput:
			p.At.Key = true
			p.Spoils, _ = f.Inputs.Get(m.Near)
		case CodeMissingInput:
			p.advise("Give it under the parameters of the preset %s, or give the input a defaultValue.", preset.ID)
		default:
			p.also(Spot{Framework: f}.key("inputs", m.Input), "The input is declared here.")
		}
	}
	if len(misfits) > 0 {
		return
	}

	for i, entry := range inputs {
		if _, given := preset.Parameters[entry.Key]; given && entry.Value.Type != nil {
			c.slotReference(f, entry.Key, entry.Value, values[i].Value, at.in(entry.Key))
		}
	}
}
