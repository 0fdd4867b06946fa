package skin_test

import (
	"fmt"

	"fabled.example/fabledc/skin"
)

const shipped = `{
	"schema": { "primary": "color", "crest": "image", "radius": { "type": "range", "min": 0, "max": 16 } },
	"presets": {
		"day":  { "_theme": "light", "primary": "#2f6640", "radius": 4 },
		"dusk": { "_theme": "dark", "_extends": "day", "primary": "#9fd8ae" }
	}
}`

func Example() {
	s, _ := skin.Parse(skin.File{Name: "skins.json", Data: []byte(shipped)})
	club := skin.File{Name: "club.json", Data: []byte(`{"presets": {"day": {"crest": "https://art.example/crest.png"}}}`)}
	stack, _ := s.Stack(skin.File{}, club)

	look, _ := stack.Resolve(`{"radius": 12}`, skin.Dark)
	fmt.Println(look.Preset, look.Values, look.Origins)
	// Output: dusk map[crest:https://art.example/crest.png primary:#9fd8ae radius:12] [https://art.example]
}

func ExampleParse() {
	_, diags := skin.Parse(skin.File{Name: "skins.json", Data: []byte(`{"schema": {"compact": "boolean"}, "presets": {"day": {"compact": "yes"}}}`)})
	fmt.Println(diags[0].At, diags[0].Message)
	// Output: skins.json:1:67 The slot "compact" cannot be "yes": it must be true or false, without quotes.
}

func ExampleStack_Presets() {
	s, _ := skin.Parse(skin.File{Name: "skins.json", Data: []byte(shipped)})
	stack, _ := s.Stack(skin.File{Name: "team.json", Data: []byte(`{"presets": {"day": {"radius": 0}}}`)}, skin.File{})
	for _, value := range stack.Presets(skin.Dark)[0].Values {
		fmt.Println(value.Slot, value.Value, "from", value.Layer, value.Preset)
	}
	// Output:
	// primary #9fd8ae from bundled dusk
	// radius 0 from team day
}

func ExampleNewUpload() {
	value, _ := skin.NewUpload(skin.Image, []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`))
	asset, _ := skin.ParseAsset(value)
	fmt.Println(asset.Kind, asset.Format.MediaType)

	_, err := skin.NewUpload(skin.Image, []byte("<html></html>"))
	fmt.Println(err)
	// Output:
	// upload image/svg+xml
	// the file's content is not png, jpg, webp, svg or gif
}

func ExampleContrast() {
	ratio, _ := skin.Contrast("#777", "#fff", skin.Light)
	fmt.Printf("%.2f %v\n", ratio, ratio >= skin.MinContrast)
	// Output: 4.48 false
}
