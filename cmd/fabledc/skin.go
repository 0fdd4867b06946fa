package main

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/pflag"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/skin"
)

var skinCommand = command{name: "skin", summary: "Work with skin files", verbs: []command{skinResolveCommand}}

var skinResolveCommand = command{
	name:      "resolve",
	arguments: "FILE",
	summary:   "Print, as JSON, the preset, values and allowed origins that a visitor gets",
	help: `FILE holds a skin's schema and presets. The site's layer goes over the team's,
and an inline object over both.

  fabledc skin resolve skins/skins.json --prefers dark
  fabledc skin resolve skins/skins.json --site club.json --skin '{"primary": "#7c3aed"}'`,
	define: func(flags *pflag.FlagSet) runner {
		team := flags.String("team", "", "the `FILE` of the operator's presets")
		site := flags.String("site", "", "the `FILE` of a campaign's presets")
		attribute := flags.String("skin", "", "the skin attribute: a preset's `NAME`, light, dark, or a JSON object")
		prefers := choiceFlag(flags, "prefers", "the visitor's colour scheme", "light", "dark")
		return func(out *console, args []string) error {
			stack, diags := readSkinStack(args[0], *team, *site)
			if err := out.report(diags); err != nil {
				return err
			}
			look, warnings := stack.Resolve(*attribute, skin.Mode(*prefers))
			if err := out.report(warnings); err != nil {
				return err
			}
			indented := jsontext.NewEncoder(out.stdout, jsontext.WithIndent("  "))
			return json.MarshalEncode(indented, look, json.Deterministic(true))
		}
	},
}

// readSkinStack returns a nil stack only with errors.
func readSkinStack(bundled, team, site string) (*skin.Stack, diag.List) {
	var diags diag.List
	var files [3]skin.File
	for i, name := range []string{bundled, team, site} {
		if name == "" && i > 0 {
			continue
		}
		if file := source.ReadFile(name, &diags); file != nil {
			files[i] = skin.File{Name: file.Path, Data: []byte(file.Text)}
		}
	}
	if diags.HasErrors() {
		return nil, diags
	}
	s, diags := skin.Parse(files[0])
	if s == nil {
		return nil, diags
	}
	stack, more := s.Stack(files[1], files[2])
	return stack, slices.Concat(diags, s.CheckEmbedded(), more)
}
