// Package ledger holds the stored state of elements, and the changes that make and revert it.
//
// A value is nil, a bool, a finite float64, a string, a []any of values or an
// [Object]. Values are shared between trees and entries, so nobody changes one in place.
package ledger

import (
	"slices"

	"fabled.example/fabledc/internal/ordered"
)

// An Object is a JSON object whose keys keep their order, as they do in a rule.
type Object = ordered.Map[any]

// A Member is one key of an Object, with its value.
type Member = ordered.Pair[any]

// An ID names an element within its tree. It is never given to another.
type ID int

// Root is the ID of the element at the top of every tree.
const Root ID = 1

// Equal reports whether two values are the same, the order of keys included.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	case Object:
		b, ok := b.(Object)
		return ok && slices.EqualFunc(a, b, equalMembers)
	}
	return a == b
}

func equalMembers(a, b Member) bool { return a.Key == b.Key && Equal(a.Value, b.Value) }

// Size is about the bytes that a value takes in JSON: a text's own, and 8 for every value and key.
func Size(value any) int {
	const each = 8
	size := each
	switch value := value.(type) {
	case string:
		size += len(value)
	case []any:
		for _, item := range value {
			size += Size(item)
		}
	case Object:
		for _, member := range value {
			size += each + len(member.Key) + Size(member.Value)
		}
	}
	return size
}
