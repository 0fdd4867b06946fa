package campaign

import (
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// eachElement is View.Walk, without the cost of the paths.
func eachElement(e *runtime.View, visit func(*runtime.View)) {
	visit(e)
	for _, child := range e.Children {
		eachElement(child.Value, visit)
	}
	for _, collection := range e.Collections {
		for _, member := range collection.Value {
			eachElement(member, visit)
		}
	}
}

// indexElements finds each element in and below a root by its ID.
func indexElements(root *runtime.View) map[ledger.ID]*runtime.View {
	elements := map[ledger.ID]*runtime.View{}
	eachElement(root, func(e *runtime.View) { elements[e.ID] = e })
	return elements
}

// eachRefs visits every list of sheets in and below a root.
func eachRefs(root *runtime.View, visit func(ids []string)) {
	eachElement(root, func(e *runtime.View) {
		for _, list := range e.Refs {
			visit(list.Value)
		}
	})
}

// convertBelow converts an element's children and members.
func convertBelow[T any](
	e *runtime.View, convert func(*runtime.View) T,
) (children ordered.Map[T], collections ordered.Map[[]T]) {
	for slot, child := range e.Children.All() {
		children.Set(slot, convert(child))
	}
	for name, views := range e.Collections.All() {
		members := make([]T, len(views))
		for i, member := range views {
			members[i] = convert(member)
		}
		collections.Set(name, members)
	}
	return children, collections
}

// idsIn reads a stored list of sheets' ids.
func idsIn(list ledger.Value) (ids []string) {
	items, _ := list.Any.([]any)
	for _, item := range items {
		if id, ok := item.(string); ok {
			ids = append(ids, id)
		}
	}
	return ids
}
