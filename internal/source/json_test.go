package source

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	"github.com/tailscale/hujson"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
)

type sample struct {
	ID    string            `json:"id"`
	Kind  string            `json:"kind,omitempty" enum:"game,supplement"`
	Max   *float64          `json:"max,omitzero"`
	Count int               `json:"count,omitzero"`
	Parts []*sample         `json:"parts,omitempty"`
	Slots ordered.Map[bool] `json:"slots,omitempty"`
	Any   map[string]any    `json:"any,omitempty"`
	Made  string            `json:"made" compiled:"true"`
}

func decode(text string) (s sample, doc *Document, diags diag.List) {
	if doc = ParseJSON(NewFile("f.json", []byte(text), &diags), &diags); doc != nil {
		doc.Decode(&s, &diags)
	}
	return s, doc, diags
}

func summary(diags diag.List) string {
	var parts []string
	for _, d := range diags {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%d:%d %s %s", d.At.Line, d.At.Column, d.Code, d.Near)))
	}
	return strings.Join(parts, "; ")
}

func TestDecodeTakesCommentsAndKeepsOrder(t *testing.T) {
	got, _, diags := decode("\ufeff{ // why\r\n\"$schema\": 3, \"id\": \"a//\\u00e9\", /* , */ \"slots\": {\"z\": true, \"a\": false,},\r\"any\": {\"k\": [1, null, {\"b\": 2},]},}// end")
	want := sample{
		ID:    "a//é",
		Slots: ordered.Map[bool]{{Key: "z", Value: true}, {Key: "a"}},
		Any:   map[string]any{"k": []any{1.0, nil, ordered.Map[any]{{Key: "b", Value: 2.0}}}},
	}
	if diff := cmp.Diff(want, got); diff != "" || len(diags) > 0 {
		t.Errorf("%s\n%s", summary(diags), diff)
	}
}

func TestMistakesAreLocated(t *testing.T) {
	nested := func(n int) string {
		return `{"id": "", "any": {"k": ` + strings.Repeat("[", n-2) + strings.Repeat("]", n-2) + "}}"
	}
	for text, want := range map[string]string{
		"":                                      "1:1 json-syntax",
		`{"id": "a"`:                            "1:11 json-syntax",
		"{\"id\": \"é\"\n \"max\": 1}":          "2:2 json-syntax",
		`{"id": "a"}}`:                          "1:12 json-syntax",
		`{"id": "a", "parts": [,]}`:             "1:23 json-syntax",
		`{"id": "a"} /* open`:                   "1:13 json-syntax",
		"{\"id\": \"caf\xe9\"}":                 "1:12 text-encoding",
		`{}`:                                    "1:1 missing-key",
		`{"ID": "a"}`:                           "1:2 unknown-key id",
		`{"id": "a", "made": "b"}`:              "1:13 unknown-key",
		`{"id": "a", "id": "b"}`:                "1:13 repeated-key",
		`{"id": "a", "any": {"k": 1, "k": 2}}`:  "1:29 repeated-key",
		`{"id": "a", "max": null}`:              "1:20 wrong-value",
		`{"id": "a", "max": 1e999}`:             "1:20 wrong-value",
		`{"id": "a", "count": 1.5}`:             "1:22 wrong-value",
		`{"id": "é", "kind": "gmae", "mx": 2}`:  "1:21 wrong-value game; 1:29 unknown-key max",
		`{"id": "a", "parts": [3, {"id": []}]}`: "1:23 wrong-value; 1:33 wrong-value",
		nested(MaxNesting):                      "",
		nested(MaxNesting + 1):                  "1:151 too-large",
	} {
		if _, _, diags := decode(text); summary(diags) != want {
			t.Errorf("%.60s: got %q, want %q", text, summary(diags), want)
		}
	}
}

func TestDecodingGivesUpAfterTooManyMistakes(t *testing.T) {
	for n, detail := range map[int]string{maxFaults: "", 50 * maxFaults: MoreMistakes} {
		got, _, diags := decode(`{"parts": [` + strings.Repeat("{},", n) + `], "id": "last"}`)
		if len(diags) != maxFaults || diags[maxFaults-1].Detail != detail || len(got.Parts) > maxFaults+1 || got.ID != "last" {
			t.Errorf("%d mistakes: %d diagnostics, %d parts kept, id %q", n, len(diags), len(got.Parts), got.ID)
		}
	}
}

func TestMessagesCutWhatTheyQuote(t *testing.T) {
	_, _, diags := decode(strings.ReplaceAll(`{"id": "a", "kind": "X", "X": 1, "X": 2}`, "X", strings.Repeat("x", 10_000)))
	if len(diags) != 3 || len(diags[0].Message+diags[1].Message+diags[2].Message) > 600 {
		t.Errorf("%s: %.200s", summary(diags), diags[0].Message)
	}
}

func TestPlacesInALongLineCountCodePoints(t *testing.T) {
	const unit = "aé🎲"
	f := &File{Text: "é\n" + strings.Repeat(unit, block)}
	for i := range block + 1 {
		if at := f.Place(3+i*len(unit), 100*len(unit)); at.Line != 2 || at.Column != 3*i+1 || at.Length != 3*min(100, block-i) {
			t.Fatalf("unit %d is at %s, and %d long", i, at, at.Length)
		}
	}
}

func TestPlacesByPath(t *testing.T) {
	_, doc, _ := decode("{\"id\": \"a\",\n \"parts\": [{\"id\": \"b\"},\n  {\"id\": 7}]}")
	for want, got := range map[string]diag.Place{
		"f.json:3:10": doc.At("parts", 1, "id"),
		"f.json:3:4":  doc.KeyAt("parts", 1, "id"),
		"f.json:2:12": doc.At("parts", 0, "absent", 4),
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if !doc.Faulty("parts", 1) || doc.Faulty("parts", 0) || doc.Has("max") || !doc.Has("parts", 0, "id") {
		t.Error("Faulty or Has is wrong")
	}
}

// Whatever hujson takes must be taken here, with the same meaning.
func FuzzJSON(f *testing.F) {
	f.Add(`{"id": "a", /* b */ "parts": [{"id": "\""},], "any": {"k": [1e3, null]}} // c` + "\n")
	f.Add(`[/*/ */ "//", {,}]`)
	f.Fuzz(func(t *testing.T, text string) {
		_, doc, diags := decode(text)
		if doc == nil && len(diags) == 0 {
			t.Fatal("refused without a word")
		}
		if doc != nil {
			doc.At("parts", 0, "id")
		}
		theirs, err := hujson.Standardize([]byte(text))
		if err != nil || !jsontext.Value(theirs).IsValid() || strings.ContainsAny(text, "\r\x00") || len(text) > MaxNesting {
			return
		}
		want := jsontext.Value(theirs)
		var got jsontext.Value
		if doc != nil {
			got = jsontext.Value(doc.plain)
		}
		if want.Compact() != nil || got.Compact() != nil || !bytes.Equal(got, want) {
			t.Fatalf("%s; wanted %s", summary(diags), want)
		}
	})
}
