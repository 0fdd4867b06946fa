package skin

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fabled.example/fabledc/diag"
)

const testSchema = `"schema": {"a": "number", "b": "number", "c": "number", "art": "image"}`

// stackOf takes the members of each layer's presets object.
func stackOf(layers ...string) (*Stack, diag.List) {
	s, diags := Parse(File{"bundled", []byte(`{` + testSchema + `, "presets": {` + layers[0] + `}}`)})
	var files [2]File
	for i, presets := range layers[1:] {
		files[i] = File{Layer(i + 1).String(), []byte(`{"presets": {` + presets + `}}`)}
	}
	stack, more := s.Stack(files[0], files[1])
	return stack, append(diags, more...)
}

func codes(diags diag.List) string {
	var list []string
	for _, d := range diags {
		list = append(list, string(d.Code))
	}
	return strings.Join(list, " ")
}

const dayAndDusk = `"day": {"_theme": "light", "_default": true, "a": 1, "b": 1}, "dusk": {"_theme": "dark", "_extends": "day", "b": 2}`

func TestResolve(t *testing.T) {
	for _, c := range []struct {
		name      string
		layers    []string
		attribute string
		prefers   Mode
		want      string
	}{
		{"no presets", []string{``}, "", Dark, " dark map[]"},
		{"the other mode's choice", []string{`"x": {"_theme": "dark"}, "y": {"_theme": "dark", "_default": true}`}, "", Light, "y dark map[]"},
		{"a default for one mode", []string{`"x": {}, "y": {"_default": "dark"}`}, "", Light, "x light map[]"},
		{"a mark taken away", []string{`"x": {}, "y": {"_default": true}`, `"y": {"_default": false}`}, "", Light, "x light map[]"},
		{"the attribute is a name first", []string{dayAndDusk + `, "dark": {}`}, "dark", Light, "dark light map[]"},
		{"the preference is never a name", []string{dayAndDusk + `, "dark": {}`}, "", Dark, "dusk dark map[a:1 b:2]"},
		{"the attribute as a mode", []string{dayAndDusk}, "dark", Light, "dusk dark map[a:1 b:2]"},
		{"children see an override", []string{dayAndDusk, `"day": {"a": 5, "b": 5}`}, "", Dark, "dusk dark map[a:5 b:2]"},
		{"only values are passed on", []string{dayAndDusk, `"x": {"_extends": "day"}`}, "x", Dark, "x dark map[a:1 b:1]"},
		{"its own name", []string{dayAndDusk, `"dusk": {"_extends": "dusk", "c": 3}`}, "", Dark, "dusk dark map[a:1 b:2 c:3]"},
		{"the same parent again", []string{dayAndDusk, `"dusk": {"_extends": "day"}`}, "", Dark, "dusk dark map[a:1 b:2]"},
		{"a new parent", []string{dayAndDusk, `"dusk": {"_extends": "x"}`, `"x": {"b": 9}`}, "", Dark, "dusk dark map[a:1 b:9]"},
		{"a mode's default in a higher layer", []string{dayAndDusk, `"x": {"_extends": "light"}`, `"y": {"_default": true, "c": 3}`}, "x", Light, "x light map[a:1 b:1 c:3]"},
		{"a default extends the one it replaces", []string{dayAndDusk, `"dusk": {"c": 3}`, `"y": {"_default": true, "_extends": "dark"}`}, "", Light, "y light map[a:1 b:2 c:3]"},
		{"unset slots follow the mode", []string{dayAndDusk, `"x": {"c": 3}, "dusk": {"a": 7}`}, "x", Dark, "x dark map[a:1 b:2 c:3]"},
		{"inline theme", []string{dayAndDusk}, ` {"_theme": "dark", "c": 3}`, Light, "dusk dark map[a:1 b:2 c:3]"},
		{"inline parent", []string{dayAndDusk}, `{"_extends": "dusk", "b": 3}`, Light, "dusk dark map[a:1 b:3]"},
	} {
		stack, diags := stackOf(c.layers...)
		look, warnings := stack.Resolve(c.attribute, c.prefers)
		if got := fmt.Sprint(look.Preset, " ", look.Theme, " ", look.Values); got != c.want || len(diags)+len(warnings) > 0 {
			t.Errorf("%s: %s, want %s; %s %s", c.name, got, c.want, codes(diags), codes(warnings))
		}
	}
}

func TestABadAttributeOnlyWarns(t *testing.T) {
	stack, _ := stackOf(dayAndDusk)
	want, _ := stack.Resolve("", Dark)
	for _, attribute := range []string{
		"dawn", `{"a": "1"}`, `{"a": 1e999}`, `{"z": 1}`, `{"a": `, `[]`, `{"_theme": "grey"}`, `{"_extends": "dawn"}`, `{"art": "crest.png"}`,
		`{"art": "https://*.example/x.png"}`, `{"a": 5}` + strings.Repeat(" ", maxInlineBytes),
	} {
		got, warnings := stack.Resolve(attribute, Dark)
		if !cmp.Equal(got, want) || len(warnings) != 1 || warnings.HasErrors() {
			t.Errorf("%.40s: %v with %q", attribute, got, codes(warnings))
		}
	}
}

func TestOriginsAndUploads(t *testing.T) {
	stack, _ := stackOf(
		`"x": {"art": "https://hidden.example/a.png"}, "y": {"art": "https://b.example/a.png"}, "z": {"art": "data:image/gif,x"}`,
		`"x": {"art": "`+anUpload+`"}`, `"x": {"art": "https://c.example/a.png"}`)
	inline, _ := stack.Resolve(`{"art": "https://a.example/a.png"}`, Light)
	plain, _ := stack.Resolve("", Light)
	got := fmt.Sprint(inline.Origins, plain.Origins, plain.Values, len(stack.Uploads(Team)), len(stack.Uploads(Site)))
	if want := "[https://a.example https://b.example https://c.example] [https://b.example https://c.example] map[art:https://c.example/a.png] 1 0"; got != want {
		t.Error(got)
	}
}

func TestAStaleLayerKeepsWhatIsSound(t *testing.T) {
	stack, diags := stackOf(dayAndDusk, `"x": {"_default": true, "_extends": "gone", "old": 1, "a": "text", "c": 3}`)
	look, _ := stack.Resolve("", Light)
	if got := fmt.Sprint(look.Values, " ", codes(diags)); got != "map[a:1 b:1 c:3] bad-skin-extends unknown-skin-slot bad-skin-value" {
		t.Error(got)
	}
}

func numbered(n int, format string) string {
	members := make([]string, n)
	for i := range members {
		members[i] = fmt.Sprintf(format, i, i+1)
	}
	return strings.Join(members, ",")
}

func TestMistakes(t *testing.T) {
	slot := func(declaration string) string {
		return `{"schema": {"a": ` + declaration + `}, "presets": {"p": {"a": null}}}`
	}
	presets := func(members string) string { return `{` + testSchema + `, "presets": {` + members + `}}` }
	for text, want := range map[string]string{
		`{"id": 1, "skins": ` + presets(dayAndDusk) + `}`: "",
		`[]`:                           "wrong-value",
		`{"skins": 1}`:                 "wrong-value",
		`{"schema": {"a b": "color"}}`: "bad-skin-slot",
		`{"shema": {"a": "color"}, "presets": {"p": {"a": 1}}}`: "unknown-key",
		slot(`"colour"`):                     "bad-skin-slot",
		slot(`"range"`):                      "bad-skin-slot",
		slot(`[]`):                           "bad-skin-slot",
		slot(`["x", "x"]`):                   "bad-skin-slot",
		slot(`{"type": "list"}`):             "bad-skin-slot",
		slot(`{"type": "number", "max": 1}`): "unknown-key",
		slot(`{"type": "range", "min": "0", "max": 1}`):           "wrong-value",
		slot(`{"type": "range", "min": 2, "max": 1}`):             "bad-skin-slot",
		slot(`{"type": "range", "min": 0, "max": 1, "step": 0}`):  "bad-skin-slot",
		presets(`"p": {"_theme": "Dark", "_default": ["dark"]}`):  "bad-skin-preset bad-skin-preset",
		presets(`"p": {"_extends": "p"}`):                         "bad-skin-extends",
		presets(`"p": {"_extends": "light"}`):                     "bad-skin-extends",
		presets(`"p": {"_extends": "q"}, "q": {"_extends": "p"}`): "bad-skin-extends",
		presets(`"p": 1, "q": {"_extends": "p"}`):                 "wrong-value",

		presets(numbered(maxPresets-1, `"%d": {"_extends": "%d"}`) + fmt.Sprintf(`, "%d": {}`, maxPresets-1)): "",
		presets(numbered(maxPresets+1, `"%d-%d": {}`)):                                                        "too-large",
		`{"schema": {` + numbered(maxSlots, `"%d-%d": "color"`) + `}}`:                                        "",
		`{"schema": {` + numbered(maxSlots+1, `"%d-%d": "color"`) + `}}`:                                      "too-large",
	} {
		if _, diags := Parse(File{"skins.json", []byte(text)}); codes(diags) != want {
			t.Errorf("%.150s: %q, want %q", text, codes(diags), want)
		}
	}
}

func FuzzLayers(f *testing.F) {
	f.Add(`{`+testSchema+`, "presets": {`+dayAndDusk+`}}`, `{"presets": {"day": {"_extends": "dark", "_default": "dark"}}}`, `{"_extends": "day", "a": 2}`)
	f.Fuzz(func(t *testing.T, bundled, site, attribute string) {
		s, _ := Parse(File{"bundled", []byte(bundled)})
		if s == nil {
			return
		}
		stack, _ := s.Stack(File{}, File{"site", []byte(site)})
		look, _ := stack.Resolve(attribute, Dark)
		for name, value := range look.Values {
			if slot, ok := s.Slot(name); !ok || slot.Check(value, Bundled) != nil {
				t.Errorf("%s resolves to %v", name, value)
			}
		}
	})
}

func BenchmarkResolve(b *testing.B) {
	for _, n := range []int{2, 200} {
		stack, _ := stackOf(numbered(n, `"p%d": {"a": %d}`), `"p1": {"b": 1, "_default": true}`)
		b.Run(fmt.Sprint(n, " presets"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				stack.Resolve("", Dark)
			}
		})
	}
}
