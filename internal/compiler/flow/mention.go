package flow

import (
	"cmp"
	"maps"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// A Mention is a place where a rule names something of the rulebook, whether or not that exists.
type Mention struct {
	Kind MentionKind
	Name string // empty if it is computed and not known
	// At covers the text with its quotes, or a column's name after its dot. For a computed name it is the argument's start.
	// The place has no text. A constant that several calls use is one mention.
	At       diag.Place
	Computed bool // no text of a rule spells the name in full: it is joined from parts, an input or a cell

	// Frameworks are those that the element may be there, or that the preset is of, or whose action reports the template.
	// They are nil where that is not known.
	Frameworks []string
	Table      string // of a column or a row

	// A template is one mention for each action that reports it, and comes with the values that Given names.
	Action string
	Given  []string
}

// A MentionKind is what a Mention names.
type MentionKind string

// The kinds of mentions.
const (
	OfField      MentionKind = "field"
	OfSlot       MentionKind = "slot"
	OfCollection MentionKind = "collection"
	OfRefs       MentionKind = "list of refs"
	OfFramework  MentionKind = "Framework"
	OfPreset     MentionKind = "preset"
	OfTable      MentionKind = "table"
	OfColumn     MentionKind = "column"
	OfRow        MentionKind = "row"
	OfDice       MentionKind = "dice"
	OfTemplate   MentionKind = "template"
)

// Mentions follows the rules as Check does, and lists what they name, in the order of the script.
// Code that no rule can reach is left out, apart from the functions of a file's top level.
func Mentions(book *rulebook.Rulebook) []Mention {
	c := newChecker(book, func(rulebook.Spot) diag.Place { return diag.Place{} })
	c.mentions = map[mentionKey]*mentioned{}
	c.followAll()
	inOrder := func(a, b mentionKey) int {
		return cmp.Or(a.at-b.at, cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name), cmp.Compare(a.table, b.table),
			cmp.Compare(a.action, b.action))
	}
	var all []Mention
	for _, key := range slices.SortedFunc(maps.Keys(c.mentions), inOrder) {
		found := c.mentions[key]
		m := Mention{Kind: key.kind, Name: key.name, At: c.place(key.at), Computed: key.computed, Table: key.table}
		if !found.inCases {
			found.frameworks = append(found.frameworks, found.unsorted...)
		}
		m.Frameworks = slices.Compact(slices.Sorted(slices.Values(found.frameworks)))
		m.At.Length, m.Action, m.Given = found.length, key.action, found.given
		all = append(all, m)
	}
	return all
}

type mentionKey struct {
	at          int
	kind        MentionKind
	name, table string
	computed    bool
	action      string
}

type mentioned struct {
	length     int
	frameworks []string
	unsorted   []string // those of a ref that the rule has asked about, which count unless its cases were followed
	inCases    bool
	given      []string
}

func (c *checker) mention(key mentionKey, length int) *mentioned {
	if c.mentions[key] == nil {
		c.mentions[key] = &mentioned{length: length}
	}
	return c.mentions[key]
}

// mentionTexts notes each text that a value may be. at is the offset for those that are computed, or 0 to leave them out.
func (w *walk) mentionTexts(kind MentionKind, table string, texts, refs value, at int) {
	if w.mentions == nil || w.trial != nil {
		return
	}
	note := func(key mentionKey, length int) {
		m := w.mention(key, length)
		for _, ref := range refs.atoms {
			into := &m.frameworks
			if ref.sorted == w && !ref.chosen {
				into = &m.unsorted
			}
			if ref.kind == refAtom && !refs.unknown && !slices.Contains(*into, ref.framework.ID) {
				*into, m.inCases = append(*into, ref.framework.ID), m.inCases || ref.chosen
			}
		}
	}
	if texts.unknown && at != 0 {
		note(mentionKey{at, kind, "", table, true, ""}, 0)
	}
	for _, a := range texts.atoms {
		if text, ok := a.writtenText(); ok {
			note(mentionKey{a.at, kind, text, table, false, ""}, quotedLength(text))
		} else if text, ok := a.literal.(string); ok && at != 0 && !(kind == OfField && w.schemaNames(texts, text)) {
			note(mentionKey{at, kind, text, table, true, ""}, 0)
		}
	}
}

// schemaNames reports whether a field's name comes from a schema's "fields", of a ledger function or an input.
func (w *walk) schemaNames(texts value, name string) bool {
	return name == w.field || texts.domain != nil && texts.domain.input != nil && texts.domain.input.Fields != nil
}

func (u *use) mentionTemplate() {
	for _, a := range u.args.at(0).atoms {
		if text, ok := a.writtenText(); ok && u.action != nil && u.trial == nil {
			m := u.mention(mentionKey{at: a.at, kind: OfTemplate, name: text, action: u.action.ID}, quotedLength(text))
			m.frameworks, m.given = append(m.frameworks, u.owner.ID), u.givenNames(text)
		}
	}
}

// mentionArgument notes the texts of an argument, which belong to the Frameworks of those refs.
func (u *use) mentionArgument(argument int, kind MentionKind, table string, refs value) {
	if u.mentions != nil && argument < len(u.args.list) {
		u.mentionTexts(kind, table, u.args.at(argument), refs, offset(u.argument(argument)))
	}
}

// mentionAll notes what a call names, apart from the fields, slots, collections and refs that checkName sees.
func (u *use) mentionAll() {
	switch u.Name {
	case "ledger.attach":
		u.mentionNew(2, u.children(u.args.at(0), u.args.at(1), collection))
	case "ledger.create":
		u.mentionNew(0, anything)
	case "dice.roll", "dice.faces":
		u.mentionArgument(0, OfDice, "", anything)
	case "report":
		u.mentionTemplate()
	case "table.get", "table.has", "table.rows", "table.roll":
		u.mentionArgument(0, OfTable, "", anything)
		if id, known := u.args.at(0).text(); known {
			u.mentionArgument(1, OfRow, id, anything)
		}
	}
}

// mentionNew notes the Framework of a new element, with those that are allowed there, and its preset.
func (u *use) mentionNew(argument int, allowed value) {
	u.mentionArgument(argument, OfFramework, "", allowed)
	if id, known := u.args.at(argument).text(); known && u.args.at(argument+1).types() == textType {
		u.mentionArgument(argument+1, OfPreset, "", u.sheets([]string{id}))
	}
}

func (w *walk) mentionColumn(target value, name string, at int) {
	for _, a := range target.atoms {
		if a.table != nil && w.trial == nil {
			w.mention(mentionKey{at: at, kind: OfColumn, name: name, table: a.table.ID}, len([]rune(name)))
		}
	}
}

// mentionChildren notes the Frameworks among the children that a constructor returns.
func (w *walk) mentionChildren(result value) {
	for _, children := range w.property(result, "children").atoms {
		held := children.anyItem()
		members, _ := w.items(held)
		for _, child := range append(members, held) {
			w.mentionTexts(OfFramework, "", w.property(child, "framework"), anything, 0)
		}
	}
}
