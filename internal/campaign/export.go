package campaign

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	gohash "hash"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
)

// An export is lines of JSON: a heading; for each table a heading and then an array for each row,
// with blobs in base64; and a last heading with the SHA-256 of the lines before it, without their ends.
const (
	exportFormat  = "fabled-campaign"
	exportVersion = 2 // which has removed sheets, and long values' changes as edits

	// ExportPrefix is how every export begins.
	ExportPrefix = `{"format":"` + exportFormat + `"`
)

// An exportedTable has the id of its campaign in one column.
type exportedTable struct{ name, campaign, order string }

// exported lists the tables that an export carries after the bundles. A column that
// is added to one later needs a default, so that earlier exports can still be imported.
func exported() []exportedTable {
	return []exportedTable{
		{"campaigns", "id", "id"},
		{"members", "campaign", "joined"},
		{"trees", "campaign", "made"},
		{"entries", "campaign", "seq"},
		{"audiences", "campaign", "who, seq"},
		{"answers", "campaign", "id"},

		{"links", "campaign", "tree, id"},

		{"score_files", "campaign", "hash"},
		{"score_tiles", "campaign", "keeper, id"},
		{"score_games", "campaign", "seq"},
	}
}

type heading struct {
	Format   string   `json:"format,omitempty"`
	Version  int      `json:"version,omitzero"`
	Campaign Campaign `json:"campaign,omitzero"`
	Table    string   `json:"table,omitempty"`
	Columns  []string `json:"columns,omitempty"`
	SHA256   string   `json:"sha256,omitempty"`
}

type exporter struct {
	tx  store.Tx
	out *bufio.Writer // which keeps its first error for Flush
	sum gohash.Hash
}

// Export writes a whole campaign as it was at one moment, with its bundles, its hidden
// values and its tokens' hashes. Play may go on meanwhile. It is for the operator.
func (s *Service) Export(ctx context.Context, campaign string, w io.Writer) error {
	return s.store.Snapshot(ctx, func(tx store.Tx) error {
		e := &exporter{tx, bufio.NewWriter(w), sha256.New()}
		c := Campaign{ID: campaign}
		if found, err := store.Get(ctx, tx, store.SQL(`SELECT name, bundle FROM campaigns WHERE id = $1`, c.ID), &c.Name, &c.Bundle); err != nil {
			return err
		} else if !found {
			return NotFound("campaign")
		}
		if err := e.line(heading{Format: exportFormat, Version: exportVersion, Campaign: c}); err != nil {
			return err
		}
		if err := e.bundles(ctx, c); err != nil {
			return err
		}
		for _, t := range exported() {
			if err := e.table(ctx, t.name, t.campaign+" = $1 ORDER BY "+t.order, c.ID, nil); err != nil {
				return err
			}
		}
		if err := e.skins(ctx, c); err != nil {
			return err
		}
		if err := e.line(heading{SHA256: hex.EncodeToString(e.sum.Sum(nil))}); err != nil {
			return err
		}
		return e.out.Flush()
	})
}

func (e *exporter) line(value any) error {
	data, err := json.Marshal(value)
	if err == nil {
		e.sum.Write(data)
		_, err = e.out.Write(append(data, '\n'))
	}
	return err
}

// bundles writes each that the campaign has been on.
func (e *exporter) bundles(ctx context.Context, c Campaign) error {
	hashes := map[string]bool{c.Bundle: true}
	read := func(after int64) (store.Page, error) { return store.BundleEntriesAfter(ctx, e.tx, c.ID, after) }
	for entry, err := range Filings(read) {
		if err != nil {
			return err
		}
		hashes[entry.Bundle] = true
	}
	delete(hashes, "")
	for _, hash := range slices.Sorted(maps.Keys(hashes)) {
		if err := e.table(ctx, "bundles", "hash = $1", hash, nil); err != nil {
			return err
		}
	}
	return nil
}

func (e *exporter) table(ctx context.Context, name, where, key string, edit func(cells []any)) error {
	columns, err := e.tx.Columns(ctx, name)
	if err != nil {
		return err
	}
	// When a campaign was imported is for each store to say.
	columns = slices.DeleteFunc(columns, func(c store.Column) bool { return c.Name == "imported" })
	names, targets := make([]string, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		names[i], targets[i] = column.Name, cellFor(column)
	}
	if err := e.line(heading{Table: name, Columns: names}); err != nil {
		return err
	}
	query := store.SQL("SELECT "+strings.Join(names, ", ")+" FROM "+name+" WHERE "+where, key)
	return e.tx.Each(ctx, query, targets, func() error {
		cells := slices.Clone(targets)
		if edit != nil {
			edit(cells)
		}
		return e.line(cells)
	})
}

// cellFor makes what a column's value, or NULL, is scanned or decoded into.
func cellFor(column store.Column) any {
	switch column.Type {
	case "BIGINT":
		return new(*int64)
	case "BLOB":
		return new(*[]byte)
	}
	return new(*string)
}
