package editor

import (
	"encoding/json"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"fabled.example/fabledc/internal/ordered"
)

type branch struct {
	Kind     string              `json:"kind" enum:"leaf,fork"`
	Size     int                 `json:"size,omitzero" minimum:"1"`
	Branches []*branch           `json:"branches,omitempty"`
	Colours  ordered.Map[string] `json:"colours,omitempty" enum:"red,green"`
	Rows     []ordered.Map[any]  `json:"rows,omitempty"`
	Depth    int                 `json:"depth" compiled:"true"`
}

func TestSchemaFollowsTheTags(t *testing.T) {
	text := Schema[branch]("Tree")
	var schema jsonschema.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	for file, valid := range map[string]bool{
		`{"$schema": "x", "kind": "fork", "branches": [{"kind": "leaf", "colours": {"top": "red"}, "rows": [{"a": 1}]}]}`: true,
		`{}`:                           false,
		`{"kind": "twig"}`:             false,
		`{"kind": "leaf", "size": 0}`:  false,
		`{"kind": "leaf", "depth": 1}`: false,
		`{"kind": "leaf", "colours": {"top": "blue"}}`:                     false,
		`{"kind": "fork", "branches": [{"kind": "leaf", "$schema": "x"}]}`: false,
	} {
		var value any
		if err := json.Unmarshal([]byte(file), &value); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(value); (err == nil) != valid {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestEverySchemaAllowsWhatABuildDoes(t *testing.T) {
	for _, k := range kinds() {
		text := k.schema(k.title)
		var allows struct{ AllowComments, AllowTrailingCommas bool }
		if err := json.Unmarshal(text, &allows); err != nil || !allows.AllowComments || !allows.AllowTrailingCommas {
			t.Errorf("the schema of %s has %+v: %v", k.files, allows, err)
		}
	}
}
