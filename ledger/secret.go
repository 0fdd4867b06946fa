package ledger

import (
	"fmt"
	"slices"

	"fabled.example/fabledc/internal/ordered"
)

// A Secrecy says who may read something. Each is more secret than the one before.
//
// It also serves as a reader's clearance, which is the most secret thing that they may read on a sheet.
type Secrecy uint8

// The secrecies.
const (
	Open   Secrecy = iota // all who may read the sheet
	Owner                 // the sheet's owners, and the GMs
	GM                    // the GMs
	Nobody                // rules alone
)

var secrecyNames = []string{"open", "owner", "gm", "nobody"}

// SecrecyNamed reads a schema's word for a Secrecy. Any other word gives Open.
func SecrecyNamed(name string) Secrecy { return Secrecy(max(0, slices.Index(secrecyNames, name))) }

func (s Secrecy) String() string { return secrecyNames[s] }

// MarshalText writes the schema's word.
func (s Secrecy) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText refuses an unknown word, which must not pass for Open.
func (s *Secrecy) UnmarshalText(name []byte) error {
	if !slices.Contains(secrecyNames, string(name)) {
		return fmt.Errorf("%q is no secrecy", name)
	}
	*s = SecrecyNamed(string(name))
	return nil
}

// For returns what a reader with that clearance on the acting sheet may see of the entry.
// It has no Others, since each of those goes by the reader's clearance on its own sheet.
func (e Entry) For(clearance Secrecy) Entry {
	seen := Entry{
		Rolls:   upTo(clearance, e.Rolls, func(r Roll) Secrecy { return r.Secret }),
		Line:    upTo(clearance, e.Line, func(s Sentence) Secrecy { return s.Secret }),
		Changes: ChangesFor(e.Changes, clearance),
		Removed: e.Removed,
	}
	if e.Secret > clearance {
		return seen
	}
	ofInput := func(name string) Secrecy {
		secrecy, _ := e.SecretInputs.Get(name)
		return secrecy
	}
	seen.Element, seen.Framework, seen.Action, seen.Secret = e.Element, e.Framework, e.Action, e.Secret
	seen.Inputs = membersUpTo(clearance, e.Inputs, ofInput)
	seen.Targets = membersUpTo(clearance, e.Targets, ofInput)
	seen.SecretInputs = membersUpTo(clearance, e.SecretInputs, ofInput)
	return seen
}

// ChangesFor returns the changes that a reader with that clearance on their sheet may see.
// A Member keeps only its id, Framework and name, as the rest may hold secrets of its own.
func ChangesFor(changes []Change, clearance Secrecy) []Change {
	seen := upTo(clearance, changes, func(c Change) Secrecy { return c.Secret })
	for i, c := range seen {
		if c.Member != nil {
			name, _ := c.Member.Values.Get("name")
			seen[i].Member = &Element{ID: c.Member.ID, Framework: c.Member.Framework}
			seen[i].Member.Values.Set("name", name)
		}
	}
	return seen
}

// upTo copies the items that are no more secret than the clearance.
func upTo[T any](clearance Secrecy, items []T, secrecy func(T) Secrecy) (seen []T) {
	for _, item := range items {
		if secrecy(item) <= clearance {
			seen = append(seen, item)
		}
	}
	return seen
}

func membersUpTo[T any](clearance Secrecy, members ordered.Map[T], secrecy func(key string) Secrecy) ordered.Map[T] {
	return upTo(clearance, members, func(m ordered.Pair[T]) Secrecy { return secrecy(m.Key) })
}
