package compiler

import (
	"testing"

	"fabled.example/fabledc/runtime"
)

func TestATypeWrittenAsATraitsStartingValueDrawsAWarning(t *testing.T) {
	files := camp(t)
	files["traits/worn.json"] = `{ "id": "worn", "extends": "tool", "fields": { "wear": "number", "mark": "none" } }`
	said := files.compile(t).Diagnostics
	if len(said) != 1 || said[0].Message != `wear starts as the text "number".` {
		t.Errorf("got %v", said)
	}
}

func TestAMigrationThatKnowsNothingOfATraitKeepsItsField(t *testing.T) {
	files := camp(t)
	files["traits/worn.json"] = `{ "id": "worn", "extends": "tool", "fields": { "wear": 0 }, "editable": { "wear": {} } }`
	tool, _, err := files.compile(t).Rulebook.Create(runtime.Creation{Framework: "tool", Parameters: map[string]any{"name": "Axe"}})
	if err == nil {
		_, err = tool.Act(runtime.Action{ID: "set-wear", Inputs: map[string]any{"wear": 3}})
	}
	if err != nil {
		t.Fatal(err)
	}
	files.change(t, `in schemas/tool.json: "name" => "migrations": [{ "source": "rules/tool-2.ts" }], "name"`)
	files["rules/tool-2.ts"] = `export function migrate(old: { name: string }): { name: string } { return { name: old.name + "!" }; }`
	migrated, err := files.compile(t).Rulebook.Restore(tool.Save())
	if err != nil {
		t.Fatal(err)
	}
	name, _ := migrated.View().Fields.Get("name")
	wear, _ := migrated.View().Fields.Get("wear")
	if name != "Axe!" || wear != 3.0 {
		t.Errorf("got %v with a wear of %v", name, wear)
	}
}
