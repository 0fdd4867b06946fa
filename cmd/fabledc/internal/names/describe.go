package names

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// mostListed is how many names a description lists.
const mostListed = 12

// Describe says in a few lines of plain text what the name at the cursor stands for. It is "" where there is none.
func (w Workspace) Describe(cursor diag.Place) (at diag.Place, text string, err error) {
	s, err := w.symbolAt(cursor)
	if s == nil {
		return at, "", err
	}
	switch s.kind {
	case Table:
		return s.at.place(), describeTable(s.Model.Table(s.name)), nil
	case Framework:
		return s.at.place(), s.describeFramework(), nil
	}
	var alike ordered.Map[[]string] // the ids of the owners, by what is said of them
	for _, f := range s.owners {
		var said string
		if s.kind == Action {
			said = describeAction(f.Action(s.name))
		} else {
			said = s.describeMember(f)
		}
		ids, _ := alike.Get(said)
		alike.Set(said, append(ids, f.ID))
	}
	var parts []string
	for said, ids := range alike.All() {
		parts = append(parts, said+"\nOf "+prose.List(ids, mostListed)+".")
	}
	return s.at.place(), strings.Join(parts, "\n\n"), nil
}

func (s *symbol) describeMember(f *rulebook.Framework) string {
	lines := []string{s.name + ": " + typeOf(f, s.name), "Label: " + s.Model.Translator().Field(f, s.name)}
	for _, l := range f.LedgerFunctions {
		if slices.Contains(l.Targets(), s.name) {
			lines = append(lines, fmt.Sprintf("Derived by %s (%s), in %s.", l.ID, l.Name, s.Project.Shown(l.Source)))
		}
	}
	if trait := f.Lender(s.name); trait != "" {
		lines = append(lines, "The trait "+trait+" gives it.")
	}
	if _, isEditable := f.Editable.Get(s.name); isEditable {
		lines = append(lines, "It can be edited on the sheet.")
	}
	return strings.Join(append(lines, readers(f, s.name)), "\n")
}

func typeOf(f *rulebook.Framework, name string) string {
	if t := f.Field(name); t != nil {
		return t.String()
	}
	if c, _ := f.Collections.Get(name); c != nil {
		return "a collection of " + prose.List(c.Frameworks, mostListed)
	}
	if c, _ := f.Refs.Get(name); c != nil {
		return "refs to sheets of " + prose.List(c.Frameworks, mostListed)
	}
	id, _ := f.ChildFrameworks.Get(name)
	return "a slot for " + id
}

func readers(f *rulebook.Framework, name string) string {
	if secrecy := f.Secrecy(name); secrecy != ledger.Open {
		who := map[string]string{"owner": "the sheet's owners and the GMs", "gm": "the GMs", "nobody": "rules alone"}
		return fmt.Sprintf("Secret (%s): %s may read it.", secrecy, who[secrecy.String()])
	}
	if f.MayBeSeen() && (name == "name" || slices.Contains(f.Public, name)) {
		return "Public: onlookers see it too."
	}
	return "Not secret."
}

func describeAction(a *rulebook.Action) string {
	var parameters []string
	for _, input := range inputChoices(a.Inputs) {
		parameters = append(parameters, input.Name+": "+input.Detail)
	}
	lines := []string{fmt.Sprintf("%s(%s)", a.ID, strings.Join(parameters, ", ")), a.Name, a.Description}
	if a.GMOnly() {
		lines = append(lines, "Only a GM may use it.")
	}
	return joinLines(lines...)
}

func describeTable(t *rulebook.Table) string {
	return joinLines(
		fmt.Sprintf("The table %s has %s, keyed by %s.", t.ID, prose.Count(t.Len(), "row"), cmp.Or(t.Key, "their numbers")),
		"Columns: "+strings.Join(t.ColumnNames(), ", "),
	)
}

func (s *symbol) describeFramework() string {
	if f := s.Model.Framework(s.name); f != nil {
		return joinLines(fmt.Sprintf("%s (%s)", f.Name, f.ElementType), f.Description,
			prose.Count(len(f.Fields), "field")+", "+prose.Count(len(f.Actions), "action")+".")
	}
	var ids []string
	for _, f := range s.holders(s.name) {
		ids = append(ids, f.ID)
	}
	return "A trait of " + cmp.Or(prose.List(ids, mostListed), "no Framework") + "."
}

func joinLines(lines ...string) string {
	return strings.Join(those(lines, func(line string) bool { return line != "" }), "\n")
}
