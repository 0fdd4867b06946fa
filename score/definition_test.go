package score

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"

	"fabled.example/fabledc/diag"
)

// parseWith lays members over the smallest definition.
func parseWith(members string) (*Definition, diag.List) {
	var file, extra map[string]jsontext.Value
	if err := errors.Join(json.Unmarshal([]byte("{"+members+"}"), &extra), json.Unmarshal([]byte(`{"schemaVersion": 1, "id": "g", "name": "Game",
		"minPlayers": 1, "maxPlayers": 4, "scoreType": "positive", "scoreFormula": {"strategy": "sum_rounds"}, "colors": {"primary": "#123"}}`), &file)); err != nil {
		panic(err)
	}
	maps.Copy(file, extra)
	data, _ := json.Marshal(file, json.Deterministic(true))
	return Parse("game.json", data)
}

func mustParse(members string) *Definition {
	d, diags := parseWith(members)
	if len(diags) > 0 {
		panic(show(diags))
	}
	return d
}

func show(diags diag.List) string {
	var b strings.Builder
	for _, d := range diags {
		fmt.Fprintf(&b, "%s %s: %s\n", d.At, d.Severity, d.Message)
	}
	return b.String()
}

const (
	chosenTarget = `"targetScore": {"type": "fromOption", "optionId": "end", "customSentinel": "own", "customOptionId": "n"},
		"options": [{"id": "end", "label": "End", "type": "select", "defaultValue": "15", "options": [{"label": "A", "value": "15"}, {"label": "B", "value": "own"}]},
		{"id": "n", "label": "N", "type": "number", "defaultValue": 25}]`
	withCategories = `"options": [{"id": "bees", "label": "Bees", "type": "boolean", "defaultValue": false}],
		"scoringCategories": [{"id": "fruit", "label": "Fruit à noyau"}, {"id": "honey", "label": "=Honey", "requiresOption": "bees"}, {"id": "crows", "label": "Crows"}]`
)

func pngOf(size int) string {
	return `"iconImage": "data:image/png;base64,` + base64.StdEncoding.EncodeToString([]byte("\x89PNG\r\n\x1a\n"+strings.Repeat("x", size-8))) + `"`
}

func TestEachMistakeIsReportedOnce(t *testing.T) {
	swap := func(text, old, with string) string { return strings.Replace(text, old, with, 1) }
	for members, want := range map[string]string{
		`"schemaVersion": 2`: "error: schemaVersion must be 1",
		`"id": "my game"`:    "error: id must be made of",
		`"id": "odin_cards"`: "reserved",
		`"id": 3`:            `"id" must be text`,
		`"name": " "`:        "name is empty",
		`"name": "` + strings.Repeat("é", 61) + `"`:         "name has 61 characters",
		`"description": "` + strings.Repeat("é", 401) + `"`: "description has 401",
		`"minPlayers": 0`:    "minPlayers must be from 1 to 20",
		`"maxPlayers": 21`:   "maxPlayers must be from 1 to 20",
		`"maxPlayers": 2.5`:  "whole number",
		`"minPlayers": 5`:    "above maxPlayers",
		`"scoreType": "low"`: `"scoreType" must be one of`,
		`"targetScore": {"type": "fixed", "value": 0}`:                                        "error: targetScore.value is a target of 0",
		swap(chosenTarget, `"value": "own"}`, `"value": "own"}, {"label": "C", "value": -1}`): "is a target of -1",
		`"iconImage": "data:image/svg+xml,%3Csvg/%3E"`:                                        "error: iconImage cannot be shown: browsers draw an SVG only with xmlns=",
		`"fixedRounds": 0`: "fixedRounds must be 1 or more",
		`"scoreFormula": {"strategy": "custom_expression", "resetTo": 1}`:     `"strategy" must be one of`,
		`"scoreFormula": {"strategy": "sum_rounds_with_reset", "resetTo": 1}`: "error: scoreFormula.resetThreshold is missing",
		`"scoreFormula": {"strategy": "sum_rounds", "resetTo": 1}`:            "warning: scoreFormula.resetTo is ignored",
		`"targetScore": {"type": "fixed"}`:                                    "targetScore.value is missing",
		`"colors": {"primary": "red"}`:                                        "colors.primary must be a colour",
		`"colors": {"primary": "#12345"}`:                                     "colors.primary must be a colour",
		`"colors": {}`:                                                        `"primary" is missing`,
		`"author": "me"`:                                                      "warning: Unknown key",
		`"icon": "TreePin"`:                                                   "warning: icon names no Lucide icon",
		`"bannerImage": "banner.png"`:                                         "error: bannerImage is not",
		`"iconImage": "data:image/gif;base64,R0lG"`:                           "error: iconImage is not",
		`"iconImage": "data:image/png;base64,???"`:                            "not base64",
		`"iconImage": "data:image/png;base64,AAAA"`:                           "warning: iconImage says",
		pngOf(lightImage + 1):                                                 "warning: iconImage weighs 201 KB",
		swap(chosenTarget, `"optionId": "end"`, `"optionId": "edn"`):          "targetScore.optionId names the option",
		swap(chosenTarget, `OptionId": "n"`, `OptionId": "end"`):              "must name a number option",
		swap(chosenTarget, `"value": "own"`, `"value": "long"`):               "options[0].options[1].value is \"long\"",
		swap(chosenTarget, `"defaultValue": "15"`, `"defaultValue": "16"`):    "options[0].defaultValue must be one of",
		swap(chosenTarget, `: 25`, `: "25"`):                                  "options[1].defaultValue must be a number",
		swap(chosenTarget, `"number"`, `"text"`):                              `"type" must be one of`,
		swap(withCategories, `"crows"`, `"fruit"`):                            "scoringCategories[2].id repeats",
		swap(withCategories, `Option": "bees"`, `Option": "wasps"`):           "scoringCategories[1].requiresOption names",
	} {
		d, diags := parseWith(members)
		if len(diags) != 1 || !strings.Contains(show(diags), want) || (d == nil) != diags.HasErrors() {
			t.Errorf("%.100s gave\n%swanted only %s", members, show(diags), want)
		}
	}
}

func TestLimitsAtTheirEdge(t *testing.T) {
	categories := func(n int) string {
		list := make([]string, n)
		for i := range list {
			list[i] = fmt.Sprintf(`{"id": "c%d", "label": "C"}`, i)
		}
		return `"scoringCategories": [` + strings.Join(list, ",") + `]`
	}
	edge := `"maxPlayers": 20, "name": "` + strings.Repeat("é", 60) + `", "description": "` + strings.Repeat("é", 400) + `",`
	if _, diags := parseWith(edge + pngOf(lightImage) + "," + categories(maxListed)); len(diags) > 0 {
		t.Error(show(diags))
	}
	if _, diags := parseWith(categories(maxListed + 1)); !strings.Contains(show(diags), "more than the limit") {
		t.Error(show(diags))
	}
	for past := range 2 {
		_, diags := Parse("long.json", []byte(`{"options": [`+strings.Repeat("{},", maxValues-1+past)+`]}`))
		if refused := strings.Contains(show(diags), "100001 values"); refused != (past == 1) {
			t.Errorf("%d past the limit of values: %.200s", past, show(diags))
		}
	}
}

func TestDefinitionSurvivesMarshalling(t *testing.T) {
	for _, members := range []string{chosenTarget, withCategories, `"scoreFormula": {"strategy": "sum_rounds_with_reset", "resetThreshold": 0, "resetTo": 0}`} {
		d := mustParse(members)
		data, _ := json.Marshal(d)
		if again, diags := Parse("again.json", data); len(diags) > 0 || !cmp.Equal(d, again) {
			t.Errorf("%s\n%s", data, show(diags))
		}
	}
}

func TestABundledDefinitionStaysPlayable(t *testing.T) {
	d := mustParse(targetOf10)
	*d.Target.Value, d.IconImage = 0, "data:image/svg+xml,%3Csvg/%3E"
	data, _ := json.Marshal(d)
	if _, err := ParseBundled(data).NewGame([]string{"Ana"}, nil); err != nil {
		t.Error(err)
	}
}

func TestDecodeImage(t *testing.T) {
	for uri, want := range map[string]string{
		"data:image/svg+xml;utf8,%3Csvg/%3E": "image/svg+xml <svg/>",
		"data:image/png;base64,PHN2 Zy8+":    "image/svg+xml <svg/>",
		"DATA:image/jpg;base64,/9j/":         "image/jpeg \xff\xd8\xff",
	} {
		if image, err := DecodeImage(uri); err != nil || image.MediaType+" "+string(image.Data) != want {
			t.Errorf("%s gave %q, %v", uri, image, err)
		}
	}
}
