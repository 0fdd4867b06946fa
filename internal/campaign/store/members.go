package store

import "context"

// A Member is a row of members. Token is a hash.
type Member struct{ ID, Name, Role, Audience, Token string }

// Members lists those of a campaign who are not revoked, in the order that they joined.
func Members(ctx context.Context, from Querier, campaign string) ([]Member, error) {
	var m Member
	query := stmt(`SELECT id, name, role, audience, token FROM members
		WHERE campaign = $1 AND revoked = 0 ORDER BY joined`, campaign)
	return list(ctx, from, query, &m, &m.ID, &m.Name, &m.Role, &m.Audience, &m.Token)
}

// MemberWithToken finds a member's id and campaign by the hash of their token. The id is "" if there is none.
func MemberWithToken(ctx context.Context, from Querier, token string) (id string, of Campaign, err error) {
	query := stmt(`SELECT `+campaignColumns+`, m.id FROM members m JOIN campaigns c ON c.id = m.campaign
		WHERE m.token = $1 AND m.revoked = 0`, token)
	_, err = get(ctx, from, query, of.targets(&id)...)
	return id, of, err
}

// AddMember stores a member. joined orders the members.
func AddMember(campaign string, m Member, joined int64) Statement {
	return stmt(`INSERT INTO members (campaign, id, name, role, audience, token, joined, revoked)
		VALUES ($1, $2, $3, $4, $5, $6, $7, 0)`, campaign, m.ID, m.Name, m.Role, m.Audience, m.Token, joined)
}

// RenameMember sets a member's name.
func RenameMember(campaign, id, name string) Statement {
	return stmt(`UPDATE members SET name = $3 WHERE campaign = $1 AND id = $2`, campaign, id, name)
}

// SetAudience sets who sees a member's lines.
func SetAudience(campaign, id, audience string) Statement {
	return stmt(`UPDATE members SET audience = $3 WHERE campaign = $1 AND id = $2`, campaign, id, audience)
}

// SetToken replaces the hash of a member's token.
func SetToken(campaign, id, token string) Statement {
	return stmt(`UPDATE members SET token = $3 WHERE campaign = $1 AND id = $2`, campaign, id, token)
}

// RevokeMember keeps the member's row, which nothing then finds.
func RevokeMember(campaign, id string) Statement {
	return stmt(`UPDATE members SET revoked = 1 WHERE campaign = $1 AND id = $2`, campaign, id)
}
