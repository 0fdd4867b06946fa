package store

import "context"

// A Head is a tree's id, with the version of its last entry.
type Head struct {
	ID      string
	Version int64
}

// Heads lists a campaign's trees, removed ones included, in the order of their creation.
func Heads(ctx context.Context, from Querier, campaign string) ([]Head, error) {
	var h Head
	query := stmt(`SELECT id, version FROM trees WHERE campaign = $1 ORDER BY made`, campaign)
	return list(ctx, from, query, &h, &h.ID, &h.Version)
}

// CountEntries counts those that a campaign's ledger holds.
func CountEntries(ctx context.Context, from Querier, campaign string) (n int64, err error) {
	_, err = get(ctx, from, stmt(`SELECT count(*) FROM entries WHERE campaign = $1`, campaign), &n)
	return n, err
}

// EntriesAfter reads a page of a campaign's ledger, after a seq.
func EntriesAfter(ctx context.Context, from Querier, campaign string, seq int64) (p Page, err error) {
	var e Entry
	query := stmt(`SELECT seq, body, COALESCE(tree, ''), COALESCE(version, 0) FROM entries
		WHERE campaign = $1 AND seq > $2 ORDER BY seq LIMIT 500`, campaign, seq)
	err = p.scan(ctx, from, query, &e, &e.Seq, &e.Body, &e.Tree, &e.Version)
	return p, err
}

// BundleEntriesAfter is EntriesAfter for the kinds of entry that can be the first to name a bundle.
func BundleEntriesAfter(ctx context.Context, from Querier, campaign string, seq int64) (p Page, err error) {
	err = p.read(ctx, from, stmt(`SELECT seq, body FROM entries
		WHERE campaign = $1 AND seq > $2 AND kind IN ('create', 'upgrade', 'notice') ORDER BY seq LIMIT 500`, campaign, seq))
	return p, err
}

// TreeEntriesAfter reads a page of a tree's entries, after a version.
func TreeEntriesAfter(ctx context.Context, from Querier, campaign, tree string, version int64) (p Page, err error) {
	err = p.read(ctx, from, stmt(`SELECT seq, body FROM entries
		WHERE tree = $2 AND version > $3 AND campaign = $1 ORDER BY version LIMIT 500`, campaign, tree, version))
	return p, err
}

// Deliveries lists a campaign's.
func Deliveries(ctx context.Context, from Querier, campaign string) ([]Delivery, error) {
	var d Delivery
	query := stmt(`SELECT seq, who, tree FROM audiences WHERE campaign = $1
		UNION ALL SELECT seq, '', tree FROM reached WHERE campaign = $1`, campaign)
	return list(ctx, from, query, &d, &d.Seq, &d.Who, &d.Tree)
}
