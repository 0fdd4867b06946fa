package campaign

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"fabled.example/fabledc/internal/campaign/store"
)

// A roster holds a campaign's members, without the revoked ones, as they were at a revision or later.
type roster struct {
	of      store.Campaign // at that revision; its Seq is out of date
	members []*Member
	byID    map[string]*Member
	byToken map[string]*Member // by its hash
	byName  map[string]*Member // by nameKey
}

// roster reads the members, unless they are cached at the campaign's revision.
func (s *Service) roster(ctx context.Context, of store.Campaign) (*roster, error) {
	switch cached := s.rosters.Get(of.ID); {
	case cached == nil || cached.of.Imported != of.Imported:
		// The campaign may have been erased and imported again, with other states under the same versions.
		s.trees.DropAll(of.ID)
	case cached.of.Roster == of.Roster && cached.of.Bundle == of.Bundle:
		return cached, nil
	}
	rows, err := store.Members(ctx, s.store, of.ID)
	if err != nil {
		return nil, err
	}
	r := &roster{of: of, byID: map[string]*Member{}, byToken: map[string]*Member{}, byName: map[string]*Member{}}
	for _, row := range rows {
		// Members who were stored with the same name are told apart too.
		m := &Member{row.ID, r.freeName(row.Name, nil), Role(row.Role), Audience(row.Audience)}
		r.members = append(r.members, m)
		r.byID[m.ID], r.byToken[row.Token], r.byName[nameKey(m.Name)] = m, m, m
	}
	s.rosters.Put(of.ID, r, 1+len(r.members))
	return r, nil
}

// nameFor checks a name for a member, who is nil if new, and makes it unlike the others'.
func (r *roster) nameFor(name string, m *Member) (string, error) {
	name, err := CheckName(name)
	if err != nil {
		return "", err
	}
	return r.freeName(name, m), nil
}

// freeName numbers a name that a member other than m has: the second Cara is "Cara (2)".
func (r *roster) freeName(name string, m *Member) string {
	free := name
	for number := 2; ; number++ {
		if holder := r.byName[nameKey(free)]; holder == nil || holder == m {
			return free
		}
		free = fmt.Sprintf("%s (%d)", name, number)
	}
}

// nameKey is the same for names that differ only in case, spacing or how their accents are encoded.
func nameKey(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(name))), " ")
}
