package compiler

import (
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

const codeBadTrait diag.Code = "bad-trait"

// A trait is one file of traits/, with the Frameworks that have it.
type trait struct {
	rulebook.Trait
	doc    *source.Document // nil if the file could not be parsed
	faulty bool             // something in the file was refused

	holders  []*schema // in the order of the Frameworks
	extended bool      // holders has those that extends names
}

// readTraits gives each schema its traits, in the order in which they apply.
func (c *build) readTraits(schemas []*schema, diags *diag.List) {
	names := c.project.ListAll("traits", ".json", diags)
	all := make([]*trait, len(names))
	each(names, diags, func(i int, name string, diags *diag.List) { all[i] = c.readTrait(name, diags) })
	if len(all) == 0 && !slices.ContainsFunc(schemas, func(s *schema) bool { return len(s.Traits) > 0 }) {
		return
	}
	c.kinds = newKinds(schemas)
	for _, t := range all {
		if c.kinds.declare(t, diags) {
			c.traits = append(c.traits, t)
		}
	}
	for _, s := range schemas {
		c.kinds.giveListed(s, diags)
	}
	for _, t := range c.traits {
		c.kinds.extend(t, diags)
	}
	for _, t := range c.traits {
		for _, s := range t.holders {
			if !slices.Contains(s.traits, t) {
				s.traits = append(s.traits, t)
			}
		}
		slices.SortFunc(t.holders, func(a, b *schema) int { return c.kinds.places[a] - c.kinds.places[b] })
	}
}

func (c *build) readTrait(name string, diags *diag.List) *trait {
	file := c.project.Read(name, source.MaxDataBytes, diags)
	t := &trait{doc: source.ParseJSON(file, diags)}
	t.faulty = t.doc == nil || !t.doc.Decode(&t.Trait, diags)
	if t.doc == nil || t.doc.Faulty("id") {
		t.ID = guessID(name, file)
	}
	if t.doc == nil {
		return t
	}
	for field, start := range t.Fields.All() {
		if startType(start) == nil && !t.doc.Faulty("fields", field) {
			t.faulty = true
			diags.Errorf(codeBadTrait, t.doc.At("fields", field),
				"A trait's field starts as a number, a text or true/false, and %s is given %s.", field, rulebook.Quote(start)).
				Advise("Write one value, as in %q: 0. For a list of things, give the trait a collection.", field)
		}
		if start == "number" || start == "string" || start == "boolean" {
			diags.Warnf(codeBadTrait, t.doc.At("fields", field), "%s starts as the text %q.", field, start).
				Advise(`A trait gives a field's starting value, and not its type. Write 0, "" or false.`)
		}
	}
	if t.Tab != nil && strings.TrimSpace(t.Tab.Title) == "" && !t.doc.Faulty("tab", "title") {
		diags.Errorf(source.CodeWrongValue, t.doc.At("tab", "title"), "The title is empty.").
			Advise("Write the words that players will see.")
	}
	return t
}

// startType is the type of a field that starts as a value, or nil if that is no scalar.
func startType(start any) *rulebook.Type {
	switch start.(type) {
	case float64:
		return &rulebook.Type{Kind: rulebook.Number}
	case string:
		return &rulebook.Type{Kind: rulebook.String}
	case bool:
		return &rulebook.Type{Kind: rulebook.Boolean}
	}
	return nil
}

// kinds holds the one set of ids that Frameworks and traits share.
type kinds struct {
	frameworks map[string]*schema
	traits     map[string]*trait
	places     map[*schema]int

	frameworkIDs, traitIDs []string
}

func newKinds(schemas []*schema) *kinds {
	k := &kinds{frameworks: map[string]*schema{}, traits: map[string]*trait{}, places: map[*schema]int{}}
	for i, s := range schemas {
		k.places[s] = i
		if k.frameworks[s.ID] == nil {
			k.frameworks[s.ID] = s
			k.frameworkIDs = append(k.frameworkIDs, s.ID)
		}
	}
	return k
}

// declare reports whether the trait's id is its own.
func (k *kinds) declare(t *trait, diags *diag.List) bool {
	var first *source.Document
	if s := k.frameworks[t.ID]; s != nil {
		first = s.doc
	} else if other := k.traits[t.ID]; other != nil {
		first = other.doc
	} else {
		k.traits[t.ID] = t
		k.traitIDs = append(k.traitIDs, t.ID)
	}
	switch {
	case t.doc == nil || t.doc.Faulty("id"):
	case first != nil:
		diags.Errorf(rulebook.CodeDuplicate, t.doc.At("id"), "The id %s is taken.", t.ID).
			Also(first.At("id"), "It is first used here.").
			Advise("Traits and Frameworks share one set of ids. Give this trait another.")
	case !rulebook.IsID(t.ID):
		diags.Errorf(rulebook.CodeBadID, t.doc.At("id"), "%s cannot be an id.", rulebook.Quote(t.ID)).
			Advise("Use letters, digits, - and _, with no spaces or dots, as in spell-caster.")
	}
	return k.traits[t.ID] == t
}

// giveListed gives a schema the traits that it lists.
func (k *kinds) giveListed(s *schema, diags *diag.List) {
	for i, id := range s.Traits {
		switch t := k.traits[id]; {
		case s.doc.Faulty("traits", i):
			s.Partial = true
		case t == nil:
			s.Partial, s.faulty = true, true
			d := diags.Errorf(codeBadTrait, s.doc.At("traits", i), "There is no trait %s.", rulebook.Quote(id)).
				Suggest(id, k.traitIDs).Advise("Write the id that one of the files in traits/ declares.")
			if k.frameworks[id] != nil {
				d.Advise("%s is a Framework. Move what the two share into a file of traits/, and list that in both.", id)
			}
		case slices.Contains(s.traits, t):
			diags.Errorf(codeBadTrait, s.doc.At("traits", i), "%s lists the trait %s twice.", s.ID, id).
				Advise("Keep one of the two.")
		default:
			s.traits, t.holders = append(s.traits, t), append(t.holders, s)
		}
	}
}

// extend adds the Frameworks that a trait extends to its holders.
func (k *kinds) extend(t *trait, diags *diag.List) {
	if t.extended || t.Extends == "" {
		return
	}
	t.extended = true
	var gained []*schema
	if s := k.frameworks[t.Extends]; s != nil {
		gained = []*schema{s}
	} else if other := k.traits[t.Extends]; other == nil {
		k.unknown(t.Extends, t.doc.At("extends"), diags)
	} else if k.leadsBack(t) {
		diags.Errorf(codeBadTrait, t.doc.At("extends"), "The trait %s extends itself, directly or through others.", t.ID).
			Advise("Name a Framework, or a trait that Frameworks list.")
	} else {
		k.extend(other, diags)
		gained = other.holders
	}
	for _, s := range gained {
		if !slices.Contains(s.traits, t) {
			t.holders = append(t.holders, s)
		}
	}
}

func (k *kinds) leadsBack(t *trait) bool {
	next := k.traits[t.Extends]
	for steps := 0; next != nil && next != t && steps < len(k.traits); steps++ {
		next = k.traits[next.Extends]
	}
	return next == t
}

func (k *kinds) unknown(id string, at diag.Place, diags *diag.List) {
	diags.Errorf(rulebook.CodeUnknownFramework, at, "There is no Framework or trait %s.", rulebook.Quote(id)).
		Suggest(id, slices.Concat(k.frameworkIDs, k.traitIDs)).
		Advise("Write the id that a file in schemas/ or traits/ declares, here or in a rulebook that the manifest requires.")
}
