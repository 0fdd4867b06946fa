package compiler

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// order puts each part after those that it requires, and otherwise by id.
func (g *gathering) order() (parts []*part) {
	waiting := map[*part]int{} // how many of a part's requirements have no place yet
	dependants := map[*part][]*part{}
	var ready []string
	for _, id := range slices.Sorted(maps.Keys(g.byID)) {
		p := g.byID[id]
		waiting[p] = len(p.requires)
		for _, required := range p.requires {
			dependants[required] = append(dependants[required], p)
		}
		if len(p.requires) == 0 {
			ready = append(ready, id)
		}
	}
	for len(ready) > 0 {
		next := g.byID[ready[0]]
		parts, ready = append(parts, next), ready[1:]
		for _, p := range dependants[next] {
			waiting[p]--
			if waiting[p] == 0 {
				place, _ := slices.BinarySearch(ready, p.ID)
				ready = slices.Insert(ready, place, p.ID)
			}
		}
	}
	if len(parts) < len(g.byID) {
		g.reportCycle(func(p *part) bool { return waiting[p] > 0 })
	}
	return parts
}

// reportCycle follows requirements among the parts that found no place, until one comes again.
func (g *gathering) reportCycle(stuck func(*part) bool) {
	ids := slices.Sorted(maps.Keys(g.byID))
	p := g.byID[ids[slices.IndexFunc(ids, func(id string) bool { return stuck(g.byID[id]) })]]
	var trail []string
	for !slices.Contains(trail, p.ID) {
		trail = append(trail, p.ID)
		p = p.requires[slices.IndexFunc(p.requires, stuck)]
	}
	loop := append(trail[slices.Index(trail, p.ID):], p.ID)
	d := g.diags.Errorf(codeBadParts, p.doc.KeyAt("requires", loop[1]),
		"These rulebooks require each other: %s.", strings.Join(loop, " -> ")).
		Advise("Take one of the requirements out. A game does not require its supplements: they require it.")
	for i, id := range loop[1 : len(loop)-1] {
		d.Also(g.byID[id].doc.KeyAt("requires", loop[i+2]), "%s requires %s here.", id, loop[i+2])
	}
}

// game is the part that gives the bundle its manifest: the one game or, among supplements alone, the project that is built.
func (g *gathering) game(parts []*part) *part {
	games := slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return !p.isGame() })
	if len(games) == 0 {
		return g.built
	}
	for _, second := range games[1:] {
		g.diags.Errorf(codeBadParts, second.doc.At("id"), "%s and %s are both games, and a bundle has one.", games[0].ID, second.ID).
			Also(games[0].doc.At("id"), "The other is here.").
			Advise(`Add "kind": "supplement" to the manifest of the one that adds to the other.`)
	}
	return games[0]
}

// join gives each project its place among the others.
func (c *build) join() {
	projects := make([]*source.Project, len(c.parts))
	for i, p := range c.parts {
		projects[i] = p.project
		root := p.project.Root
		if p != c.game {
			root.Bundled = source.BundledRoot(p.ID)
		}
		root.Requires = map[string]*source.Root{}
		for _, required := range p.requires {
			root.Requires[required.ID] = required.project.Root
			required.project.Root.Altered = true
		}
	}
	if len(c.game.needs()) < len(c.parts)-1 {
		c.game.project.Root.Altered = true
	}
	c.project.Root.Whole = len(c.built.needs()) == len(c.parts)-1
	source.Join(projects)
}

// needs finds the parts that one requires, directly or not.
func (p *part) needs() map[*part]bool {
	found := map[*part]bool{}
	for queue := slices.Clone(p.requires); len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; !found[next] {
			found[next] = true
			queue = append(queue, next.requires...)
		}
	}
	return found
}

// listParts tells the model which part declares what.
func (c *build) listParts() {
	if len(c.parts) == 1 {
		return
	}
	borrowed := c.built.needs()
	listed := map[*source.Project]*rulebook.Component{}
	for _, p := range c.parts {
		listed[p.project] = &rulebook.Component{
			ID: p.ID, Name: p.Name, Version: p.Version, Folder: p.project.Root.Shown, Borrowed: borrowed[p],
		}
		c.model.Parts = append(c.model.Parts, listed[p.project])
	}
	declarer := func(doc *source.Document) *rulebook.Component {
		owner, _ := c.project.Owner(doc.Path)
		return listed[owner]
	}
	for _, f := range c.model.Frameworks {
		if doc := c.schemas[f].doc; doc != nil {
			declarer(doc).Frameworks = append(declarer(doc).Frameworks, f.ID)
		}
	}
	for _, r := range c.tables {
		declarer(r.doc).Tables = append(declarer(r.doc).Tables, r.table.ID)
	}
	for _, t := range c.traits {
		if t.doc != nil {
			declarer(t.doc).Traits = append(declarer(t.doc).Traits, t.ID)
		}
	}
}

// nameRivals names the two parts, where they claim the same thing.
func (c *build) nameRivals(diags diag.List) {
	if len(c.parts) == 1 {
		return
	}
	ids := map[*source.Project]string{}
	for _, p := range c.parts {
		ids[p.project] = p.ID
	}
	for _, d := range diags {
		claims := d.Code == rulebook.CodeDuplicate || d.Code == rulebook.CodeRepeatedRow || d.Code == rulebook.CodeBadTable
		if !claims || len(d.Notes) == 0 {
			continue
		}
		second, _ := c.project.Owner(d.At.Path)
		first, _ := c.project.Owner(d.Notes[0].At.Path)
		if first != second {
			d.Detail += fmt.Sprintf("Both %s and %s claim it.\n", ids[first], ids[second])
		}
	}
}
