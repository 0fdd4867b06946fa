package names

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

// A symbol is the thing that a name stands for. A field or an action is one
// thing in all the Frameworks that share its declaration, or any mention of it.
type symbol struct {
	*index
	kind   Kind
	name   string
	at     span       // the mention that it was found by
	owners frameworks // of a field or an action
}

// symbolAt returns nil where the cursor is on no name that exists.
func (w Workspace) symbolAt(cursor diag.Place) (*symbol, error) {
	x, err := w.compile(nil)
	if err != nil {
		return nil, err
	}
	offset := offsetOf(x.file(cursor.Path), cursor)
	var s *symbol
	for _, m := range x.in(cursor.Path) {
		switch {
		case !m.holds(offset) || !x.exists(m):
		case s == nil:
			s = &symbol{index: x, kind: m.kind, name: m.text(), at: m.span, owners: m.having()}
		case m.span == s.at && m.kind == s.kind:
			s.join(m.having())
		}
	}
	return s, nil
}

func (x *index) exists(m mention) bool {
	switch m.kind {
	case Table:
		return x.Model.Table(m.text()) != nil
	case Framework:
		return m.declares || len(x.holders(m.text())) > 0
	}
	return m.kind != Value && len(m.having()) > 0
}

func (s *symbol) isOwner(f *rulebook.Framework) bool { return slices.Contains(s.owners, f) }

func (s *symbol) join(more frameworks) {
	for _, f := range more {
		if !s.isOwner(f) {
			s.owners = append(s.owners, f)
		}
	}
}

func (s *symbol) isNamedBy(m mention) bool {
	isGlobal := s.kind == Table || s.kind == Framework
	return m.kind == s.kind && m.text() == s.name && (isGlobal || slices.ContainsFunc(m.having(), s.isOwner))
}

// everywhere lists the symbol's mentions, once it has taken in every Framework that shares one of them.
func (s *symbol) everywhere() []mention {
	alike := those(s.spelling(s.name), func(m mention) bool { return m.kind == s.kind })
	sharers := map[diag.Place]frameworks{}
	for _, m := range alike {
		sharers[m.place()] = append(sharers[m.place()], m.having()...)
	}
	for _, f := range s.Model.Frameworks {
		if s.kind == Field && f.Field(s.name) != nil {
			at := s.FieldPlace(f, s.name)
			sharers[at] = append(sharers[at], f)
		}
	}
	for known := 0; known < len(s.owners); {
		known = len(s.owners)
		for _, group := range sharers {
			if slices.ContainsFunc(group, s.isOwner) {
				s.join(group)
			}
		}
	}
	return those(alike, s.isNamedBy)
}

func (s *symbol) declarations() (places []diag.Place) {
	files := s.list("schemas", "traits", "tables")
	for _, f := range s.owners {
		files = append(files, s.WithImports(f.Constructor)...)
	}
	declared := map[*rulebook.Framework]bool{}
	for _, name := range files {
		for _, m := range s.in(name) {
			if m.declares && s.isNamedBy(m) {
				places = append(places, m.place())
				for _, f := range m.owners {
					declared[f] = true
				}
			}
		}
	}
	for _, f := range s.owners {
		if s.kind == Field && f.Field(s.name) != nil && !declared[f] {
			places = append(places, s.FieldPlace(f, s.name)) // a type puts its name together
		}
	}
	return inOrder(places)
}

func inOrder(places []diag.Place) []diag.Place {
	slices.SortFunc(places, diag.Place.Compare)
	return slices.CompactFunc(places, func(a, b diag.Place) bool { return a.Compare(b) == 0 })
}

// Definitions lists where the name at the cursor is declared. An element of several Frameworks may have several.
func (w Workspace) Definitions(cursor diag.Place) ([]diag.Place, error) {
	s, err := w.symbolAt(cursor)
	if s == nil {
		return nil, err
	}
	return s.declarations(), nil
}

// References lists where the name at the cursor stands, in every kind of file.
func (w Workspace) References(cursor diag.Place, withDeclarations bool) (places []diag.Place, err error) {
	s, err := w.symbolAt(cursor)
	if s == nil {
		return nil, err
	}
	mentions := s.everywhere()
	r := &renaming{symbol: s}
	r.planRules()
	declared := map[span]bool{}
	for _, m := range mentions {
		r.replace(m.span, "")
		declared[m.span] = declared[m.span] || m.declares
	}
	for _, e := range r.edits {
		if withDeclarations || !declared[e.span] {
			places = append(places, e.place())
		}
	}
	return inOrder(places), nil
}
