package store

import (
	"context"
	"fmt"
	"strings"
)

// A Table is one whose rows are copied or removed whole, by what its Key column holds.
type Table struct {
	Name, Key string
	order     string // the columns by which its rows are listed
}

// The tables whose rows several campaigns may share.
var (
	Bundles = Table{"bundles", "hash", "hash"}
	Skins   = Table{"skins", "scope", "scope"}
	Uploads = Table{"uploads", "scope", "name"}
)

// CampaignTables have a campaign's id as their Key. An export carries them and an erasure empties them.
// A column that is added to one needs a default, so that earlier exports can still be imported.
var CampaignTables = []Table{
	{"campaigns", "id", "id"},
	{"members", "campaign", "joined"},
	{"trees", "campaign", "made"},
	{"entries", "campaign", "seq"},
	{"audiences", "campaign", "who, seq"},
	{"reached", "campaign", "tree, seq"},
	{"answers", "campaign", "id"},
	{"rolls", "campaign", "member, framework"},

	{"links", "campaign", "tree, id"},

	{"score_files", "campaign", "hash"},
	{"score_tiles", "campaign", "keeper, id"},
	{"score_games", "campaign", "seq"},
}

// EraseCampaign removes all but its bundles. It begins with the campaign's row, whose lock holds up other commits.
func EraseCampaign(id string) (erase Batch) {
	for _, table := range CampaignTables {
		erase.Add(table.erase(id))
	}
	for _, scope := range []string{id, ImportedScope(id)} {
		erase.Add(Skins.erase(scope), Uploads.erase(scope))
	}
	return erase
}

func (t Table) erase(key string) Statement {
	return stmt(`DELETE FROM `+t.Name+` WHERE `+t.Key+` = $1`, key)
}

// A Column is one of a table's.
type Column struct {
	Name string
	kind string // as the database names it
}

// NewCells makes, for each column, a pointer to what can hold one of its values or NULL.
func NewCells(columns []Column) []any {
	cells := make([]any, len(columns))
	for i, c := range columns {
		switch c.kind {
		case "BIGINT", "INT8":
			cells[i] = new(*int64)
		case "BLOB", "BYTEA":
			cells[i] = new(*[]byte)
		default:
			cells[i] = new(*string)
		}
	}
	return cells
}

// Columns lists those of a table that can be copied to another store.
func (t Tx) Columns(ctx context.Context, table Table) (columns []Column, err error) {
	rows, err := t.tx.QueryContext(ctx, "SELECT * FROM "+table.Name+" LIMIT 0")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	for _, c := range types {
		if c.Name() != "imported" { // which is for each store to say
			columns = append(columns, Column{c.Name(), c.DatabaseTypeName()})
		}
	}
	return columns, err
}

// Names lists the columns' names.
func Names(columns []Column) (names []string) {
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return names
}

// Rows visits each row that has a key, always in the same order. The cells last until visit returns.
func (t Tx) Rows(ctx context.Context, table Table, key string, columns []Column, visit func(cells []any) error) error {
	cells := NewCells(columns)
	text := fmt.Sprintf("SELECT %s FROM %s WHERE %s = $1 ORDER BY %s",
		strings.Join(Names(columns), ", "), table.Name, table.Key, table.order)
	return t.Each(ctx, stmt(text, key), cells, func() error { return visit(cells) })
}

// Insert adds rows to a table. It passes over a bundle that the store has, and any other row that it has conflicts.
func (t Tx) Insert(ctx context.Context, table Table, columns []Column, rows [][]any) error {
	var args []any
	tuples := make([]string, len(rows))
	for i, row := range rows {
		marks := make([]string, len(row))
		for j, value := range row {
			args = append(args, value)
			marks[j] = fmt.Sprint("$", len(args))
		}
		tuples[i] = "(" + strings.Join(marks, ",") + ")"
	}
	text := fmt.Sprintf("INSERT INTO %s (%s) VALUES %s",
		table.Name, strings.Join(Names(columns), ","), strings.Join(tuples, ","))
	if table == Bundles {
		text += " ON CONFLICT DO NOTHING"
	}
	return t.Exec(ctx, stmt(text, args...))
}
