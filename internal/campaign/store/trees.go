package store

import (
	"context"
	"slices"
)

// The wildcards that stand for several members, among a tree's readers or in a line's audience.
const (
	EveryMember = "*"
	EveryGM     = "@gm"
)

// Access says who may use a tree. Owners and Readers are ids or wildcards, between spaces.
type Access struct {
	Owners, Readers string
	Seen            bool  // every member knows it
	Removed         bool  // it is out of play
	Discarded       bool  // and for good
	Veiled          int64 // players get none of its entries up to this seq; only Veil sets it
}

// A Tree is a root element with all that it holds. Summary, Rolls and State are JSON.
type Tree struct {
	Campaign, ID string
	Made         int64 // the seq of its first entry
	Version      int64 // of its last entry
	Undo         int64 // the version of the action to undo next, or 0
	Access
	Summary, Rolls, State string
}

const listedColumns = `id, made, version, undo, owners, readers, seen, removed, discarded, veiled, summary`

// targets are those of listedColumns.
func (t *Tree) targets(more ...any) []any {
	return append([]any{
		&t.ID, &t.Made, &t.Version, &t.Undo, &t.Owners, &t.Readers, &t.Seen, &t.Removed, &t.Discarded, &t.Veiled, &t.Summary,
	}, more...)
}

// A Reader is a member for whom rows are picked. That only spares reading the others: the caller decides what is shown.
type Reader struct {
	ID string
	GM bool
}

// sharedWith picks the trees of the Reader whose pattern is $5, removed ones included.
const sharedWith = `(readers = '*' OR owners || ' ' || readers LIKE $5)`

func (r Reader) pattern() string {
	if r.GM {
		return "%"
	}
	return "%" + r.ID + "%"
}

// LoadTree returns a tree with its campaign's bundle, or nil. It leaves out the State of a version that is known.
func LoadTree(ctx context.Context, from Querier, campaign, id string, known int64) (t *Tree, bundle string, err error) {
	t = &Tree{Campaign: campaign}
	query := stmt(`SELECT `+listedColumns+`, rolls, CASE WHEN version = $3 THEN '' ELSE state END,
		(SELECT bundle FROM campaigns WHERE id = $1) FROM trees WHERE campaign = $1 AND id = $2`, campaign, id, known)
	found, err := get(ctx, from, query, t.targets(&t.Rolls, &t.State, &bundle)...)
	if !found {
		return nil, "", err
	}
	return t, bundle, err
}

// ListTrees gives the trees that a reader knows by their Made, without Rolls or State: the removed ones, or the others.
func ListTrees(ctx context.Context, from Querier, campaign string, r Reader, removed bool, w Window) ([]Tree, error) {
	var t Tree
	query := w.query(`SELECT `+listedColumns+` FROM trees WHERE campaign = $4 AND made > $1 AND made < $2
		AND removed = $6 AND discarded = 0 AND (seen = 1 OR `+sharedWith+`) ORDER BY made {order} LIMIT $3`,
		campaign, r.pattern(), flag(removed))
	return list(ctx, from, query, &t, t.targets()...)
}

// Trees gives those that have the ids, without Rolls or State, and in no order.
func Trees(ctx context.Context, from Querier, campaign string, ids []string) (trees []Tree, err error) {
	for some := range slices.Chunk(ids, maxListed) {
		var t Tree
		query := among(`SELECT `+listedColumns+` FROM trees WHERE campaign = $1 AND id IN ({list})`, some, campaign)
		found, err := list(ctx, from, query, &t, t.targets()...)
		if err != nil {
			return nil, err
		}
		trees = append(trees, found...)
	}
	return trees, nil
}

// SaveTree stores a tree once the campaign's seq has been raised for its last entry, and for those that follow that.
func SaveTree(t Tree, following int) Statement {
	args := []any{
		t.Campaign, t.ID, t.Version, t.Undo, t.Owners, t.Readers, flag(t.Seen), flag(t.Removed), flag(t.Discarded),
		t.Summary, t.Rolls, t.State,
	}
	if t.Version > 1 {
		return stmt(`UPDATE trees SET version = $3, undo = $4, owners = $5, readers = $6, seen = $7, removed = $8,
			discarded = $9, summary = $10, rolls = $11, state = $12 WHERE campaign = $1 AND id = $2`, args...)
	}
	return stmt(`INSERT INTO trees
		(campaign, id, version, undo, owners, readers, seen, removed, discarded, summary, rolls, state, made)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, (SELECT seq - $13 FROM campaigns WHERE id = $1))`,
		append(args, following)...)
}

// Veil keeps a tree's entries up to a seq from players. It belongs in a commit that raises the tree's version.
func Veil(campaign, id string, seq int64) Statement {
	return stmt(`UPDATE trees SET veiled = $3 WHERE campaign = $1 AND id = $2`, campaign, id, seq)
}

// KeepVersion conflicts if a tree that was only read has changed. It writes nothing, and must follow Advance.
func KeepVersion(campaign, id string, version int64) Statement {
	return stmt(`INSERT INTO campaigns (id) SELECT NULL FROM trees WHERE campaign = $1 AND id = $2 AND version <> $3`,
		campaign, id, version)
}

// KeepOwners conflicts if a tree has other owners, or has been removed.
func KeepOwners(campaign, id, owners string) Statement {
	return stmt(`UPDATE trees SET owners = CASE WHEN owners = $3 AND removed = 0 THEN owners END
		WHERE campaign = $1 AND id = $2`, campaign, id, owners)
}

// flag is a truth as a column holds it.
func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
