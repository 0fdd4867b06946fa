package compiler

import (
	"maps"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/rulebook"
)

// RuleFiles lists the files of a Framework's rules and migrations with all that they import, in order.
func (r *Result) RuleFiles(f *rulebook.Framework) []string {
	names := f.RuleFiles()
	for _, m := range f.Migrations {
		names = append(names, m.Source)
	}
	return r.WithImports(names...)
}

// WithImports takes rule files by their paths in the bundle. It lists them with
// all that they import, directly or not, by the paths that authors are shown.
func (r *Result) WithImports(names ...string) []string {
	found := map[string]bool{}
	var add func(*typescript.File)
	add = func(file *typescript.File) {
		if file == nil || found[file.Source.Path] {
			return
		}
		found[file.Source.Path] = true
		for _, imported := range file.Imports {
			add(imported.Target)
		}
	}
	for _, name := range names {
		add(r.build.program.File(name))
	}
	return slices.Sorted(maps.Keys(found))
}

// FieldPlace is where a Framework's field is declared: in the type that its constructor returns, or in a trait.
func (r *Result) FieldPlace(f *rulebook.Framework, name string) diag.Place {
	if s := r.build.schemas[f]; s.constructor != nil {
		return s.fieldPlace(name)
	}
	return diag.Place{}
}
