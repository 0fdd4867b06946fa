package runtime

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// Sheets is the host of an action that reaches beyond its own sheet. A [Group] is one, in memory.
//
// Its methods are called while the action runs, and must not use a tree that the action has been lent.
type Sheets interface {
	// Sheet lends the action a tree, or returns nil if there is no such sheet or it has been removed. It is
	// called at most once for each id. Until Act returns, the host must start no other action on that tree.
	// An error ends the action, and Act returns it as it is.
	Sheet(id string) (*Tree, error)
	// Add gives an id to a sheet that the action has made, which the host keeps only if the action succeeds.
	Add(tree *Tree) (id string)
}

// hostError is an error of the Sheets, on its way out of a run.
type hostError struct{ error }

// ref is how rules refer to the node during a run: by its id in the run's first
// tree, and elsewhere by a negative number that holds its tree's place too.
func (n *node) ref() ledger.ID {
	if n.tree.place == 0 {
		return n.id
	}
	return -(n.id*rulebook.MaxSheets + ledger.ID(n.tree.place))
}

// element finds the node behind a ref. Every node that a run has met is there until the run ends.
func (r *run) element(ref ledger.ID) *node {
	if ref >= 0 {
		return r.tree.node(ref)
	}
	return r.trees[-ref%rulebook.MaxSheets].node(-ref / rulebook.MaxSheets)
}

// sheet brings a sheet into the run. It gives nil if there is none, or if allowed, which may be nil, refuses it.
func (r *run) sheet(id string, allowed func(id string) bool) (*Tree, error) {
	if id == r.tree.sheet {
		return r.tree, nil
	}
	if t, asked := r.byID[id]; asked || r.sheets == nil {
		return t, nil
	}
	t, err := r.sheets.Sheet(id)
	switch {
	case err != nil:
		return nil, hostError{err}
	case t == nil || allowed != nil && !allowed(id):
		r.remember(id, nil)
		return nil, nil
	case t == r.tree || t.book.model.Hash != r.model.Hash:
		return nil, faultf(codeStoredData, "The sheet %s is the acting one, or plays another rulebook.", rulebook.Quote(id))
	}
	if err := r.borrow(t); err != nil {
		return nil, err
	}
	r.remember(id, t)
	return t, nil
}

func (r *run) remember(id string, t *Tree) {
	if r.byID == nil {
		r.byID = map[string]*Tree{}
	}
	r.byID[id] = t
	if t != nil {
		t.sheet = id
	}
}

// borrow locks another tree until the run ends, and joins it.
func (r *run) borrow(t *Tree) error {
	if len(r.trees) == rulebook.MaxSheets {
		return faultf(codeTreeLimit, "An action may reach %d sheets, its own included.", rulebook.MaxSheets).
			advise("Give long lists of refs a max, and let one sheet stand for a crowd.")
	}
	t.mu.Lock()
	if err := t.resettle(); err != nil {
		t.mu.Unlock()
		return err
	}
	r.join(t)
	return nil
}

// others lists what the run did to the sheets besides its first.
func (r *run) others() (parts []ledger.Part) {
	for i, t := range r.trees[1:] {
		if len(t.changes) > 0 || t.created || t.removed {
			parts = slices.Grow(parts, len(r.trees)-1-i)
			parts = append(parts, ledger.Part{Sheet: t.sheet, Changes: t.changes, Created: t.created, Removed: t.removed})
		}
	}
	return parts
}

func (r *run) refs(n *node, name string) ([]ledger.ID, error) {
	c, _, fault := n.refs(name)
	if fault != nil {
		return nil, fault
	}
	if err := r.mayRead(n, ledger.Open, name); err != nil {
		return nil, err
	}
	ids := c.stored.([]any)
	sheets := make([]ledger.ID, 0, len(ids))
	for _, id := range ids {
		t, err := r.sheet(id.(string), nil)
		if err != nil {
			return nil, err
		}
		if t != nil && !t.removed {
			sheets = append(sheets, t.root.ref())
		}
	}
	return sheets, nil
}

func (r *run) setRefs(n *node, name string, given any) error {
	if err := n.checkWritable(); err != nil {
		return err
	}
	c, declared, fault := n.refs(name)
	if fault != nil {
		return fault
	}
	sheets, isList := given.([]any)
	if !isList {
		return faultf(rulebook.CodeBadWrite, "The refs %s take an array of sheets, not %s.", name, rulebook.Quote(given))
	}
	ids := []any{}
	var listed [rulebook.MaxSheets]bool
	for _, sheet := range sheets {
		t, err := r.sheetOf(sheet, "listed in the refs "+name)
		switch {
		case err != nil:
			return err
		case !slices.Contains(declared.Frameworks, t.root.kind.ID):
			return faultf(rulebook.CodeBadWrite, "The refs %s list sheets of %s, not of %s.",
				name, strings.Join(declared.Frameworks, " or "), t.root.kind.ID)
		case listed[t.place]:
			return faultf(rulebook.CodeBadWrite, "The refs %s would list one %s twice.", name, t.root.kind.ID).
				advise("Test with includes first, or pass [...new Set(sheets)].")
		case !t.removed:
			ids = append(ids, t.sheet)
		}
		listed[t.place] = true
	}
	if declared.Max != nil && len(ids) > *declared.Max {
		return noRoom(n.kind.Framework, name, *declared.Max)
	}
	n.tree.write(c, ids)
	return nil
}

// sheetOf wants a rule's value to be a root element. done completes "can be".
func (r *run) sheetOf(value any, done string) (*Tree, error) {
	ref, isElement := value.(ledger.ID)
	if !isElement {
		return nil, faultf(rulebook.CodeBadWrite, "Only a sheet can be %s, not %s.", done, rulebook.Quote(value))
	}
	n := r.element(ref)
	if n.parent != nil {
		return nil, faultf(rulebook.CodeBadWrite, "Only a sheet can be %s, and this %s lies in %s.", done, n.kind.ID, n.holder).
			advise("A sheet is an element that has no parent. Follow element.parent up to it.")
	}
	return n.tree, nil
}

func (r *run) createSheet(framework string, params any) (ledger.ID, error) {
	if r.sheets == nil {
		return 0, faultf(rulebook.CodeForbiddenCall, "This action makes a sheet, and has no host to keep it.").
			advise("From Go, play it in a Group.")
	}
	k, fault := r.tree.book.kind(framework)
	if fault != nil {
		return 0, fault
	}
	t := r.tree.book.newTree()
	if err := r.borrow(t); err != nil {
		return 0, err
	}
	root, err := r.constructFrom(k, params, place{tree: t})
	if err != nil {
		return 0, err
	}
	t.root, t.created, t.added = root, true, t.bytes
	r.remember(r.sheets.Add(t), t)
	return root.ref(), nil
}

func (r *run) removeSheet(n *node) error {
	if err := n.checkWritable(); err != nil {
		return err
	}
	t, err := r.sheetOf(n.ref(), "removed")
	if err == nil {
		t.removed = true
	}
	return err
}
