package runtime

import (
	"slices"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
)

// stored copies out what is kept of the node and all below it.
func (n *node) stored() *ledger.Element {
	e := &ledger.Element{ID: n.id, Framework: n.kind.ID, Migrations: len(n.kind.Migrations)}
	e.Values = n.fields(func(c *cell) any { return c.stored })
	e.Children, e.Collections = below(n, nil, (*node).stored)
	e.Refs = slices.DeleteFunc(n.allRefs(), func(refs ordered.Pair[[]string]) bool { return len(refs.Value) == 0 })
	return e
}

func (n *node) currentView() *View {
	if n.view == nil {
		v := &View{ID: n.id, Framework: n.kind.ID, Fields: n.fields(func(c *cell) any { return c.value }), Refs: n.allRefs()}
		v.Children, v.Collections = below(n, nil, (*node).currentView)
		n.view = v
	}
	return n.view
}

func (n *node) fields(value func(*cell) any) ledger.Object {
	fields := make(ledger.Object, len(n.kind.Fields))
	for i := range fields {
		fields[i] = ledger.Member{Key: n.kind.names[i], Value: value(&n.cells[i])}
	}
	return fields
}

func (n *node) allRefs() (lists ordered.Map[[]string]) {
	for i := len(n.kind.Fields); i < len(n.kind.names); i++ {
		stored := n.cells[i].stored.([]any)
		ids := make([]string, len(stored))
		for j, id := range stored {
			ids[j] = id.(string)
		}
		lists = append(lists, ordered.Pair[[]string]{Key: n.kind.names[i], Value: ids})
	}
	return lists
}

// below converts what lies in a node's slots and collections: in those that are wanted, or with nil in all.
func below[T any](n *node, wanted func(string) bool, convert func(*node) T) (children ordered.Map[T], lists ordered.Map[[]T]) {
	for _, child := range n.slots {
		if wanted == nil || wanted(child.holder) {
			children = append(children, ordered.Pair[T]{Key: child.holder, Value: convert(child)})
		}
	}
	for i := range n.collections {
		name := n.kind.Collections[i].Key
		if wanted != nil && !wanted(name) {
			continue
		}
		members := make([]T, len(n.collections[i].members))
		for j, member := range n.collections[i].members {
			members[j] = convert(member)
		}
		lists = append(lists, ordered.Pair[[]T]{Key: name, Value: members})
	}
	return children, lists
}

// same compares two views of one element, whose children are the same only if they are one *View.
func (v *View) same(other *View) bool {
	return ledger.Equal(v.Fields, other.Fields) && slices.Equal(v.Children, other.Children) &&
		sameLists(v.Collections, other.Collections) && sameLists(v.Refs, other.Refs)
}

func sameLists[T comparable](a, b ordered.Map[[]T]) bool {
	return slices.EqualFunc(a, b, func(a, b ordered.Pair[[]T]) bool { return slices.Equal(a.Value, b.Value) })
}
