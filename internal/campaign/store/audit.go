package store

import (
	"context"
	"fmt"
)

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

// Deliveries lists a campaign's.
func Deliveries(ctx context.Context, from Querier, campaign string) ([]Delivery, error) {
	var d Delivery
	query := stmt(`SELECT seq, who, tree FROM audiences WHERE campaign = $1
		UNION ALL SELECT seq, '', tree FROM reached WHERE campaign = $1`, campaign)
	return list(ctx, from, query, &d, &d.Seq, &d.Who, &d.Tree)
}

// EachEntry visits a campaign's ledger in order.
func EachEntry(ctx context.Context, from Querier, campaign string, visit func(Entry) error) error {
	return walk(ctx, from, visit, bySeq, `campaign = $2`, campaign)
}

// EachBundleEntry is EachEntry for the kinds of entry that can be the first to name a bundle.
func EachBundleEntry(ctx context.Context, from Querier, campaign string, visit func(Entry) error) error {
	return walk(ctx, from, visit, bySeq, `campaign = $2 AND kind IN ('create', 'upgrade', 'notice')`, campaign)
}

// EachTreeEntry visits a tree's entries in order.
func EachTreeEntry(ctx context.Context, from Querier, campaign, tree string, visit func(Entry) error) error {
	return walk(ctx, from, visit, byVersion, `campaign = $2 AND tree = $3`, campaign, tree)
}

// EachAccessEntry is EachTreeEntry for those that gave the tree other owners or readers.
func EachAccessEntry(ctx context.Context, from Querier, campaign, tree string, visit func(Entry) error) error {
	return walk(ctx, from, visit, byVersion, `campaign = $2 AND tree = $3 AND kind = 'access'`, campaign, tree)
}

// The columns that entries are walked by.
const bySeq, byVersion = "seq", "version"

// walk visits the entries that meet a condition on $2 and up. It reads a page at a time, so visit may use the store.
func walk(ctx context.Context, from Querier, visit func(Entry) error, by, condition string, args ...any) error {
	const limit = 500
	text := fmt.Sprintf(`SELECT seq, body, COALESCE(tree, ''), COALESCE(version, 0), %[1]s FROM entries
		WHERE %[1]s > $1 AND %[2]s ORDER BY entries.%[1]s LIMIT %[3]d`, by, condition, limit)
	for after := int64(0); ; {
		var p Page
		var e Entry
		query := stmt(text, append([]any{after}, args...)...)
		if err := p.scan(ctx, from, query, &e, &e.Seq, &e.Body, &e.Tree, &e.Version, &e.place); err != nil {
			return err
		}
		for _, entry := range p.Entries {
			if err := visit(entry); err != nil {
				return err
			}
			after = entry.place
		}
		if !p.Cut && len(p.Entries) < limit {
			return nil
		}
	}
}
