package store

import "context"

// A Link is a row of links, without the hash of its token.
type Link struct {
	ID, Element, Maker string
	Made               int64
}

// Links lists those to a tree's elements, oldest first.
func Links(ctx context.Context, from Querier, campaign, tree string) ([]Link, error) {
	var l Link
	query := stmt(`SELECT id, element, maker, made FROM links WHERE campaign = $1 AND tree = $2 ORDER BY made, id`,
		campaign, tree)
	return list(ctx, from, query, &l, &l.ID, &l.Element, &l.Maker, &l.Made)
}

// A FoundLink is a link, with all that decides whether it still works.
type FoundLink struct {
	Link
	Campaign Campaign
	Now      Access // of its tree
}

// LinkWithToken finds a link by the hash of its token.
func LinkWithToken(ctx context.Context, from Querier, token string) (l FoundLink, found bool, err error) {
	query := stmt(`SELECT `+campaignColumns+`, l.id, l.element, l.maker,
		(SELECT owners FROM trees WHERE campaign = l.campaign AND id = l.tree)
		FROM links l JOIN campaigns c ON c.id = l.campaign WHERE l.token = $1`, token)
	found, err = get(ctx, from, query, l.Campaign.targets(&l.ID, &l.Element, &l.Maker, &l.Now.Owners)...)
	return l, found, err
}

// AddLink stores a link with the hash of its token.
func AddLink(campaign, tree string, l Link, token string) Statement {
	return stmt(`INSERT INTO links (campaign, tree, id, element, maker, made, token) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		campaign, tree, l.ID, l.Element, l.Maker, l.Made, token)
}

// EndLink removes one link.
func EndLink(campaign, tree, id string) Statement {
	return stmt(`DELETE FROM links WHERE campaign = $1 AND tree = $2 AND id = $3`, campaign, tree, id)
}

// EndMemberLinks removes the links to a tree that one member made.
func EndMemberLinks(campaign, tree, maker string) Statement {
	return stmt(`DELETE FROM links WHERE campaign = $1 AND tree = $2 AND maker = $3`, campaign, tree, maker)
}

// EndTreeLinks removes every link to a tree.
func EndTreeLinks(campaign, tree string) Statement {
	return stmt(`DELETE FROM links WHERE campaign = $1 AND tree = $2`, campaign, tree)
}
