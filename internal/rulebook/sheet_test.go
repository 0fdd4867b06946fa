package rulebook

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/ledger"
)

func outline(n *Node) string {
	var children []string
	for _, child := range n.Children {
		children = append(children, outline(child))
	}
	if children != nil {
		return fmt.Sprintf("%s%s[%s]", n.Type, n.Title, strings.Join(children, ", "))
	}
	return strings.TrimSpace(n.Type + " " + n.Text + n.Field + n.Action + n.Slot + n.Collection + " " + n.Label)
}

func TestTheGeneratedSheetPassesTheLayoutChecks(t *testing.T) {
	var b Rulebook
	err := json.Unmarshal([]byte(`{"manifest": {"id": "a", "name": "A", "version": "1.0.0", "entry": "hero"}, "frameworks": [
		{"id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/hero.ts",
		 "inputs": {"luck": {"label": "Fortune", "type": {"kind": "number"}}, "fate": {"hidden": true, "defaultValue": 1, "type": {"kind": "number"}}},
		 "fields": {"name": {"kind": "string"}, "hp": {"kind": "number"}, "max_hp": {"kind": "number"}, "luck": {"kind": "number"},
		            "fate": {"kind": "number"}, "spellSlots": {"kind": "array", "item": {"kind": "number"}}},
		 "combat": {"health": "hp", "maxHealth": "max_hp"}, "collections": {"hired_hands": {"frameworks": ["hero"]}},
		 "actions": [{"id": "rest", "name": "Rest", "source": "rules/rest.ts"}]}]}`), &b)
	if problems := b.Check(); err != nil || problems != nil {
		t.Fatal(err, problems)
	}
	hero := b.Framework("hero")
	hero.Editable.Set("name", &Input{Type: hero.Field("name")})
	const want = "column[text {name}, meter hp HP, grid[field luck Fortune], column[field spellSlots Spell slots], row[button rest], groupHired hands[collection hired_hands]]"
	if got := outline(hero.Layout("")); got != want {
		t.Errorf("the sheet is\n%s\nwant\n%s", got, want)
	}
	hero.Editable = nil
	hero.Frames = []*Frame{{ID: "sheet", Layout: hero.Layout("")}}
	if problems := b.Check(); problems != nil || hero.Layout("card") != nil {
		t.Error(problems)
	}
}

func TestHumanize(t *testing.T) {
	for name, want := range map[string]string{"max_hp": "Max HP", "hitPoints": "Hit points", "STR": "STR", "épée-dc": "Épée DC", "_": "_"} {
		if got := Humanize(name); got != want {
			t.Errorf("Humanize(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestConditions(t *testing.T) {
	compare := func(key string, value any) any {
		return ledger.Object{{Key: "field", Value: "x"}, {Key: key, Value: value}}
	}
	tenth := 0.1
	for _, c := range []struct {
		when, value any
		holds       bool
	}{
		{"x", true, true}, {"x", false, false}, {"x", nil, false}, {"skin.x", true, true},
		{compare("is", 0.3), tenth + tenth + tenth, true}, {compare("is", "3"), 3.0, false},
		{compare("not", nil), "a", true}, {compare("not", nil), nil, false},
	} {
		condition, ok := (&Node{When: c.when}).Condition()
		if !ok || condition.Field+condition.Slot != "x" || condition.Holds(c.value) != c.holds {
			t.Errorf("when %v on %v: %+v, want it to hold: %v", c.when, c.value, condition, c.holds)
		}
	}
}
