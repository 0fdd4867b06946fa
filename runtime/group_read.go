package runtime

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// Refs lists the sheets in one of an element's refs, without the removed.
func (g *Group) Refs(element *View, name string) []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	ids, _ := element.Refs.Get(name)
	return g.present(ids)
}

// Locate follows a path through refs, and returns the last sheet that it reaches with the path from there:
// band.0.lamp.oil gives the first of the band and lamp.oil. The path band.length stays where it is.
func (g *Group) Locate(sheet, path string) (id, rest string, err error) {
	at, err := g.locate(sheet, path)
	return at.sheet, at.path, err
}

// A location is where a path leaves the last refs.
type location struct {
	tree        *Tree
	sheet, path string
	length      any // of the refs, if that is what the path ends by asking for
}

func (g *Group) locate(sheet, path string) (location, error) {
	at := location{tree: g.Tree(sheet), sheet: sheet, path: path}
	if at.tree == nil {
		return location{}, noSheet(sheet)
	}
	if !g.book.hasRefs {
		return at, nil
	}
	owner, rest := at.tree.View().Split(path)
	name, rest, _ := strings.Cut(rest, ".")
	if _, isRefs := owner.Refs.Get(name); !isRefs {
		return at, nil
	}
	ids := g.Refs(owner, name)
	if rest == "length" {
		at.length = float64(len(ids))
		return at, nil
	}
	step, rest, _ := strings.Cut(rest, ".")
	if i, isIndex := rulebook.PathIndex(step); isIndex && i < len(ids) {
		return g.locate(ids[i], rest)
	}
	return location{}, faultf(rulebook.CodeUnknownField,
		"There is nothing at %s: %s has a length of %d.", path, name, len(ids)).unknown()
}

// Get is [Tree.Get] with a path that may cross refs, such as band.0.hp or band.length.
func (g *Group) Get(sheet, path string) (any, error) {
	at, err := g.locate(sheet, path)
	if err != nil || at.length != nil {
		return at.length, err
	}
	return at.tree.Get(at.path)
}

// Find is [Tree.Find] with a path that may cross refs. It also returns the element's sheet.
func (g *Group) Find(sheet, path string) (id string, element ledger.ID, err error) {
	at, err := g.locate(sheet, path)
	if err == nil {
		element, err = at.tree.Find(at.path)
	}
	return at.sheet, element, err
}

// Options is [Tree.Options]. Targets come as their ids, labelled with their names.
func (g *Group) Options(sheet string, element ledger.ID, in *rulebook.Input) []rulebook.Option {
	options := []rulebook.Option{}
	if tree := g.Tree(sheet); tree != nil && !in.IsTarget() {
		return tree.Options(element, in)
	}
	for _, id := range g.IDs() {
		tree := g.Tree(id)
		if tree != nil && in.IsTarget() && slices.Contains(in.OptionsFrom.Sheets, tree.Framework(ledger.Root).ID) {
			name, _ := tree.Get("name")
			options = append(options, rulebook.Option{Value: id, Label: rulebook.Show(name)})
		}
	}
	return options
}
