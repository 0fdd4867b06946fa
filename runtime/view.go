package runtime

import (
	"fmt"
	"strconv"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A View is an element's current values at one moment, derived ones included. It must
// not be changed. An element in and below which nothing changed keeps the same *View.
type View struct {
	ID          ledger.ID            `json:"id"`
	Framework   string               `json:"framework"`
	Fields      ledger.Object        `json:"fields"`
	Children    ordered.Map[*View]   `json:"children"`
	Collections ordered.Map[[]*View] `json:"collections"`
	// Refs holds the ids of other sheets as they were last set, so some may have been removed since.
	Refs ordered.Map[[]string] `json:"refs,omitempty"`
}

// Get returns the value at a path such as hp, lamp.oil, pack.length or tags.1.
func (v *View) Get(path string) (any, error) {
	found, err := v.follow(path)
	switch found.(type) {
	case *View, []*View:
		return nil, &Unknown{Code: rulebook.CodeUnknownField,
			Message: fmt.Sprintf("%s is not a value: go on to one of its fields.", rulebook.Quote(path))}
	}
	return found, err
}

// At returns the element at a path such as lamp or pack.0. The empty path is v itself.
func (v *View) At(path string) (*View, error) {
	found, err := v.follow(path)
	element, ok := found.(*View)
	if err == nil && !ok {
		err = &Unknown{Code: rulebook.CodeUnknownSlot, Message: fmt.Sprintf("%s is not an element.", rulebook.Quote(path))}
	}
	return element, err
}

// Split cuts a path after the last element that it passes: pack.0.tags.1 gives that member and tags.1.
func (v *View) Split(path string) (owner *View, rest string) {
	owner, rest = v, path
	var at any = v
	for {
		step, after, more := strings.Cut(path, ".")
		next, ok := advance(at, step)
		if !more || !ok {
			return owner, rest
		}
		if element, isElement := next.(*View); isElement {
			owner, rest = element, after
		}
		at, path = next, after
	}
}

// Find returns the element with that ID, in or below v, or nil.
func (v *View) Find(id ledger.ID) (found *View) {
	v.Walk(func(_ string, v *View) {
		if v.ID == id {
			found = v
		}
	})
	return found
}

// Walk visits v and each element below it, with its path from v.
func (v *View) Walk(visit func(path string, v *View)) { v.walk("", visit) }

func (v *View) walk(path string, visit func(string, *View)) {
	visit(path, v)
	for slot, child := range v.Children.All() {
		child.walk(joinPath(path, slot), visit)
	}
	for name, members := range v.Collections.All() {
		for i, member := range members {
			member.walk(joinPath(path, name)+"."+strconv.Itoa(i), visit)
		}
	}
}

func (v *View) follow(path string) (any, error) {
	var at any = v
	for rest, more := path, path != ""; more; {
		before := path[:len(path)-len(rest)]
		var step string
		step, rest, more = strings.Cut(rest, ".")
		next, ok := advance(at, step)
		if !ok {
			return nil, deadEnd(at, before, step)
		}
		at = next
	}
	return at, nil
}

func advance(at any, step string) (any, bool) {
	switch at := at.(type) {
	case *View:
		if value, ok := at.Fields.Get(step); ok {
			return value, true
		}
		if child, ok := at.Children.Get(step); ok {
			return child, true
		}
		return at.Collections.Get(step)
	case ledger.Object:
		return at.Get(step)
	case []*View:
		return item(at, step)
	case []any:
		return item(at, step)
	}
	return nil, false
}

func item[T any](list []T, step string) (any, bool) {
	if i, ok := rulebook.PathIndex(step); ok && i < len(list) {
		return list[i], true
	}
	return float64(len(list)), step == "length"
}

func deadEnd(at any, before, step string) *Unknown {
	owner := strings.TrimSuffix(before, ".")
	var why string
	var known []string
	switch at := at.(type) {
	case *View:
		why = fmt.Sprintf("the Framework %s has no such field", at.Framework)
		if _, isRefs := at.Refs.Get(step); isRefs {
			why = "it lists other sheets, which only a Group's paths reach"
		}
		known = append(append(at.Fields.Keys(), at.Children.Keys()...), at.Collections.Keys()...)
	case ledger.Object:
		why, known = owner+" has no such key", at.Keys()
	case []*View:
		why = fmt.Sprintf("%s has a length of %d", owner, len(at))
	default:
		why = owner + " is " + rulebook.Quote(at)
	}
	u := &Unknown{Code: rulebook.CodeUnknownField, Message: fmt.Sprintf("There is nothing at %s%s: %s.", before, step, why)}
	if near := diag.Nearest(step, known); near != "" {
		u.Near = before + near
	}
	return u
}
