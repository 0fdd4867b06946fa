package store

import (
	"context"
	"io"
)

// pageBytes is how much of the ledger one read holds at a time, however many entries were asked for.
const pageBytes = 512 << 10

// A NewEntry is one to add to a campaign's ledger.
type NewEntry struct {
	Campaign, Kind, Body string
	Tree                 string     // empty for an entry that is about none
	Version              int64      // its place among the tree's entries
	Undoes               int64      // the version of the action that it reverts, or 0
	Deliveries           []Delivery // of its line, without their Seq
}

// entrySeq is that of an entry of the campaign $1, which $2 more follow in its commit.
const entrySeq = `(SELECT seq - $2 FROM campaigns WHERE id = $1)`

// AppendEntry stores an entry once the campaign's seq has been raised for it and for those that follow it.
// Of two entries for one version of a tree, the second conflicts.
func AppendEntry(e NewEntry, following int) []Statement {
	statements := []Statement{stmt(`INSERT INTO entries (campaign, seq, tree, version, undoes, kind, body)
		VALUES ($1, `+entrySeq+`, $3, $4, $5, $6, $7)`,
		e.Campaign, following, orNull(e.Tree), orNull(e.Version), orNull(e.Undoes), e.Kind, e.Body)}
	for _, d := range e.Deliveries {
		statements = append(statements, d.add(e.Campaign, following))
	}
	return statements
}

// A Delivery is a row of audiences: it puts the line of one entry in the log of one member or group, while they
// have the Tree if it names one. With no Who it is a row of reached, and names another tree that will do.
type Delivery struct {
	Seq       int64
	Who, Tree string
}

func (d Delivery) add(campaign string, following int) Statement {
	if d.Who == "" {
		return stmt(`INSERT INTO reached (campaign, seq, tree) VALUES ($1, `+entrySeq+`, $3)`, campaign, following, d.Tree)
	}
	return stmt(`INSERT INTO audiences (campaign, seq, who, tree) VALUES ($1, `+entrySeq+`, $3, $4)`,
		campaign, following, d.Who, d.Tree)
}

func orNull[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}

// IndexUndos does for an imported campaign what the schema's fourth step does for a stored one.
func IndexUndos(campaign string) Statement {
	return stmt(`UPDATE entries SET undoes = CAST(substr(rtrim(body, '}'), length(rtrim(body, '0123456789}')) + 1) AS BIGINT)
		WHERE campaign = $1 AND kind = 'undo' AND undoes IS NULL`, campaign)
}

// An Entry is a stored one. Only Lines gives Undone.
type Entry struct {
	Seq     int64
	Body    string
	Tree    string // like Version, only from EachEntry and its like
	Version int64
	Undone  bool // an undo that the reader was told of has reverted it

	place int64 // in a walk
}

// A Page is entries in the order asked for. It is Cut if their size ended it before the query did.
type Page struct {
	Entries []Entry
	Cut     bool

	bytes int
}

// read adds the rows of a query for seq and body.
func (p *Page) read(ctx context.Context, from Querier, query Statement) error {
	var e Entry
	return p.scan(ctx, from, query, &e, &e.Seq, &e.Body)
}

// scan adds a copy of row for each that the query puts into its targets.
func (p *Page) scan(ctx context.Context, from Querier, query Statement, row *Entry, targets ...any) error {
	err := from.Each(ctx, query, targets, func() error {
		if p.bytes >= pageBytes {
			p.Cut = true
			return io.EOF
		}
		p.bytes += len(row.Body)
		p.Entries = append(p.Entries, *row)
		return nil
	})
	if p.Cut {
		return nil
	}
	return err
}

// Feed reads a campaign's entries after a seq.
func Feed(ctx context.Context, from Querier, campaign string, after int64, limit int) (p Page, err error) {
	err = p.read(ctx, from, stmt(`SELECT seq, body FROM entries
		WHERE campaign = $1 AND seq > $2 ORDER BY seq LIMIT $3`, campaign, after, limit))
	return p, err
}

// EntriesAt reads a page of the first entries that have the seqs, which are in rising order.
func EntriesAt(ctx context.Context, from Querier, campaign string, seqs []int64) (p Page, err error) {
	const text = `SELECT seq, body FROM entries WHERE campaign = $1 AND seq IN ({list}) ORDER BY seq`
	err = p.read(ctx, from, among(text, seqs[:min(len(seqs), maxListed)], campaign))
	return p, err
}

// EntryAt reads the entry for a version of a tree, if there is one.
func EntryAt(ctx context.Context, from Querier, campaign, tree string, version int64) (p Page, err error) {
	err = p.read(ctx, from, stmt(`SELECT seq, body FROM entries
		WHERE tree = $2 AND version = $3 AND campaign = $1`, campaign, tree, version))
	return p, err
}

// History reads a tree's entries within windows of versions, less its rolls and its changes of access.
// The windows share one Limit, and stand in the order of their direction.
func History(ctx context.Context, from Querier, campaign, tree string, windows []Window) (p Page, err error) {
	for _, w := range windows {
		w.Limit -= len(p.Entries)
		if w.Limit == 0 || p.Cut || err != nil {
			break
		}
		err = p.read(ctx, from, w.query(`SELECT seq, body FROM entries
			WHERE tree = $5 AND version > $1 AND version < $2 AND campaign = $4 AND kind NOT IN ('roll', 'access')
			ORDER BY version {order} LIMIT $3`, campaign, tree))
	}
	return p, err
}
