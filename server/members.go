package server

import (
	"net/http"

	"fabled.example/fabledc/internal/campaign"
)

type (
	naming struct {
		Name string `json:"name"`
	}
	newCampaign struct {
		Name string  `json:"name"`
		GM   *string `json:"gm,omitempty" doc:"The name of a first GM, who is invited in the same commit."`
	}
	madeCampaign struct {
		campaign.Campaign
		GM *invitationLink `json:"gm,omitzero"`
	}
	campaignList struct {
		Campaigns []campaign.Campaign `json:"campaigns"`
	}
	newMember struct {
		Name string        `json:"name"`
		Role campaign.Role `json:"role" enum:"gm,player"`
	}
	memberList struct {
		Members []campaign.Member `json:"members"`
	}
	invitationLink struct {
		campaign.Invitation
		Link string `json:"link" doc:"Below the server's address. It signs a browser in as this member."`
	}
	settings struct {
		Audience campaign.Audience `json:"audience" enum:"everyone,self,gm"`
	}
)

func withLink(in campaign.Invitation, err error) (invitationLink, error) {
	return invitationLink{in, Link(in.Token)}, err
}

func (s *Server) routeMembers() {
	const memberPath = campaignPath + "/members/{member}"
	route(s, endpoint{id: "createCampaign", method: "POST", path: "/api/campaigns", summary: "Start a campaign (operator)"},
		func(c *call, in newCampaign) (madeCampaign, error) {
			founding, err := c.Found(c.ctx, in.Name, in.GM)
			made := madeCampaign{Campaign: founding.Campaign}
			if gm := founding.GM; gm != nil {
				made.GM = &invitationLink{*gm, Link(gm.Token)}
			}
			return made, err
		})
	route(s, endpoint{
		id: "listCampaigns", method: "GET", path: "/api/campaigns",
		summary: "List every campaign (operator)",
	},
		func(c *call, _ none) (campaignList, error) {
			if !c.Operator {
				return campaignList{}, campaign.Problemf(http.StatusForbidden, "forbidden",
					"Only the operator may do this. Your own are at /api/me.")
			}
			all, err := s.service.Campaigns(c.ctx)
			return campaignList{all}, err
		})
	route(s, endpoint{id: "renameCampaign", method: "PATCH", path: campaignPath, summary: "Rename a campaign (operator)"},
		func(c *call, in naming) (campaign.Campaign, error) { return c.RenameCampaign(c.ctx, in.Name) })
	route(s, endpoint{
		id: "eraseCampaign", method: "DELETE", path: campaignPath,
		summary: "Erase a campaign for good (operator)",
	},
		func(c *call, _ none) (campaign.Campaign, error) { return c.EraseCampaign() })
	route(s, endpoint{
		id: "getMembership", method: "GET", path: campaignPath + "/me",
		summary: "Get the campaign and the caller's place in it",
	},
		func(c *call, _ none) (membership, error) { return membership{c.Campaign, c.Member}, nil })
	routeSetting(s, endpoint{
		id: "setAudience", method: "PATCH", path: campaignPath + "/me",
		summary: "Choose who sees the caller's lines and rolls",
	},
		func(c setter, in settings) (campaign.Member, error) { return c.SetAudience(c.ctx, in.Audience) })
	route(s, endpoint{id: "listMembers", method: "GET", path: campaignPath + "/members", summary: "List the members"},
		func(c *call, _ none) (memberList, error) { return memberList{c.Members()}, nil })
	route(s, endpoint{
		id: "invite", method: "POST", path: campaignPath + "/members",
		summary: "Add a member (operator or GM)",
	},
		func(c *call, in newMember) (invitationLink, error) {
			return withLink(c.Invite(c.ctx, in.Name, in.Role))
		})
	route(s, endpoint{
		id: "renameMember", method: "PATCH", path: memberPath,
		summary: "Rename a member (operator, GM or that member)",
	},
		func(c *call, in naming) (campaign.Member, error) {
			return c.RenameMember(c.ctx, c.r.PathValue("member"), in.Name)
		})
	route(s, endpoint{
		id: "reinvite", method: "POST", path: memberPath + "/token",
		summary: "Replace a member's token (operator or GM)", recall: s.recallOwnLink,
	}, s.reinvite)
	route(s, endpoint{id: "revoke", method: "DELETE", path: memberPath, summary: "Remove a member (operator or GM)"},
		func(c *call, _ none) (campaign.Member, error) { return c.Revoke(c.ctx, c.r.PathValue("member")) })
}

func (s *Server) reinvite(c *call, _ none) (invitationLink, error) {
	in, err := c.Reinvite(c.ctx, c.r.PathValue("member"))
	if err == nil && in.ID == c.ID() {
		s.keepSeat(c, in.Token)
	}
	return withLink(in, err)
}

// recallOwnLink answers a GM who repeats the request that ended their token.
func (s *Server) recallOwnLink(c *call) (any, error) {
	id, member, key := c.r.PathValue("campaign"), c.r.PathValue("member"), c.r.Header.Get("Idempotency-Key")
	in, err := s.service.RecallInvitation(c.ctx, id, member, key, s.tokens(c.r, id)...)
	if in == nil {
		return nil, err
	}
	s.keepSeat(c, in.Token)
	return withLink(*in, nil)
}

// keepSeat gives a browser its member's new token with the answer, as a second request could be lost.
func (s *Server) keepSeat(c *call, token string) {
	if len(s.tokenCookies(c.r)) > 0 {
		s.setCookie(c, s.cookieName(c.r.PathValue("campaign")), token)
	}
}
