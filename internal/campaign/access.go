package campaign

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A group is members by id, or by the two wildcards below, which also take in those who join later.
type group []string

const (
	everyMember = store.EveryMember
	everyGM     = store.EveryGM
)

func (g group) has(m *Member) bool {
	return slices.Contains(g, everyMember) || slices.Contains(g, m.ID) || m.Role == GM && slices.Contains(g, everyGM)
}

func (g group) String() string { return strings.Join(g, " ") }

func union(groups ...group) group {
	all := slices.Concat(groups...)
	slices.Sort(all)
	return slices.Compact(all)
}

// anyOf is union, as short as it can be.
func anyOf(groups ...group) group {
	all := union(groups...)
	if slices.Contains(all, everyMember) {
		return group{everyMember}
	}
	return all
}

// Readers are those that an element is shared with: in JSON, "all" or a list of members' ids.
type Readers struct {
	All     bool
	Members []string
}

// MarshalJSON writes "all" or the list.
func (r Readers) MarshalJSON() ([]byte, error) {
	if r.All {
		return json.Marshal("all")
	}
	return json.Marshal(r.Members)
}

// UnmarshalJSON reads "all" or a list.
func (r *Readers) UnmarshalJSON(data []byte) error {
	var word string
	r.All = json.Unmarshal(data, &word) == nil && word == "all"
	if !r.All && json.Unmarshal(data, &r.Members) != nil {
		return errors.New(`it must be "all" or a list of members' ids`)
	}
	return nil
}

// access says who may use a tree, besides the GMs. Nobody uses a removed one.
// Entries store it as JSON, to say who could fetch a sheet when an action ended.
type access struct {
	Owners  group `json:"owners,omitempty"`
	Readers group `json:"readers,omitempty"`
	Seen    bool  `json:"seen,omitzero"` // every other member is an onlooker
	Removed bool  `json:"removed,omitzero"`

	discarded bool
	veiled    int64 // players get none of its entries up to this seq
}

func newAccess(a store.Access) access {
	return access{strings.Fields(a.Owners), strings.Fields(a.Readers), a.Seen, a.Removed, a.Discarded, a.Veiled}
}

func (a access) stored() store.Access {
	return store.Access{
		Owners: a.Owners.String(), Readers: a.Readers.String(),
		Seen: a.Seen, Removed: a.Removed, Discarded: a.discarded, Veiled: a.veiled,
	}
}

// accesses are those of some sheets, by id.
type accesses map[string]access

// lookUp adds the present access of the sheets that are missing.
func (all accesses) lookUp(ctx context.Context, from store.Querier, campaign string, ids []string) error {
	ids = slices.DeleteFunc(union(ids), func(id string) bool {
		_, known := all[id]
		return known || id == ""
	})
	rows, err := store.Trees(ctx, from, campaign, ids)
	for _, row := range rows {
		all[row.ID] = newAccess(row.Access)
	}
	return err
}

// A standing is what a member is to a sheet. Each includes those before it.
type standing int

const (
	unknown standing = iota
	onlooker
	reader
	owner // or a GM
)

func (a access) standing(m *Member) standing {
	switch {
	case a.Removed:
		return unknown
	case a.ownedBy(m):
		return owner
	case a.Readers.has(m):
		return reader
	case a.Seen:
		return onlooker
	}
	return unknown
}

func (a access) ownedBy(m *Member) bool { return m.Role == GM || a.Owners.has(m) }

func (a access) mayAct(m *Member) bool { return a.standing(m) >= owner }

func (a access) mayRead(m *Member) bool { return a.standing(m) >= reader }

func (a access) knows(m *Member) bool { return a.standing(m) >= onlooker }

// clearance is the most secret thing that a member may read, if they may read the tree.
func (a access) clearance(m *Member) ledger.Secrecy {
	if m.Role == GM {
		return ledger.GM
	} else if a.Owners.has(m) {
		return ledger.Owner
	}
	return ledger.Open
}

// A right is what a request needs to have over a tree. Stored answers hold these numbers.
type right int

const (
	toRead right = iota
	toAct
	toRestore
	toHaveRemoved // to be told again of one's own removal
	toKnow
)

func (a access) check(m *Member, need right) error {
	switch {
	case need == toRestore && m.Role == GM && !a.discarded, need == toHaveRemoved && a.ownedBy(m):
		return nil
	case !a.knows(m):
		return NotFound("element")
	case need == toKnow:
		return nil
	case need == toRestore:
		return forbidden("Only a GM may restore a sheet.")
	case need == toRead && !a.mayRead(m):
		return forbidden("You see only this sheet's name and what is public. It is not shared with you.")
	case need != toRead && !a.mayAct(m):
		return forbidden("Only this element's owners and the GMs may do this.")
	}
	return nil
}

// cleared is the group of all who may read something of that secrecy.
func (a access) cleared(secrecy ledger.Secrecy) group {
	switch secrecy {
	case ledger.Open:
		return anyOf(a.Owners, a.Readers, group{everyGM})
	case ledger.Owner:
		return anyOf(a.Owners, group{everyGM})
	}
	return group{everyGM}
}

// knowers is the group of all who know the tree while it is in play.
func (a access) knowers() group {
	if a.Seen {
		return group{everyMember}
	}
	return a.cleared(ledger.Open)
}

// narrow leaves out of an earlier audience those who may not read now.
func (a access) narrow(audience group) group {
	readers := a.cleared(ledger.Open)
	if slices.Contains(audience, everyMember) {
		return readers
	}
	return slices.DeleteFunc(slices.Clone(audience), func(id string) bool { return !readers.has(&Member{ID: id}) })
}

// members checks the ids that a request gives under a key. A revoked member's is accepted if it was there before.
func (c *Caller) members(key string, ids []string, before group) (group, error) {
	g := union(ids)
	for _, id := range g {
		if c.roster.byID[id] == nil && (!IsID(id) || !slices.Contains(before, id)) {
			return nil, BadInput(key,
				"The %s must be members of this campaign, and %s is not the id of one.", key, rulebook.Quote(id))
		}
	}
	return g, nil
}

func (c *Caller) readers(r Readers, before group) (group, error) {
	if r.All {
		return group{everyMember}, nil
	}
	return c.members("readers", r.Members, before)
}
