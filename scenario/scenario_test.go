package scenario

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/ledger"
)

func TestEncodeWritesWhatWasRead(t *testing.T) {
	for _, text := range []string{
		"{\n}\n",
		`{
  "name": "A \"steps\" <test>, é",
  "framework": "hero",
  "preset": "ash",
  "parameters": {"a": [1, "b"], "z": 0.5},
  "seed": 7,
  "dice": [],
  "cast": {
    "z": {"framework": "rat", "dice": [2], "draws": [0, 1]},
    "a": {}
  },
  "expect": {"z": null, "a": {"y": 1, "x": 2}},
  "steps": [
    {"on": "pack.0", "action": "burn", "inputs": {"hard": false, "text": ""}, "dice": [-1, 6], "log": ""},
    {"repeat": 2, "until": {"@z.hp": 0}, "steps": [{"action": "rest", "optional": true, "gmLog": ""}]},
    {"action": "rest", "refused": "", "expect": {"hp": 0}}
  ]
}
`,
	} {
		var diags diag.List
		s := parse(&source.File{Path: "scenarios/a.json", Text: text}, &diags)
		got, err := s.Encode()
		if diff := cmp.Diff(text, string(got)); diff != "" || err != nil || len(diags) > 0 {
			t.Error(diff, err, diags)
		}
	}
}

func TestAlike(t *testing.T) {
	tenth := 0.1
	ab, ba := ledger.Object{{Key: "a", Value: 1.0}, {Key: "b"}}, ledger.Object{{Key: "b"}, {Key: "a", Value: 1.0}}
	for _, c := range []struct {
		wanted, found any
		alike         bool
	}{
		{0.3, tenth + tenth + tenth, true},
		{0.3, 0.30000000001, false},
		{[]any{0.3}, []any{tenth + tenth + tenth}, true},
		{"2", 2.0, false},
		{nil, 0.0, false},
		{"a", []any{"a"}, false},
		{[]any{1.0, 2.0}, []any{2.0, 1.0}, false},
		{ab, ba, true},
		{ab[:1], ab, false},
		{ab[1:], ledger.Object{{Key: "c"}}, false},
	} {
		if alike(c.wanted, c.found) != c.alike || alike(c.found, c.wanted) != c.alike {
			t.Errorf("%v and %v: wanted %v", c.wanted, c.found, c.alike)
		}
	}
}
