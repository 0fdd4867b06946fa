package compiler

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/compiler/transpile"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/runtime"
)

// readRules lets the schemas read signatures while esbuild runs.
func (c *build) readRules(diags *diag.List) {
	names := c.project.ListAll("rules", ".ts", diags)
	c.ruleFiles = make(map[string]bool, len(names))
	for _, name := range names {
		c.ruleFiles[name] = true
	}
	files := make([]*source.File, len(names))
	each(names, diags, func(i int, name string, diags *diag.List) {
		files[i] = c.project.Read(name, source.MaxRuleBytes, diags)
	})
	var found diag.List
	c.program, found = typescript.Load(slices.DeleteFunc(files, func(f *source.File) bool { return f == nil }), c.lookUpImport)
	close(c.loaded)
	*diags = append(*diags, found...)
	c.model.Code, found = transpile.Build(c.program)
	if c.model.Code != nil && len(c.parts) > 1 {
		c.model.Code.Shown = c.project.Shown
	}
	*diags = append(*diags, found...)
}

func (c *build) lookUpImport(path string, at diag.Place) (*source.File, *diag.Diagnostic) {
	var found diag.List
	var file *source.File
	owner, local := c.project.Owner(path)
	name, ok := owner.Resolve(local, func() diag.Place { return at }, &found)
	if ok {
		file = c.project.Read(name, source.MaxRuleBytes, &found)
	}
	if len(found) == 0 || !ok && found[0].Code == source.CodeMissingFile {
		return file, nil
	}
	return nil, found[0]
}

func (c *build) compileScript(diags *diag.List) {
	if c.model.Code != nil {
		c.rules, *diags = runtime.Compile(c.model)
	}
}

func (c *build) checkBodies(diags *diag.List) {
	if c.model.Code != nil {
		c.texts, *diags = flow.Check(c.model, c.place)
	}
	if !c.diags.HasErrors() {
		c.checkOffers(diags)
		return
	}
	// The types of a rule's values come from its signature, and may only repeat what is wrong with that.
	broken := map[string]bool{}
	for _, d := range c.diags {
		broken[d.At.Path] = broken[d.At.Path] || d.Code == rulebook.CodeBadSignature
	}
	repeats := func(d *diag.Diagnostic) bool { return d.Code == rulebook.CodeBadValue && broken[d.At.Path] }
	*diags = slices.DeleteFunc(*diags, repeats)
}

// brokenRuleFiles finds the files that have an error, and those that import one, by their paths in the bundle.
func (c *build) brokenRuleFiles() map[string]bool {
	broken := map[string]bool{}
	for _, d := range c.diags {
		if d.Severity == diag.Error {
			broken[c.project.Bundled(d.At.Path)] = true
		}
	}
	for f := range typescript.WithImporters(c.program.Files, func(f *typescript.File) bool { return broken[f.Source.Bundled()] }) {
		broken[f.Source.Bundled()] = true
	}
	return broken
}
