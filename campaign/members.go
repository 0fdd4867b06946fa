package campaign

import (
	"context"

	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/internal/rulebook"
)

// MaxMembers is the most members that a campaign may have at once.
const MaxMembers = 2000

// A Role says what a member may do.
type Role string

// The roles.
const (
	GM     Role = "gm"
	Player Role = "player"
)

// An Audience is a member's setting for who sees their lines and rolls.
type Audience string

// The settings.
const (
	ToEveryone Audience = "everyone"
	ToSelf     Audience = "self"
	ToGMs      Audience = "gm" // and to the member
)

// A Member is one person's place in one campaign. It must not be changed.
type Member struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Role     Role     `json:"role" enum:"gm,player"`
	Audience Audience `json:"audience,omitempty" enum:"everyone,self,gm" doc:"Shown only to the member."`
}

// An Invitation is a member with their token, which is never shown again.
type Invitation struct {
	Member
	Token string `json:"token"`
}

// A roster holds a campaign's members, without the revoked ones, as they were at a revision or later.
type roster struct {
	revision int64
	members  []*Member
	byID     map[string]*Member
}

func (s *Service) roster(ctx context.Context, campaign string, revision int64) (*roster, error) {
	if r := s.rosters.get(campaign); r != nil && r.revision == revision {
		return r, nil
	}
	r := &roster{revision: revision, byID: map[string]*Member{}}
	var row Member
	query := store.SQL(`SELECT id, name, role, audience FROM members WHERE campaign = $1 AND revoked = 0 ORDER BY joined`, campaign)
	err := s.store.Each(ctx, query, []any{&row.ID, &row.Name, &row.Role, &row.Audience}, func() error {
		r.byID[row.ID] = new(row)
		r.members = append(r.members, r.byID[row.ID])
		return nil
	})
	if err == nil {
		s.rosters.put(campaign, r, 1+len(r.members))
	}
	return r, err
}

// Members lists the campaign's members in the order that they joined.
func (c *Caller) Members() []Member {
	members := make([]Member, len(c.roster.members))
	for i, m := range c.roster.members {
		if members[i] = *m; m != c.Member {
			members[i].Audience = ""
		}
	}
	return members
}

// Invite adds a member, for a GM or the operator.
func (c *Caller) Invite(ctx context.Context, name string, role Role) (Invitation, error) {
	if err := c.mustManage(); err != nil {
		return Invitation{}, err
	}
	return write(ctx, c, func(ch *change) (in Invitation, err error) {
		if in.Name, err = CheckName(name); err != nil {
			return in, err
		}
		if role != GM && role != Player {
			return in, BadInput("role", `The role must be "gm" or "player", not %s.`, rulebook.Quote(string(role)))
		}
		if len(c.roster.members) >= MaxMembers {
			return in, BadInput("", "A campaign may have at most %d members. Revoke one first.", MaxMembers)
		}
		in.ID, in.Role, in.Token = c.service.options.IDs(), role, newToken()
		ch.changeRoster("", store.SQL(`INSERT INTO members (campaign, id, name, role, audience, token, joined, revoked)
			VALUES ($1, $2, $3, $4, 'everyone', $5, $6, 0)`, c.Campaign.ID, in.ID, in.Name, string(role), hash(in.Token), c.roster.revision))
		return in, nil
	})
}

// Reinvite replaces a member's token, for a GM or the operator. The old one stops working.
func (c *Caller) Reinvite(ctx context.Context, member string) (Invitation, error) {
	return c.endToken(ctx, member, newToken())
}

// Revoke removes a member, for a GM or the operator. Their elements and entries stay.
func (c *Caller) Revoke(ctx context.Context, member string) (Member, error) {
	ended, err := c.endToken(ctx, member, "")
	return ended.Member, err
}

func (c *Caller) endToken(ctx context.Context, member, next string) (Invitation, error) {
	if err := c.mustManage(); err != nil {
		return Invitation{}, err
	}
	return write(ctx, c, func(ch *change) (Invitation, error) {
		m := c.roster.byID[member]
		if m == nil {
			return Invitation{}, NotFound("member")
		}
		update := store.SQL(`UPDATE members SET revoked = 1 WHERE campaign = $1 AND id = $2`, c.Campaign.ID, m.ID)
		if next != "" {
			update = store.SQL(`UPDATE members SET token = $3 WHERE campaign = $1 AND id = $2`, c.Campaign.ID, m.ID, hash(next))
		}
		ch.changeRoster(m.ID, update)
		return Invitation{Member{ID: m.ID, Name: m.Name, Role: m.Role}, next}, nil
	})
}

// SetAudience says who sees the caller's lines and rolls from now on.
func (c *Caller) SetAudience(ctx context.Context, audience Audience) (Member, error) {
	if err := c.mustBeMember(); err != nil {
		return Member{}, err
	}
	return write(ctx, c, func(ch *change) (Member, error) {
		m := *c.Member
		if m.Audience = audience; audience != ToEveryone && audience != ToSelf && audience != ToGMs {
			return m, BadInput("audience", `The audience must be "everyone", "self" or "gm", not %s.`, rulebook.Quote(string(audience)))
		}
		ch.exec(nextRoster(c.Campaign.ID), store.SQL(`UPDATE members SET audience = $3 WHERE campaign = $1 AND id = $2`,
			c.Campaign.ID, m.ID, string(audience)))
		return m, nil
	})
}

// changeRoster tells every stream of a change to the members, and ends those of the given one.
func (ch *change) changeRoster(ended string, statement store.Statement) {
	ch.append(&record{Kind: KindNotice, Topic: "members", Ended: ended})
	ch.exec(nextRoster(ch.caller.Campaign.ID), statement)
}

func nextRoster(campaign string) store.Statement {
	return store.SQL(`UPDATE campaigns SET roster = roster + 1 WHERE id = $1`, campaign)
}
