package editor

import (
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/scenario"
	"fabled.example/fabledc/score"
	"fabled.example/fabledc/skin"
)

// A kind is one sort of JSON file in a project.
type kind struct {
	name, files, title string
	schema             func(title string) []byte
}

func kinds() []kind {
	return []kind{
		{"manifest", source.ManifestPath, "Rulebook manifest", Schema[rulebook.Manifest]},
		{"framework", "schemas/**/*.json", "Framework", Schema[rulebook.Framework]},
		{"trait", "traits/**/*.json", "Trait", Schema[rulebook.Trait]},
		{"layout", "layouts/**/*.json", "Layout", Schema[rulebook.Node]},
		{"scenario", "scenarios/**/*.json", "Scenario", Schema[scenario.Scenario]},
		{"table", "tables/**/*.json", "Table", Schema[compiler.TableFile]},
		{"locale", "locales/*.json", "Translations", Schema[map[string]string]},
		{"skin", "skins/skins.json", "Skin", skinSchema},
		{"score", "scores/**/*.json", "Score game", Schema[score.Definition]},
	}
}

func (k kind) path() string { return Folder + "/" + k.name + ".schema.json" }

// skinSchema is written out, as a slot has three forms, which no one Go type describes.
func skinSchema(title string) []byte {
	type keys = map[string]*schema
	simple := []any{skin.Color, skin.Image, skin.Audio, skin.Video, skin.Boolean, skin.Number}
	slot := &schema{AnyOf: []*schema{
		{Enum: simple},
		{Type: "array", Description: "The values of a list."},
		{Type: "object", Required: []string{"type"}, AdditionalProperties: false, Properties: keys{
			"type":        {Enum: append(simple, skin.Range, skin.List)},
			"name":        {Type: "string", Description: "The name that people see."},
			"description": {Type: "string", Description: "What the slot changes."},
			"min":         {Type: "number", Description: "The least value of a range."},
			"max":         {Type: "number", Description: "The greatest value of a range."},
			"step":        {Type: "number", Description: "The step of a range's control."},
			"values":      {Type: "array", Description: "The values of a list."},
		}},
	}}
	preset := &schema{Type: "object", Description: "A value for each slot that it sets.", Properties: keys{
		"_theme": {Enum: []any{skin.Light, skin.Dark, "any"}, Description: "The mode that the preset suits."},
		"_default": {Enum: []any{true, false, skin.Light, skin.Dark},
			Description: "Makes it the default, wherever it suits or in one mode."},
		"_extends": {Type: "string", Description: "The preset that it starts from, or light or dark for that mode's default."},
	}}
	return encodeSchema(&schema{Type: "object", Properties: keys{
		"schema":  {Type: "object", Description: "The slots, by name.", AdditionalProperties: slot},
		"presets": {Type: "object", Description: "The presets, by name.", AdditionalProperties: preset},
		"skins":   {Ref: "#", Description: "The skin, in a file whose other keys are ignored."},
	}}, title)
}

// vscodeSettings ties each kind of file to its schema, and lets it hold comments.
func vscodeSettings() []byte {
	var schemas []map[string]any
	associations := map[string]string{}
	for _, k := range kinds() {
		schemas = append(schemas, map[string]any{"fileMatch": []string{"/" + k.files}, "url": "./" + k.path()})
		associations["**/"+k.files] = "jsonc"
	}
	return indented(map[string]any{"json.schemas": schemas, "files.associations": associations})
}
