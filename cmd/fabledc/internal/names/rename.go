package names

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// An Edit puts a text in place of a stretch of one line.
type Edit struct {
	At   diag.Place
	Text string
}

type edit struct {
	span
	with string
}

// A renaming gathers the edits that give a symbol a new name.
type renaming struct {
	*symbol
	to      string
	edits   []edit
	refusal error // the first reason not to go on
}

func (r *renaming) replace(at span, with string) { r.edits = append(r.edits, edit{at, with}) }

func (r *renaming) insert(file span, offset int, text string) {
	r.replace(span{file.file, offset, offset}, text)
}

func (r *renaming) refuse(format string, args ...any) {
	if r.refusal == nil {
		r.refusal = fmt.Errorf("The %s %s cannot be renamed: %s", r.kind, r.name, fmt.Sprintf(format, args...))
	}
}

// Rename gives the edits that rename what is at the cursor, with a sentence on what else the author should know.
// It tries them first: the project must still build, and play as it did. Otherwise its error says why not.
func (w Workspace) Rename(cursor diag.Place, to string) (edits []Edit, notice string, err error) {
	s, err := w.symbolAt(cursor)
	if s == nil {
		return nil, "", cmp.Or(err, errors.New("There is no field, action, table or Framework here."))
	}
	if to == s.name {
		return nil, "", nil
	}
	r := &renaming{symbol: s, to: to}
	mentions := s.everywhere()
	for _, stage := range []func(){
		func() { r.checkNames(mentions) }, r.checkComputed, r.planRules, func() { r.planData(mentions) },
		r.checkParts, r.try,
	} {
		stage()
		if r.refusal != nil {
			return nil, "", r.refusal
		}
	}
	for _, e := range r.edits {
		edits = append(edits, Edit{e.place(), e.with})
	}
	switch {
	case r.kind == Field:
		notice = "A migration now renames the stored values too. Delete it if no campaign plays this rulebook yet."
	case r.kind == Framework && r.Model.Framework(r.name) != nil: // no campaign stores a trait's id
		notice = "A campaign that holds elements under the old id cannot be upgraded to this rulebook."
	}
	return edits, notice, nil
}

func isIdentifier(name string) bool {
	isOther := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	return name != "" && !unicode.IsDigit([]rune(name)[0]) && !strings.ContainsFunc(name, isOther)
}

func (r *renaming) checkNames(mentions []mention) {
	if mistakes := r.Diagnostics.Only(diag.Error); len(mistakes) > 0 {
		r.refuse("the project has an error, which may hide some of its uses. Mend %s first.", mistakes[0].At)
	}
	switch {
	case r.kind == Field && r.name == "name":
		r.refuse("every Framework must have it.")
	case r.kind == Field && !isIdentifier(r.to):
		r.refuse("rules could not write %q as a name. Use letters, digits and _.", r.to)
	case !rulebook.IsID(r.to):
		r.refuse("%q cannot be an id. Use letters, digits, - and _.", r.to)
	case r.kind == Table && r.Model.Table(r.to) != nil, r.kind == Framework && len(r.holders(r.to)) > 0:
		r.refuse("the id %s is taken.", r.to)
	}
	for _, f := range r.owners {
		taken := f.ActionIDs()
		if r.kind == Field {
			taken = slices.Concat(f.Names(), f.Inputs.Keys())
		}
		if slices.Contains(taken, r.to) {
			r.refuse("%s already has something called %s.", f.ID, r.to)
		}
	}
	for _, m := range mentions {
		if slices.Contains(m.shadows, r.to) {
			r.refuse("at %s, {%s} would show an input or a value of that name.", m.place(), r.to)
		}
	}
}

// planData renames the mentions, and adds what keeps stored elements and functions in step.
func (r *renaming) planData(mentions []mention) {
	for _, m := range mentions {
		r.replace(m.span, r.to)
	}
	for _, name := range r.list("schemas", "traits") {
		root := parseJSON(r.file(name))
		if r.kind == Action && slices.ContainsFunc(r.holders(root.word("id")), r.isOwner) {
			r.planFunction(root)
		} else if r.kind == Field && r.isOwner(r.Model.Framework(root.word("id"))) {
			r.planMigration(root)
		}
	}
	slices.SortStableFunc(r.edits, func(a, b edit) int { return a.place().Compare(b.place()) })
	r.edits = slices.CompactFunc(r.edits, func(a, b edit) bool { return a.span == b.span })
}

// planMigration adds one after the schema's last.
func (r *renaming) planMigration(root *node) {
	migration := fmt.Sprintf(`{ "rename": { "%s": %q } }`, r.name, r.to)
	list := root.get("migrations")
	switch earlier := list.each(); {
	case list == nil:
		r.follow(root.items[len(root.items)-1], `"migrations": [`+migration+"]")
	case len(earlier) == 0:
		r.insert(root.span, list.start+1, migration)
	default:
		r.follow(earlier[len(earlier)-1], migration)
	}
}

// follow adds an item after one of an object or an array, on a line of its own if that one starts a line.
func (r *renaming) follow(item *node, text string) {
	start, end := item.start, item.end
	if item.isText() {
		end += len(`"`)
	}
	if item.key != nil {
		start = item.key.start - len(`"`)
	}
	gap := item.file.Text[strings.LastIndexByte(item.file.Text[:start], '\n')+1 : start]
	if strings.TrimSpace(gap) == "" {
		gap = "\n" + gap
	} else {
		gap = " "
	}
	r.insert(item.span, end, ","+gap+text)
}

// checkParts refuses to edit a rulebook that this one only builds on.
func (r *renaming) checkParts() {
	for _, e := range r.edits {
		_, local := r.Project.Owner(e.file.Path)
		holdsIt := func(p *rulebook.Component) bool { return p.Borrowed && p.Folder+local == e.file.Path }
		if slices.ContainsFunc(r.Model.Parts, holdsIt) {
			r.refuse("it is named in %s, which belongs to a rulebook that this one requires.", e.file.Path)
		}
	}
}

// changed gives the text of each edited file.
func (r *renaming) changed() map[string]string {
	byFile := map[string][]edit{}
	for _, e := range r.edits {
		byFile[e.file.Path] = append(byFile[e.file.Path], e)
	}
	texts := map[string]string{}
	for name := range byFile {
		var text strings.Builder
		done := 0
		for _, e := range byFile[name] {
			text.WriteString(e.file.Text[done:e.start] + e.with)
			done = e.end
		}
		texts[name] = text.String() + r.file(name).Text[done:]
	}
	return texts
}
