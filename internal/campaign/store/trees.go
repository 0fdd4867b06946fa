package store

import "context"

// The marks that stand for several members, among a tree's readers or in a line's audience.
const (
	EveryMember = "*"
	EveryGM     = "@gm"
)

// Access says who may use a tree. Owners and Readers are ids or marks, between spaces.
type Access struct {
	Owners, Readers string
	Removed         bool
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
	t = &Tree{Campaign: campaign, ID: id}
	query := SQL(`SELECT (SELECT bundle FROM campaigns WHERE id = $1),
		made, version, undo, owners, readers, removed, summary, rolls, CASE WHEN version = $3 THEN '' ELSE state END
		FROM trees WHERE campaign = $1 AND id = $2`, campaign, id, known)
	found, err := Get(ctx, from, query,
		&bundle, &t.Made, &t.Version, &t.Undo, &t.Owners, &t.Readers, &t.Removed, &t.Summary, &t.Rolls, &t.State)
	if !found {
		return nil, "", err
	}
	return t, bundle, err
}

const listedColumns = `SELECT id, made, owners, readers, removed, summary FROM trees `

// ListTrees gives a reader's trees by their Made, without Rolls or State: the removed ones, or the others.
func ListTrees(ctx context.Context, from Querier, campaign string, r Reader, removed bool, w Window) ([]Tree, error) {
	return listTrees(ctx, from, w.Query(listedColumns+`WHERE campaign = $4 AND made > $1 AND made < $2
		AND removed = $6 AND `+sharedWith+` ORDER BY made {order} LIMIT $3`, campaign, r.pattern(), flag(removed)))
}

// ListTree gives the one tree that has an id as ListTrees would, or none.
func ListTree(ctx context.Context, from Querier, campaign, id string) ([]Tree, error) {
	return listTrees(ctx, from, SQL(listedColumns+`WHERE campaign = $1 AND id = $2`, campaign, id))
}

func listTrees(ctx context.Context, from Querier, query Statement) ([]Tree, error) {
	var t Tree
	return list(ctx, from, query, &t, &t.ID, &t.Made, &t.Owners, &t.Readers, &t.Removed, &t.Summary)
}

// SaveTree follows the statements of the tree's last entry.
func SaveTree(t Tree) Statement {
	text := `UPDATE trees SET version = $3, undo = $4, owners = $5, readers = $6, removed = $7,
		summary = $8, rolls = $9, state = $10 WHERE campaign = $1 AND id = $2`
	if t.Version == 1 {
		text = `INSERT INTO trees (campaign, id, made, version, undo, owners, readers, removed, summary, rolls, state)
			VALUES ($1, $2, (SELECT seq FROM campaigns WHERE id = $1), $3, $4, $5, $6, $7, $8, $9, $10)`
	}
	return SQL(text, t.Campaign, t.ID, t.Version, t.Undo, t.Owners, t.Readers, flag(t.Removed), t.Summary, t.Rolls, t.State)
}

// KeepOwners conflicts if a tree has other owners, or has been removed.
func KeepOwners(campaign, id, owners string) Statement {
	return SQL(`UPDATE trees SET owners = CASE WHEN owners = $3 AND removed = 0 THEN owners END
		WHERE campaign = $1 AND id = $2`, campaign, id, owners)
}

// flag is a truth as a column holds it.
func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
