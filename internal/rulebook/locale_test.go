package rulebook

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
)

// duelBook has one of each thing that can be translated.
func duelBook(locales map[string]map[string]string) (*Rulebook, *Framework, *Action) {
	text := &Type{Kind: String}
	strike := &Action{Rule: Rule{ID: "strike", Name: "Strike"}, Description: "Lunge.", Log: "{name} strikes with {blade}", Inputs: Inputs{
		{Key: "blade", Value: &Input{Type: text, OptionsFrom: &OptionsFrom{Table: "blades"}}},
	}}
	f := &Framework{
		ID: "fencer", Name: "Fencer", Description: "Quick.",
		Inputs: Inputs{
			{Key: "name", Value: &Input{Type: text}},
			{Key: "school", Value: &Input{Type: text, Label: "School", Description: "Where.", Options: []any{"North", "South"}}},
		},
		Fields: ordered.Map[*Type]{
			{Key: "name", Value: text}, {Key: "school", Value: text}, {Key: "hp", Value: &Type{Kind: Number}},
			{Key: "stance", Value: &Type{Kind: String, Literals: []any{"low"}}},
			{Key: "gear", Value: &Type{Kind: Array, Item: &Type{Kind: Object, Properties: ordered.Map[*Type]{{Key: "kind", Value: text}}}}},
		},
		ChildFrameworks: ordered.Map[string]{{Key: "second", Value: "page"}},
		Sections:        []*Section{{ID: "who", Title: "Who", Description: "You."}},
		Content:         []*Preset{{ID: "ace", Name: "Ace", Description: "Best."}},
		Actions:         []*Action{strike},
		LedgerFunctions: []*LedgerFunction{{Rule: Rule{ID: "reach", Name: "Reach"}}},
		Invariants:      []*Invariant{{Rule{ID: "alive", Name: "Alive"}}},
	}
	page := &Framework{ID: "page", Name: "Page", Frames: []*Frame{{ID: "card", Layout: &Node{
		Type: "group", Title: "Second", Children: []*Node{{Text: "Serves {name}"}, {Label: "Bow", Alt: "A hat"}},
	}}}}
	blades := &Table{ID: "blades", Key: "name", Columns: ordered.Map[ColumnType]{{Key: "name", Value: ColumnType{Name: "string"}}}, Rows: [][]any{{"Rapier"}}}
	b := &Rulebook{Manifest: Manifest{Name: "Duel", Description: "At dawn."}, Frameworks: []*Framework{f, page}, Tables: []*Table{blades}, Locales: locales}
	b.Link()
	return b, f, strike
}

func TestTranslatorReadsEveryListedKey(t *testing.T) {
	texts := map[string]string{}
	b, f, a := duelBook(map[string]map[string]string{"fr": texts})
	for _, phrase := range b.Phrases() {
		texts[phrase.Key] = "<" + phrase.Key + ">"
	}
	tr := b.Translator("fr")
	card, sheet := tr.Layout(b.Framework("page"), ""), tr.Layout(f, "")
	shown := fmt.Sprint(
		tr.Rulebook(), tr.Framework(f), tr.Framework(b.Framework("page")), tr.Section(f, f.Sections[0]), tr.Preset(f, f.Content[0]), tr.Action(f, a),
		tr.Input(f, nil, "name"), tr.Input(f, nil, "school"), tr.Input(f, a, "blade"), tr.Options(f, nil, "school"), tr.InputValue(f, a, "blade", "Rapier"),
		tr.LedgerFunction(f, f.LedgerFunctions[0]), tr.Invariant(f, f.Invariants[0]), tr.Field(f, "name"), tr.Field(f, "gear.kind"),
		tr.FieldValue(f, "stance", "low"), LineText(tr.Sentences(f, a, ledger.Line{{Template: a.Log}})), nodeWords(card), nodeWords(sheet),
		tr.Refusal(RefusalNoRoom), tr.Refusal(RefusalSheetFull), tr.Refusal(RefusalInsideItself), tr.Someone())
	for key, text := range texts {
		if !strings.Contains(shown, text) {
			t.Errorf("%s is never shown", key)
		}
	}
	if got := b.Framework("page").Layout("").Children[0].Text; got != "Serves {name}" {
		t.Errorf("the model's layout became %q", got)
	}
}

func nodeWords(n *Node) string {
	words := n.Title + n.Text + n.Label + n.Alt
	for _, child := range n.Children {
		words += nodeWords(child)
	}
	return words
}

func TestTranslatorFollowsPreferences(t *testing.T) {
	b, f, _ := duelBook(map[string]map[string]string{
		"fr": {"fencer.name": "Bretteuse", "fencer.description": "Vive."}, "fr-CA": {"fencer.name": "Escrimeuse"},
	})
	for preferences, want := range map[string]string{
		"":                "en {Fencer Quick.}",
		"ja":              "en {Fencer Quick.}",
		"!":               "en {Fencer Quick.}",
		"en-GB,fr;q=0.8":  "en {Fencer Quick.}",
		"de,fr-BE;q=0.8":  "fr {Bretteuse Vive.}",
		"fr-CA":           "fr-CA {Escrimeuse Vive.}",
		"fr|en-US,en;q=1": "fr {Bretteuse Vive.}",
		"|fr":             "fr {Bretteuse Vive.}",
	} {
		tr := b.Translator(strings.Split(preferences, "|")...)
		if got := fmt.Sprint(tr.Language(), " ", tr.Framework(f)); got != want {
			t.Errorf("%q: %s, want %s", preferences, got, want)
		}
	}
}

func TestTranslatedLinesAndValues(t *testing.T) {
	b, f, a := duelBook(map[string]map[string]string{
		"de": {"fencer.actions.strike.log": "{name} mit {hp}"},
		"fr": {
			"fencer.actions.strike.log": "{name} ({school}) frappe : {blade}", "for {n}": "pour {n}", "Too far.": "Trop loin.",
			"tables.blades.Rapier": "Rapière", "fencer.inputs.school.options.North": "Nord",
		},
	})
	if got := b.LogNames(f, a); !slices.Equal(got, []string{"name", "blade", "school"}) {
		t.Errorf("a line stores %v", got)
	}
	tr := b.Translator("fr")
	values := ledger.Object{{Key: "name", Value: "Rapier"}, {Key: "blade", Value: "Rapier"}, {Key: "school", Value: "North"}}
	reported := ledger.Sentence{Template: "for {n}", Values: ledger.Object{{Key: "n", Value: 3.0}}, Reported: true}
	gear := []any{ledger.Object{{Key: "kind", Value: "Rapier"}}}
	for _, c := range [][2]string{
		{LineText(tr.Sentences(f, a, ledger.Line{{Template: a.Log, Values: values}, reported})), "Rapier (Nord) frappe : Rapière pour 3"},
		{LineText(tr.Sentences(f, a, ledger.Line{{Template: a.Log, Values: values[:2]}})), "Rapier strikes with Rapière"},
		{LineText(tr.Sentences(f, a, ledger.Line{{Template: "{name} parries", Values: values}})), "Rapier parries"},
		{LineText(tr.Sentences(nil, nil, ledger.Line{{Template: a.Log, Values: values}})), "Rapier strikes with Rapier"},
		{Show(tr.FieldValue(f, "gear", gear)), `[{"kind": "Rapière"}]`},
		{Show(gear), `[{"kind": "Rapier"}]`},
		{Show(tr.InputValue(f, nil, "school", "South")), "South"},
		{tr.Refusal("Too far."), "Trop loin."},
	} {
		if c[0] != c[1] {
			t.Errorf("%q, want %q", c[0], c[1])
		}
	}
}

func BenchmarkTranslator(b *testing.B) {
	book, _, _ := duelBook(map[string]map[string]string{"fr": {}, "de": {}})
	for b.Loop() {
		book.Translator("fr-FR,fr;q=0.9,en-US;q=0.8,en;q=0.7")
	}
}

func TestOptionsHaveNotesAndPresetNames(t *testing.T) {
	b, f, a := duelBook(map[string]map[string]string{
		"fr": {"tables.blades.Rapier": "Rapière", "{price} gold": "{price} écus", "fencer.content.ace.name": "As"},
	})
	blades := b.Table("blades")
	blades.Columns.Set("price", ColumnType{Name: "number?"})
	blades.Rows = [][]any{{"Rapier", 12.0}, {"Stick", nil}}
	for _, c := range []struct {
		from           OptionsFrom
		language, want string
	}{
		{OptionsFrom{Table: "blades", Note: "{price}"}, "en", "[{Rapier Rapier (12)} {Stick Stick}]"},
		{OptionsFrom{Table: "blades", Note: "{price} gold"}, "fr", "[{Rapier Rapière (12 écus)} {Stick Stick}]"},
		{OptionsFrom{Presets: "fencer"}, "en", "[{ace Ace}]"},
		{OptionsFrom{Presets: "fencer"}, "fr", "[{ace As}]"},
	} {
		a.Inputs[0].Value.OptionsFrom = &c.from
		var shown []string
		for _, option := range b.Translator(c.language).Options(f, a, "blade") {
			shown = append(shown, fmt.Sprintf("{%v %s}", option.Value, option.Label))
		}
		if got := fmt.Sprint(shown); got != c.want {
			t.Errorf("%+v in %s: %s, want %s", c.from, c.language, got, c.want)
		}
	}
}

func TestAFieldShowsTheLabelThatItWasPickedBy(t *testing.T) {
	b, f, _ := duelBook(map[string]map[string]string{"fr": {"tables.blades.Rapier": "Rapière"}})
	blades := b.Table("blades")
	blades.Columns.Set("title", ColumnType{Name: "string?"})
	blades.Rows = [][]any{{"Rapier", "A fine rapier"}, {"Epee", "An épée"}, {"Stick", nil}}
	f.Inputs.Set("rack", &Input{OptionsFrom: &OptionsFrom{Table: "blades", Label: "title"}})
	for language, want := range map[string]string{"en": "[A fine rapier An épée Stick Axe]", "fr": "[Rapière An épée Stick Axe]"} {
		if got := fmt.Sprint(b.Translator(language).FieldValue(f, "rack", []any{"Rapier", "Epee", "Stick", "Axe"})); got != want {
			t.Errorf("in %s: %s, want %s", language, got, want)
		}
	}
}

func TestStockTextsAreTranslatedAndTypedOnesAreNot(t *testing.T) {
	texts := map[string]string{}
	b, f, a := duelBook(map[string]map[string]string{"fr": texts})
	text := &Type{Kind: String}
	b.Code = &Code{Script: "row.lore; row.motto; row.reads"}
	blades := b.Table("blades")
	for _, column := range []string{"lore", "motto", "reads", "unread"} {
		blades.Columns.Set(column, ColumnType{Name: "string"})
	}
	blades.Columns.Set("cuts", ColumnType{OneOf: []string{"silk", "rope"}, Several: true})
	blades.Rows = [][]any{{"Rapier", "Thin", "Strike first", "hp", "Page nine", []any{"silk", "rope"}}}
	a.Inputs[0].Value.OptionsFrom.Note = "{lore}: {cuts}"
	a.Inputs.Set("cry", &Input{Type: text, DefaultValue: "On guard"})
	f.Inputs.Set("cloak", &Input{Type: text})
	f.Content[0].Parameters = map[string]any{"name": "Ace", "cloak": "Red"}
	f.Editable.Set("motto", &Input{Type: text})
	var wanted []string
	for _, phrase := range b.Phrases() {
		texts[phrase.Key] = "<" + phrase.Source + ">"
		if phrase.Key == phrase.Source && !phrase.Unseen {
			wanted = append(wanted, phrase.Key)
		}
	}
	if got := strings.Join(wanted, "|"); got != "Red|{lore}: {cuts}|On guard|Second|Serves {name}|Bow|A hat|Thin|Strike first|silk|rope" {
		t.Errorf("a complete locale needs %s", got)
	}

	tr := b.Translator("fr")
	said := func(value string, mentions []ledger.Mention, typed ...any) string {
		s := ledger.Sentence{Template: "{x}", Values: ledger.Object{{Key: "x", Value: value}}, Reported: true}
		if mentions != nil {
			s.Mentions.Set("x", mentions)
		}
		return LineText(tr.Sentences(f, a, ledger.Line{s}, typed...).Naming(func(ledger.Mention) bool { return true }, ""))
	}
	shown := func(field, value string) string { return Show(tr.FieldValue(f, field, value)) }
	entry := &ledger.Entry{Inputs: ledger.Object{{Key: "blade", Value: "Rapier"}, {Key: "cry", Value: "Thin"}}}
	for i, c := range [][2]string{
		{tr.Options(f, a, "blade")[0].Label, "<Rapier> (<<Thin>: <silk>, <rope>>)"},
		{shown("name", "Ace"), "<Ace>"}, {shown("name", "Ace 12"), "<Ace> 12"}, {shown("name", "Ace II"), "Ace II"},
		{shown("name", "Ace "), "Ace "}, {shown("name", "Red"), "Red"}, {shown("name", "Rapier"), "Rapier"},
		{shown("cloak", "Red"), "<Red>"}, {shown("cloak", "Thin"), "Thin"},
		{shown("motto", "Strike first"), "<Strike first>"}, {shown("motto", "Thin"), "Thin"},
		{shown("copied", "Thin"), "<Thin>"}, {shown("copied", "Bow"), "Bow"},
		{Show(tr.InputValue(f, a, "cry", "On guard")), "<On guard>"}, {Show(tr.InputValue(f, a, "cry", "Thin")), "Thin"},
		{said("Thin", nil), "<Thin>"}, {said("Thin", nil, tr.Typed(f, a, entry)...), "Thin"},
		{said("Rapier", nil, tr.Typed(f, a, entry)...), "<Rapier>"},
		{said("Ace 2", []ledger.Mention{{Name: "Ace 2", Framework: "fencer"}}), "<Ace> 2"},
		{said("Rapier", []ledger.Mention{{Name: "Rapier", Framework: "fencer"}}), "Rapier"},
	} {
		if c[0] != c[1] {
			t.Errorf("%d: %q, want %q", i, c[0], c[1])
		}
	}
}
