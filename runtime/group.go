package runtime

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A Group keeps sheets in memory, so that they can act on each other. It is safe
// for concurrent use: its actions happen one after another, each whole or not at all.
type Group struct {
	book *Rulebook

	mu      sync.Mutex
	ids     []string // every sheet's that there has been, in order
	trees   map[string]*Tree
	removed map[string]bool
	numbers map[string]int // for each Framework, one up to which its sheets' numbers are known to be taken
}

// NewGroup returns a group with no sheets.
func (r *Rulebook) NewGroup() *Group {
	return &Group{book: r, trees: map[string]*Tree{}, removed: map[string]bool{}, numbers: map[string]int{}}
}

// Create is [Rulebook.Create], and adds the tree.
func (g *Group) Create(id string, c Creation) (*Tree, ledger.Entry, error) {
	tree, entry, err := g.book.Create(c)
	if err != nil {
		return nil, entry, err
	}
	return tree, entry, g.Add(id, tree)
}

// Add takes in a tree, such as a restored one, under an id that the group has not had. It may be in no other group.
func (g *Group) Add(id string, tree *Tree) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.trees[id] != nil {
		return errors.New("the group already has a sheet " + rulebook.Quote(id))
	}
	g.ids, g.trees[id] = append(g.ids, id), tree
	return nil
}

// IDs lists the sheets that are not removed, oldest first.
func (g *Group) IDs() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.present(g.ids)
}

func (g *Group) present(ids []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return g.tree(id) == nil })
}

// Tree returns a sheet, or nil if there is none or it has been removed.
func (g *Group) Tree(id string) *Tree {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.tree(id)
}

func (g *Group) tree(id string) *Tree {
	if g.removed[id] {
		return nil
	}
	return g.trees[id]
}

func noSheet(id string) *Unknown {
	return faultf(rulebook.CodeUnknownSlot, "There is no sheet %s.", rulebook.Quote(id)).unknown()
}

// Act is [Tree.Act] on one of the sheets, with the others in reach.
// A sheet that the action makes is named for its Framework and the first free number: wolf-1, wolf-2.
func (g *Group) Act(sheet string, a Action) (ledger.Entry, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	tree := g.tree(sheet)
	if tree == nil {
		return ledger.Entry{}, noSheet(sheet)
	}
	before := len(g.ids)
	a.Sheet, a.Sheets = sheet, (*groupHost)(g)
	entry, err := tree.Act(a)
	if err != nil {
		for _, id := range g.ids[before:] {
			delete(g.trees, id)
			clear(g.numbers)
		}
		g.ids = g.ids[:before]
		return entry, err
	}
	if entry.Removed {
		g.removed[sheet] = true
	}
	for _, part := range entry.Others {
		if part.Removed {
			g.removed[part.Sheet] = true
		}
	}
	return entry, nil
}

// A groupHost is a Group whose lock is held.
type groupHost Group

func (g *groupHost) Sheet(id string) (*Tree, error) { return (*Group)(g).tree(id), nil }

func (g *groupHost) Add(tree *Tree) (id string) {
	framework := tree.root.kind.ID
	for id == "" || g.trees[id] != nil {
		g.numbers[framework]++
		id = framework + "-" + strconv.Itoa(g.numbers[framework])
	}
	g.ids, g.trees[id] = append(g.ids, id), tree
	return id
}

// Undo reverts an action of a sheet in all that it wrote, or in none. Every later
// action that wrote one of those must have been undone.
func (g *Group) Undo(sheet string, entry ledger.Entry) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	parts := entry.Parts(sheet)
	for i, part := range parts {
		var err error = noSheet(part.Sheet)
		if tree := g.trees[part.Sheet]; tree != nil && g.removed[part.Sheet] == part.Removed {
			err = tree.Apply(ledger.Revert(part.Changes))
		}
		if err != nil {
			for _, done := range parts[:i] {
				err = errors.Join(err, g.trees[done.Sheet].Apply(done.Changes))
			}
			return err
		}
	}
	for _, part := range parts {
		g.removed[part.Sheet] = part.Created
	}
	return nil
}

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
	return "", "", 0, faultf(rulebook.CodeUnknownField, "There is nothing at %s: %s has a length of %d.", path, name, len(ids)).unknown()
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
