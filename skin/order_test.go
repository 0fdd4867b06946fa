package skin

import (
	"maps"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/testkit/seeded"
)

// A written layer is the presets of one file, for a slow and plain model of the resolution order.
type written = ordered.Map[map[string]any]

// drawLayers lets a preset extend only one that is earlier in the alphabet, so that nothing loops.
func drawLayers(t *rapid.T) []written {
	layers := make([]written, 3)
	var known []string
	for i := range layers {
		names := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"p", "q", "r", "s"}), 1, 3, rapid.ID).Draw(t, "names")
		known = append(known, names...)
		for _, name := range names {
			keys := map[string]any{}
			maybe := func(key string, values ...any) {
				if value := rapid.SampledFrom(append(values, nil)).Draw(t, key); value != nil {
					keys[key] = value
				}
			}
			maybe("_theme", nil, "light", "dark", "any")
			maybe("_default", nil, true, false, "light", "dark")
			for _, slot := range []string{"a", "b", "c"} {
				maybe(slot, nil, float64(100*i)+float64(name[0]-'p'))
			}
			if parent := rapid.SampledFrom(known).Draw(t, "parent"); parent < name {
				keys["_extends"] = parent
			}
			layers[i].Set(name, keys)
		}
	}
	return layers
}

func stackFrom(t *rapid.T, layers []written) *Stack {
	var texts []string
	for _, layer := range layers {
		text, _ := json.Marshal(layer)
		texts = append(texts, string(text[1:len(text)-1]))
	}
	stack, diags := stackOf(texts...)
	if len(diags) > 0 {
		t.Fatal(diags[0].Message)
	}
	return stack
}

// topmost gives what the highest layer says of a preset's key, and that layer's number.
func topmost(layers []written, name, key string) (any, int) {
	for i, layer := range slices.Backward(layers) {
		if keys, _ := layer.Get(name); keys[key] != nil {
			return keys[key], i
		}
	}
	return nil, -1
}

func modelMode(layers []written, name string, asked Mode) Mode {
	if theme, _ := topmost(layers, name, "_theme"); theme == "light" || theme == "dark" {
		return Mode(theme.(string))
	}
	return asked
}

func modelChoice(layers []written, mode Mode) string {
	var marked, eligible []string
	for i, layer := range layers {
		var here []string
		for name := range layer.All() {
			if modelMode(layers, name, mode) != mode {
				continue
			}
			eligible = append(eligible, name)
			if mark, by := topmost(layers, name, "_default"); by == i && (mark == true || mark == string(mode)) {
				here = append(here, name)
			}
		}
		marked = append(here, marked...)
	}
	if len(eligible) == 0 {
		return modelChoice(layers, modes[1-mode.index()])
	}
	return append(marked, eligible...)[0]
}

func modelValues(layers []written, name string) map[string]any {
	values, parents := map[string]any{}, map[string]bool{}
	for _, layer := range layers {
		keys, _ := layer.Get(name)
		if parent, ok := keys["_extends"].(string); ok && !parents[parent] {
			parents[parent] = true
			maps.Copy(values, modelValues(layers, parent))
		}
		maps.Copy(values, keys)
	}
	maps.DeleteFunc(values, func(key string, _ any) bool { return key[0] == '_' })
	return values
}

func TestResolutionFollowsTheModel(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		layers := drawLayers(t)
		stack := stackFrom(t, layers)
		for _, mode := range modes {
			for _, attribute := range slices.Concat([]string{""}, layers[0].Keys(), layers[1].Keys(), layers[2].Keys()) {
				want := Resolved{Preset: attribute, Values: map[string]any{}}
				if attribute == "" {
					want.Preset = modelChoice(layers, mode)
				}
				want.Theme = modelMode(layers, want.Preset, mode)
				if slices.Contains(append(layers[1].Keys(), layers[2].Keys()...), want.Preset) {
					want.Values = modelValues(layers[:1], modelChoice(layers[:1], want.Theme))
				}
				maps.Copy(want.Values, modelValues(layers, want.Preset))
				if got, _ := stack.Resolve(attribute, mode); !cmp.Equal(got, want) {
					t.Fatalf("%q in %s: %s", attribute, mode, cmp.Diff(want, got))
				}
			}
		}
	})
}

func TestInlineWinsForItsMountAlone(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		stack, mode := stackFrom(t, drawLayers(t)), rapid.SampledFrom(modes[:]).Draw(t, "mode")
		inline, _ := stack.Resolve(`{"a": -1}`, mode)
		plain, _ := stack.Resolve("", mode)
		if inline.Values["a"] != -1.0 || plain.Values["a"] == -1.0 || inline.Values["b"] != plain.Values["b"] || inline.Preset != plain.Preset {
			t.Fatal(inline, plain)
		}
	})
}

func TestPresetsTellWhereEachValueWasWritten(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		layers := drawLayers(t)
		stack, mode := stackFrom(t, layers), rapid.SampledFrom(modes[:]).Draw(t, "mode")
		for _, p := range stack.Presets(mode) {
			look, _ := stack.Resolve(p.Name, mode)
			if p.Default != (p.Name == modelChoice(layers, mode)) || len(p.Values) != len(look.Values) {
				t.Fatal(p, look)
			}
			for _, v := range p.Values {
				if keys, _ := layers[v.Layer].Get(v.Preset); keys[v.Slot] != v.Value || look.Values[v.Slot] != v.Value {
					t.Fatal(p.Name, v)
				}
			}
		}
	})
}
