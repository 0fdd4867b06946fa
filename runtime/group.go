package runtime

import (
	"errors"
	"slices"
	"strconv"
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
	undone  map[string]bool // those whose creation was undone, which stay removed
	numbers map[string]int  // for each Framework, one up to which its sheets' numbers are known to be taken
}

// NewGroup returns a group with no sheets.
func (r *Rulebook) NewGroup() *Group {
	return &Group{
		book: r, trees: map[string]*Tree{}, removed: map[string]bool{}, undone: map[string]bool{}, numbers: map[string]int{},
	}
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

// SetRemoved removes a sheet as ledger.remove does, or brings a removed one back. It is an error if that changes nothing.
func (g *Group) SetRemoved(id string, removed bool) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.trees[id] == nil || g.undone[id] || g.removed[id] == removed {
		return noSheet(id)
	}
	g.removed[id] = removed
	return nil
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
		g.removed[part.Sheet], g.undone[part.Sheet] = part.Created, part.Created
	}
	return nil
}
