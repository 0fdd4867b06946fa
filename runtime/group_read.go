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
	id, rest, _, err = g.locate(sheet, path)
	return id, rest, err
}

// locate also gives the length of the refs that the path ends by asking for, or else -1.
func (g *Group) locate(sheet, path string) (id, rest string, length int, err error) {
	tree := g.Tree(sheet)
	if tree == nil {
		return "", "", 0, noSheet(sheet)
	}
	if !g.book.hasRefs {
		return sheet, path, -1, nil
	}
	owner, rest := tree.View().Split(path)
	name, rest, _ := strings.Cut(rest, ".")
	if _, isRefs := owner.Refs.Get(name); !isRefs {
		return sheet, path, -1, nil
	}
	ids := g.Refs(owner, name)
	if rest == "length" {
		return sheet, path, len(ids), nil
	}
	step, rest, _ := strings.Cut(rest, ".")
	if i, isIndex := rulebook.PathIndex(step); isIndex && i < len(ids) {
		return g.locate(ids[i], rest)
	}
	return "", "", 0, faultf(rulebook.CodeUnknownField,
		"There is nothing at %s: %s has a length of %d.", path, name, len(ids)).unknown()
}

// Get is [Tree.Get] with a path that may cross refs, such as band.0.hp or band.length.
func (g *Group) Get(sheet, path string) (any, error) {
	id, rest, length, err := g.locate(sheet, path)
	if err != nil {
		return nil, err
	}
	if length >= 0 {
		return float64(length), nil
	}
	return g.existing(id).Get(rest)
}

// Find is [Tree.Find] with a path that may cross refs. It also returns the element's sheet.
func (g *Group) Find(sheet, path string) (id string, element ledger.ID, err error) {
	id, rest, err := g.Locate(sheet, path)
	if err == nil {
		element, err = g.existing(id).Find(rest)
	}
	return id, element, err
}

// existing returns a sheet that was found a moment ago, even if it has been removed since.
func (g *Group) existing(id string) *Tree {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.trees[id]
}

// Options is [Tree.Options]. Targets come as their ids, labelled with their names.
func (g *Group) Options(sheet string, element ledger.ID, in *rulebook.Input) []rulebook.Option {
	options := []rulebook.Option{}
	if tree := g.Tree(sheet); tree != nil && !in.IsTarget() {
		return tree.Options(element, in)
	}
	for _, id := range g.IDs() {
		if tree := g.existing(id); in.IsTarget() && slices.Contains(in.OptionsFrom.Sheets, tree.Framework(ledger.Root).ID) {
			name, _ := tree.Get("name")
			options = append(options, rulebook.Option{Value: id, Label: rulebook.Show(name)})
		}
	}
	return options
}
