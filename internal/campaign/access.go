package campaign

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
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
type access struct {
	owners, readers group
	removed         bool
}

func newAccess(stored store.Access) access {
	return access{strings.Fields(stored.Owners), strings.Fields(stored.Readers), stored.Removed}
}

func (a access) stored() store.Access {
	return store.Access{Owners: a.owners.String(), Readers: a.readers.String(), Removed: a.removed}
}

// A right is what a request needs to have over a tree. Stored answers hold these numbers.
type right int

const (
	toRead right = iota
	toAct
	toRestore
	toHaveRemoved // to be told again of one's own removal
)

func (a access) ownedBy(m *Member) bool { return m.Role == GM || a.owners.has(m) }

func (a access) mayAct(m *Member) bool { return !a.removed && a.ownedBy(m) }

func (a access) mayRead(m *Member) bool { return !a.removed && (a.ownedBy(m) || a.readers.has(m)) }

// knownTo reports whether a member may see that the tree exists: its row in a list, and the lines that they were told.
func (a access) knownTo(m *Member) bool { return m.Role == GM || a.mayRead(m) }

func (a access) check(m *Member, need right) error {
	switch {
	case need == toRestore && m.Role == GM, need == toHaveRemoved && a.ownedBy(m):
		return nil
	case !a.mayRead(m):
		return NotFound("element")
	case need == toRestore:
		return forbidden("Only a GM may restore a sheet.")
	case need != toRead && !a.mayAct(m):
		return forbidden("Only this element's owners and the GMs may do this.")
	}
	return nil
}

// everyone is the group of all who may read.
func (a access) everyone() group {
	if slices.Contains(a.readers, everyMember) {
		return group{everyMember}
	}
	return union(a.owners, a.readers, group{everyGM})
}

// chosenAudience applies the caller's setting to those who could be told.
func (c *Caller) chosenAudience(widest group) (audience group, whisper bool) {
	switch c.Member.Audience {
	case ToSelf:
		return group{c.Member.ID}, true
	case ToGMs:
		return group{c.Member.ID, everyGM}, true
	}
	return widest, c.leavesOut(widest)
}

// audience is that of the caller's line about a tree. A GM's setting counts only in the dice tray.
func (c *Caller) audience(a access) (audience group, whisper bool) {
	audience = a.everyone()
	if c.isGM() {
		return audience, c.leavesOut(audience)
	}
	return c.chosenAudience(audience)
}

// narrow leaves out of an earlier audience those who may no longer read.
func (a access) narrow(audience group) group {
	if slices.Contains(audience, everyMember) {
		return a.everyone()
	}
	return slices.DeleteFunc(slices.Clone(audience), func(id string) bool {
		return id != everyGM && !a.mayRead(&Member{ID: id})
	})
}

func (c *Caller) leavesOut(g group) bool {
	return slices.ContainsFunc(c.roster.members, func(m *Member) bool { return !g.has(m) })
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
