package flow

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
)

// A derived is a field of a Framework.
type derived struct {
	framework *rulebook.Framework
	field     string
}

// A read is a ledger function's call of element.var.
type read struct {
	ref   *atom
	field string
	at    int
}

// noteRead records the reads that are sure enough to close a cycle.
func (u *use) noteRead() {
	refs := u.args.at(0)
	if u.role != binding.LedgerFunction || u.unsureOfField || u.inCase || u.args.at(1).loose {
		return
	}
	from := derived{u.owner, u.field}
	for _, ref := range refs.atoms {
		if ref.kind != refAtom || !u.isSure(ref, refs) {
			continue
		}
		for c := range u.texts(1) {
			if ref.framework.Field(c.text) != nil {
				u.left--
				u.reads[from] = append(u.reads[from], read{ref, c.text, offset(u.site)})
			}
		}
	}
}

// root returns self, or the ancestor of self, that a ref descends from.
func (a *atom) root() *atom {
	for a.from != nil {
		a = a.from
	}
	return a
}

// isSure is false for a ref that the rule may have passed over: one that it
// compared or sorted by Framework, or a sibling, which may never be self.
func (u *use) isSure(ref *atom, among value) bool {
	top := ref.root()
	if ref == top && top.levelsUp == 0 {
		return among.only() != nil
	}
	sibling := top.levelsUp > 0 && ref.from != nil && collection.in(ref.from.framework, ref.name)
	chosen := ref.from != nil && len(among.atoms) > 1 && u.branched
	return ref.tested != u.walk && !sibling && !chosen
}

// The search for cycles across elements is bounded; the runtime finds any that lie beyond.
const (
	maxCycleDepth  = 3
	maxCycleVisits = 500_000
)

// An element is a place in a tree that the schemas allow.
type element struct {
	framework *rulebook.Framework
	parent    *element
	name      string
	depth     int
	children  map[derived]*element // by Framework and the name of the slot or collection
	visits    map[string]int       // by field: its place in the path from 1, or done
}

const done = -1

func (e *element) child(name string, f *rulebook.Framework) *element {
	key := derived{f, name}
	if e.children == nil {
		e.children = map[derived]*element{}
	}
	if e.children[key] == nil {
		e.children[key] = &element{framework: f, parent: e, name: name, depth: e.depth + 1}
	}
	return e.children[key]
}

// A search looks for a field that needs itself, on the very same element.
type search struct {
	*checker
	depth  int // how far below the top it goes
	visits int
	path   []step
}

type step struct {
	element *element
	field   string
	at      int // its read of the next
}

func (c *checker) findCycles() {
	readsUpwards := map[*rulebook.Framework]bool{}
	for from, reads := range c.reads {
		for _, r := range reads {
			readsUpwards[from.framework] = readsUpwards[from.framework] || r.ref.root().levelsUp > 0
		}
	}
	s := &search{checker: c}
	for _, f := range c.book.Frameworks {
		s.from(&element{framework: f})
	}
	// A cycle that leaves an element has to climb back, so it passes a child that reads upwards.
	s.depth, s.visits = maxCycleDepth, 0
	for _, f := range c.book.Frameworks {
		s.below(&element{framework: f}, readsUpwards)
	}
}

func (s *search) below(e *element, readsUpwards map[*rulebook.Framework]bool) {
	if e.depth == maxCycleDepth-1 || s.visits > maxCycleVisits {
		return
	}
	s.eachChild(e.framework, func(name string, f *rulebook.Framework) {
		s.visits++
		if readsUpwards[f] {
			s.from(e.child(name, f))
		}
		if len(f.ChildFrameworks)+len(f.Collections) > 0 {
			s.below(e.child(name, f), readsUpwards)
		}
	})
}

func (s *search) from(e *element) {
	for _, l := range e.framework.LedgerFunctions {
		for _, field := range l.Targets() {
			s.visit(e, field)
		}
	}
}

func (s *search) visit(e *element, field string) {
	reads := s.reads[derived{e.framework, field}]
	s.visits++
	if len(reads) == 0 || e.visits[field] == done || s.depth > 0 && s.visits > maxCycleVisits {
		return
	}
	if start := e.visits[field]; start > 0 {
		s.report(s.path[start-1:])
		return
	}
	if e.visits == nil {
		e.visits = map[string]int{}
	}
	s.path = append(s.path, step{element: e, field: field})
	e.visits[field] = len(s.path)
	for _, r := range reads {
		if target := s.follow(e, r.ref); target != nil {
			s.path[len(s.path)-1].at = r.at
			s.visit(target, r.field)
		}
	}
	s.path, e.visits[field] = s.path[:len(s.path)-1], done
}

// follow finds the element that a ref means when e is self, if the search goes there.
func (s *search) follow(e *element, ref *atom) *element {
	if ref.from != nil {
		if parent := s.follow(e, ref.from); parent != nil && parent.depth < s.depth {
			return parent.child(ref.name, ref.framework)
		}
		return nil
	}
	for i := 0; i < ref.levelsUp && e != nil; i++ {
		e = e.parent
	}
	if e == nil || e.framework != ref.framework {
		return nil
	}
	return e
}

// maxCycleNotes is how many of a cycle's other reads are shown.
const maxCycleNotes = 6

// report names a cycle from its topmost element, unless one of its fields is in a cycle already reported.
func (s *search) report(cycle []step) {
	key := func(st step) finding {
		return finding{code: rulebook.CodeDerivedCycle, subject: st.element.framework.ID + "." + st.field}
	}
	if slices.ContainsFunc(cycle, func(st step) bool { return s.reported[key(st)] }) {
		return
	}
	top := slices.Index(cycle, slices.MinFunc(cycle, func(a, b step) int { return a.element.depth - b.element.depth }))
	cycle = slices.Concat(cycle[top:], cycle[:top])
	start := cycle[0].element // of the names: the topmost element, or its parent if a sibling takes part
	if slices.ContainsFunc(cycle, func(st step) bool { return st.element != start && st.element.depth == start.depth }) {
		start = start.parent
	}
	var names []string
	for _, st := range cycle {
		s.reported[key(st)] = true
		name := st.field
		for e := st.element; e.parent != nil && e != start; e = e.parent {
			name = e.name + "." + name
		}
		names = append(names, name)
	}
	names = append(names, names[0])
	d := s.diags.Errorf(rulebook.CodeDerivedCycle, s.place(cycle[0].at), "A derived field of %s needs its own value: %s.",
		cycle[0].element.framework.ID, strings.Join(names, " -> "))
	for i, st := range cycle[1:min(len(cycle), 1+maxCycleNotes)] {
		d.Also(s.place(st.at), "%s reads %s here", names[i+1], names[i+2])
	}
	d.Advise("Read the stored value of one of them, with element.base.")
	if len(cycle) == 1 {
		d.Advise("Use the function's first parameter, which is the field's value so far.")
	}
}
