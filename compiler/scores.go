package compiler

import (
	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/score"
)

// readScores bundles each definition as package score marshals it, which drops comments and unknown keys.
func (c *build) readScores(diags *diag.List) {
	names := c.project.ListAll("scores", ".json", diags)
	first := map[string]*source.File{}
	idAt := func(f *source.File) diag.Place { return source.ParseJSON(f, diags).At("id") }
	for _, name := range names {
		f := c.project.Read(name, source.MaxDataBytes, diags)
		if f == nil {
			continue
		}
		definition, found := score.Parse(name, []byte(f.Text))
		*diags = append(*diags, found...)
		if definition == nil {
			continue
		}
		if other := first[definition.ID]; other != nil {
			diags.Errorf(score.CodeBadDefinition, idAt(f), "Two score games have the id %q.", definition.ID).
				Also(idAt(other), "The other is here.").Advise("Give each an id of its own.")
			continue
		}
		first[definition.ID] = f
		data, _ := json.Marshal(definition) // it holds only what JSON gave it
		c.model.Scores = append(c.model.Scores, data)
	}
}
