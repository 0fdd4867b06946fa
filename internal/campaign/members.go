package campaign

import (
	"context"

	"fabled.example/fabledc/internal/campaign/store"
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

func (s *Service) newInvitation(name string, role Role) Invitation {
	return Invitation{Member{ID: s.options.IDs(), Name: name, Role: role}, NewToken()}
}

// add stores the member, as one who joins at a revision of the roster.
func (in Invitation) add(campaign string, revision int64) store.Statement {
	row := store.Member{ID: in.ID, Name: in.Name, Role: string(in.Role), Audience: string(ToEveryone), Token: Hash(in.Token)}
	return store.AddMember(campaign, row, revision)
}

// Members lists the campaign's members in the order that they joined.
func (c *Caller) Members() []Member {
	members := make([]Member, len(c.roster.members))
	for i, m := range c.roster.members {
		members[i] = *m
		if m != c.Member {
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
		if in.Name, err = c.roster.nameFor(name, nil); err != nil {
			return in, err
		}
		if role != GM && role != Player {
			return in, BadInput("role", `The role must be "gm" or "player", not %s.`, rulebook.Quote(string(role)))
		}
		if len(c.roster.members) >= MaxMembers {
			return in, BadInput("", "A campaign may have at most %d members. Revoke one first.", MaxMembers)
		}
		in = c.service.newInvitation(in.Name, role)
		ch.changeRoster("", in.add(c.Campaign.ID, c.roster.of.Roster))
		return in, nil
	})
}

// RenameMember gives a member another name, for them, a GM or the operator. Earlier entries keep the old one.
func (c *Caller) RenameMember(ctx context.Context, member, name string) (Member, error) {
	if c.Member == nil || c.Member.ID != member {
		if err := c.mustManage(); err != nil {
			return Member{}, err
		}
	}
	return write(ctx, c, func(ch *change) (Member, error) {
		m := c.roster.byID[member]
		if m == nil {
			return Member{}, NotFound("member")
		}
		name, err := c.roster.nameFor(name, m)
		if err != nil {
			return Member{}, err
		}
		ch.changeRoster("", store.RenameMember(c.Campaign.ID, m.ID, name))
		return Member{ID: m.ID, Name: name, Role: m.Role}, nil
	})
}

// Reinvite replaces a member's token, for a GM or the operator. The old one stops working.
func (c *Caller) Reinvite(ctx context.Context, member string) (Invitation, error) {
	return c.endToken(ctx, member, NewToken())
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
		update := store.RevokeMember(c.Campaign.ID, m.ID)
		if next != "" {
			update = store.SetToken(c.Campaign.ID, m.ID, Hash(next))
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
		m.Audience = audience
		if audience != ToEveryone && audience != ToSelf && audience != ToGMs {
			return m, BadInput("audience", `The audience must be "everyone", "self" or "gm", not %s.`,
				rulebook.Quote(string(audience)))
		}
		ch.Add(store.NextRoster(c.Campaign.ID), store.SetAudience(c.Campaign.ID, m.ID, string(audience)))
		return m, nil
	})
}

// changeRoster tells every stream of a change to the members or the name, and ends those of the given member.
func (ch *change) changeRoster(ended string, statement store.Statement) {
	ch.append(&record{Kind: KindNotice, Topic: "members", Ended: ended})
	ch.Add(store.NextRoster(ch.caller.Campaign.ID), statement)
}
