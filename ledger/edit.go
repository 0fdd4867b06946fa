package ledger

import (
	"slices"
	"strconv"
	"unicode/utf8"
)

const (
	// longValue is the Size from which a value's change is stored as edits.
	longValue = 256
	// editOverhead is about what an Edit takes in JSON, besides its two runs.
	editOverhead = 32
	// maxSkipped is how many items may be put in or taken out at one place before the rest of a list counts as new.
	maxSkipped = 64
)

// An Edit replaces one run of a text's bytes, a list's items or an object's members.
// It counts places in the value as the edits before it have left it.
type Edit struct {
	Path []string `json:"path,omitempty"` // the keys and places that lead from the field to that text, list or object
	At   int      `json:"at"`
	Old  Value    `json:"old"` // the run that goes: a text, a list or an object, perhaps empty
	New  Value    `json:"new"` // the run that comes in its place
}

// Shortened returns the change as it is stored: a small change to a long value
// has Edits in place of Old and New. Any other change comes back as it is.
func (c Change) Shortened() Change {
	if c.Op != Set {
		return c
	}
	edits := diff(nil, c.Old.Any, c.New.Any)
	size := 0
	for _, e := range edits {
		size += editOverhead + Size(e.Old.Any) + Size(e.New.Any)
	}
	if edits != nil && size < Size(c.New.Any) {
		c.Old, c.New, c.Edits = Value{}, Value{}, edits
	}
	return c
}

// Result returns what a Set stores in a field that holds current. It reports false if the Edits do not fit that.
func (c Change) Result(current any) (value any, ok bool) {
	if c.Edits == nil {
		return c.New.Any, true
	}
	for _, e := range c.Edits {
		if current, ok = e.apply(current, e.Path); !ok {
			return nil, false
		}
	}
	return current, true
}

// diff returns nil unless both values are long, and of one kind.
func diff(path []string, from, to any) []Edit {
	if Size(from) < longValue || Size(to) < longValue {
		return nil
	}
	switch from := from.(type) {
	case string:
		if to, ok := to.(string); ok {
			return diffTexts(path, from, to)
		}
	case []any:
		if to, ok := to.([]any); ok {
			return diffRuns(path, from, to, Equal, func(place int, a, b any) []Edit {
				return diff(append(slices.Clip(path), strconv.Itoa(place)), a, b)
			})
		}
	case Object:
		if to, ok := to.(Object); ok {
			return diffRuns(path, from, to, equalMembers, func(_ int, a, b Member) []Edit {
				if a.Key != b.Key {
					return nil
				}
				return diff(append(slices.Clip(path), a.Key), a.Value, b.Value)
			})
		}
	}
	return nil
}

// diffTexts leaves out the start and the end that the texts share, in whole characters.
func diffTexts(path []string, from, to string) []Edit {
	shorter := min(len(from), len(to))
	head, tail := 0, 0
	for head < shorter && from[head] == to[head] {
		head++
	}
	for head > 0 && head < shorter && !utf8.RuneStart(from[head]) {
		head--
	}
	for tail < shorter-head && from[len(from)-1-tail] == to[len(to)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(from[len(from)-tail]) {
		tail--
	}
	return []Edit{{path, head, Value{from[head : len(from)-tail]}, Value{to[head : len(to)-tail]}}}
}

// diffRuns compares two lists or two objects. within gives the edits inside one item that was replaced, or nil.
func diffRuns[S ~[]T, T any](path []string, from, to S, equal func(a, b T) bool, within func(int, T, T) []Edit) []Edit {
	for len(from) > 0 && len(to) > 0 && equal(from[len(from)-1], to[len(to)-1]) {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	var edits []Edit
	for place := 0; len(from)+len(to) > 0; {
		gone, come := nextMatch(from, to, equal)
		switch {
		case gone+come == 0:
			gone, come = 1, 1
		case gone != come:
			edits = append(edits, Edit{path, place, Value{from[:gone]}, Value{to[:come]}})
		default:
			for i := range gone {
				inner := within(place+i, from[i], to[i])
				if inner == nil && !equal(from[i], to[i]) {
					inner = []Edit{{path, place + i, Value{from[i : i+1]}, Value{to[i : i+1]}}}
				}
				edits = append(edits, inner...)
			}
		}
		from, to, place = from[gone:], to[come:], place+come
	}
	return edits
}

// nextMatch finds the fewest items to skip on each side for the next two to be equal. Failing that, it skips all.
func nextMatch[T any](from, to []T, equal func(a, b T) bool) (gone, come int) {
	for skipped := range maxSkipped + 1 {
		for gone := max(0, skipped-len(to)+1); gone <= min(skipped, len(from)-1); gone++ {
			if equal(from[gone], to[skipped-gone]) {
				return gone, skipped - gone
			}
		}
	}
	return len(from), len(to)
}

// apply returns an edited copy of a value. path is what is left of the Edit's.
func (e Edit) apply(value any, path []string) (any, bool) {
	switch value := value.(type) {
	case string:
		old, wasText := e.Old.Any.(string)
		text, isText := e.New.Any.(string)
		edited, ok := splice([]byte(value), e.At, []byte(old), []byte(text), func(a, b byte) bool { return a == b })
		return string(edited), ok && wasText && isText && len(path) == 0 && utf8.Valid(edited)
	case []any:
		if len(path) == 0 {
			return splice(value, e.At, e.Old.Any, e.New.Any, Equal)
		}
		if i, err := strconv.Atoi(path[0]); err == nil && i >= 0 && i < len(value) {
			item, ok := e.apply(value[i], path[1:])
			return slices.Replace(slices.Clone(value), i, i+1, item), ok
		}
	case Object:
		if len(path) == 0 {
			return splice(value, e.At, e.Old.Any, e.New.Any, equalMembers)
		}
		member, _ := value.Get(path[0])
		member, ok := e.apply(member, path[1:])
		value = slices.Clone(value)
		value.Set(path[0], member)
		return value, ok
	}
	return nil, false
}

// splice reports false unless the old run is there, and both runs are of the whole's type.
func splice[S ~[]T, T any](whole S, at int, oldRun, newRun any, equal func(a, b T) bool) (S, bool) {
	gone, goneFits := oldRun.(S)
	come, comeFits := newRun.(S)
	if !goneFits || !comeFits || at < 0 || at > len(whole)-len(gone) {
		return nil, false
	}
	edited := append(make(S, 0, len(whole)-len(gone)+len(come)), whole[:at]...)
	edited = append(append(edited, come...), whole[at+len(gone):]...)
	return edited, slices.EqualFunc(whole[at:at+len(gone)], gone, equal)
}

func revertEdits(edits []Edit) []Edit {
	var reverted []Edit
	for _, e := range slices.Backward(edits) {
		e.Old, e.New = e.New, e.Old
		reverted = append(reverted, e)
	}
	return reverted
}
