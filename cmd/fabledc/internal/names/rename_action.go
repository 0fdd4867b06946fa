package names

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
)

// planFunction keeps an action of a schema or a trait with its function. That is renamed
// too if nothing else names it, and otherwise the action gets an export.
func (r *renaming) planFunction(root *node) {
	for _, action := range root.get("actions").each() {
		if action.word("id") != r.name || action.get("export") != nil {
			continue
		}
		a := r.holders(root.word("id"))[0].Action(r.name)
		renamed := strings.ReplaceAll(r.to, "-", "_")
		if at, alone := r.onlySpelling(a, renamed); alone && isIdentifier(renamed) {
			r.replace(at, renamed)
		} else {
			r.insert(root.span, action.get("id").end+len(`"`), `, "export": "`+a.ExportName()+`"`)
		}
	}
}

// onlySpelling finds the name of an action's function, and reports whether that can change with no other edit.
func (r *renaming) onlySpelling(a *rulebook.Action, renamed string) (at span, alone bool) {
	for _, f := range r.Model.Frameworks {
		for _, other := range f.Actions {
			if other.Function() == a.Function() && (other.ID != a.ID || other.Export != "" || !r.isOwner(f)) {
				return at, false
			}
		}
	}
	count, own := 0, r.Project.Shown(a.Source)
	for _, name := range r.ruleFiles(r.Model.Frameworks) {
		if !slices.Contains(r.WithImports(r.file(name).Bundled()), own) {
			continue
		}
		code := readScript(r.file(name))
		for i, t := range code.tokens {
			if t.Text == a.ExportName() || t.Text == renamed && name == own {
				at = code.span(i)
				count++
			}
		}
	}
	return at, count == 1 && at.file.Path == own && !isReserved(renamed)
}

// isReserved reports whether a function cannot have a name.
func isReserved(name string) bool {
	const words = `await break case catch class const continue debugger default delete do else enum export extends false
		finally for function if implements import in instanceof interface let new null package private protected public
		return static super switch this throw true try typeof var void while with yield`
	return slices.Contains(strings.Fields(words), name)
}
