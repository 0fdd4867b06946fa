package runtime

import (
	"sync"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A Tree is a sheet: one live element with all that it holds. It is safe for concurrent
// use: its actions happen one after another, each whole or not at all.
type Tree struct {
	book *Rulebook

	mu    sync.Mutex
	root  *node
	nodes map[ledger.ID]*node
	next  ledger.ID
	size  int // the nodes that are not detached
	bytes int // the size of their stored values
	cost  int // the sum of their cells' costs

	draft
	run       run // of those that start here; reused, to spare each action an allocation
	unsettled []*cell
}

func (r *Rulebook) newTree() *Tree {
	return &Tree{book: r, nodes: map[ledger.ID]*node{}, next: ledger.Root}
}

// View returns every current value of the tree. Later actions leave a View as it is.
func (t *Tree) View() *View {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.root.currentView()
}

// Get returns the current value at a path such as hp, lamp.oil, pack.length or tags.1.
func (t *Tree) Get(path string) (any, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := t.root.kind.FieldIndex(path); i >= 0 { // the usual case needs no view
		return t.root.cells[i].value, nil
	}
	return t.root.currentView().Get(path)
}

// Find returns the element at a path such as lamp or pack.0. The empty path is the root.
func (t *Tree) Find(path string) (ledger.ID, error) {
	view, err := t.View().At(path)
	if err != nil {
		return 0, err
	}
	return view.ID, nil
}

// Framework returns an element's Framework, or nil if the tree has no such element.
func (t *Tree) Framework(id ledger.ID) *rulebook.Framework {
	t.mu.Lock()
	defer t.mu.Unlock()
	if n := t.node(id); n != nil {
		return n.kind.Framework
	}
	return nil
}

// node gives nil if there is none. To a caller, 0 is the root.
func (t *Tree) node(id ledger.ID) *node {
	if id == 0 || id == ledger.Root {
		return t.root
	}
	return t.nodes[id]
}

func noElement(id ledger.ID) *Unknown {
	return faultf(rulebook.CodeUnknownSlot, "There is no element %d in this tree.", id).unknown()
}
