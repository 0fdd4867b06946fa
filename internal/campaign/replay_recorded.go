package campaign

import (
	"slices"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/ledger"
)

// A recordedState is a tree as its entries' writes alone leave it. No rule runs and no limit
// applies, so it follows an entry that today's engine would refuse or work out otherwise.
type recordedState struct {
	state    ledger.State
	elements map[ledger.ID]*ledger.Element
}

// follow makes an entry's writes, and fails if they do not start from the state so far.
func (s *recordedState) follow(r *record) error {
	if r.State != nil {
		*s = recordedState{elements: map[ledger.ID]*ledger.Element{}}
		if json.Unmarshal(r.State, &s.state) != nil || !s.index(s.state.Root) {
			return mismatchf("its state cannot be read")
		}
		return nil
	}
	for _, change := range r.Changes {
		if e := s.elements[change.Element]; e == nil || !s.apply(e, change) {
			return mismatchf("its write to %s does not follow from the entries before it", change.Name)
		}
	}
	return nil
}

func (s *recordedState) apply(e *ledger.Element, change ledger.Change) (fits bool) {
	if change.Op == ledger.Set {
		current, _ := e.Values.Get(change.Name)
		value, fits := change.Result(current)
		e.Values.Set(change.Name, value)
		return fits && (change.Edits != nil || ledger.Equal(current, change.Old.Any))
	}
	if change.Op == ledger.Refs {
		ids, _ := e.Refs.Get(change.Name)
		e.Refs.Set(change.Name, idsIn(change.New))
		return slices.Equal(ids, idsIn(change.Old))
	}
	members, _ := e.Collections.Get(change.Name)
	at := change.Index
	switch {
	case change.Member == nil || at < 0:
		return false
	case change.Op == ledger.Attach && at <= len(members):
		e.Collections.Set(change.Name, slices.Insert(members, at, change.Member))
		return s.index(change.Member)
	case change.Op == ledger.Detach && at < len(members) && members[at].ID == change.Member.ID:
		e.Collections.Set(change.Name, slices.Delete(members, at, at+1))
		return true
	}
	return false
}

// index notes an element and all below it, and reports whether none is missing.
func (s *recordedState) index(e *ledger.Element) bool {
	if e == nil {
		return false
	}
	s.elements[e.ID] = e
	s.state.Next = max(s.state.Next, e.ID+1)
	whole := true
	for _, child := range e.Children.All() {
		whole = whole && s.index(child)
	}
	for _, members := range e.Collections.All() {
		for _, member := range members {
			whole = whole && s.index(member)
		}
	}
	return whole
}

func (s *recordedState) save() []byte {
	data, _ := json.Marshal(s.state) // which was all read from JSON
	return data
}
