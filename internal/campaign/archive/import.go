package archive

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/skin"
)

const (
	rowsPerInsert = 32
	largeRow      = 64 << 10 // bytes; such a row is not kept waiting for others
)

// Import adds an exported campaign to the store, whole or not at all, and changes no other.
// It keeps its id, and its members keep their tokens.
func Import(ctx context.Context, s *campaign.Service, file io.ReadSeeker) (campaign.Campaign, error) {
	return importFile(ctx, s, file, campaign.NoReceipt)
}

// ImportFor is Import for a caller, who must be the operator.
func ImportFor(ctx context.Context, s *campaign.Service, c *campaign.Caller, file io.ReadSeeker) (campaign.Campaign, error) {
	return campaign.Once(ctx, c, func(ctx context.Context, r receipt) (campaign.Campaign, error) {
		return importFile(ctx, s, file, r)
	})
}

type receipt = campaign.Receipt[campaign.Campaign]

func importFile(ctx context.Context, s *campaign.Service, file io.ReadSeeker, r receipt) (campaign.Campaign, error) {
	// The file is checked, and its bundles tried, before any lock is taken.
	c, err := read(file, func(heading, jsontext.Value) error { return nil })
	if err != nil {
		return c, err
	}
	annex := s.Annex()
	if _, err := read(file, func(h heading, row jsontext.Value) error { return checkHash(ctx, annex, h, row) }); err != nil {
		return c, err
	}
	last, err := r(c)
	if err != nil {
		return c, err
	}
	last.Add(store.IndexUndos(c.ID), store.MarkImported(c.ID, time.Now().UnixNano()))
	err = annex.Store.Transact(ctx, func(tx store.Tx) error {
		in := &importer{tx: tx, campaign: c.ID}
		if _, err := read(file, func(h heading, row jsontext.Value) error { return in.add(ctx, h, row) }); err != nil {
			return err
		}
		if err := in.flush(ctx); err != nil {
			return err
		}
		return tx.Exec(ctx, last...)
	})
	if errors.Is(err, store.ErrConflict) {
		return c, refusef("the store has the campaign %s already; import it into another", c.ID)
	}
	return c, err
}

// checkHash holds a bundle or an upload to its name, since other campaigns may come to find it by that.
func checkHash(ctx context.Context, annex campaign.Annex, h heading, row jsontext.Value) error {
	var name string
	var data []byte
	switch h.Table {
	case store.Bundles.Name:
		if !slices.Equal(h.Columns, []string{"hash", "data"}) || decodeRow(row, &name, &data) != nil {
			return errDamaged
		}
		book, err := annex.TryBundle(ctx, data)
		if err == nil && book.Hash != name {
			return errDamaged
		}
		return err
	case store.Uploads.Name:
		known := slices.Equal(h.Columns, []string{"scope", "name", "made", "size", "data"})
		if !known || decodeRow(row, new(string), &name, new(int64), new(int64), &data) != nil || !skin.IsUpload(name, data) {
			return errDamaged
		}
	}
	return nil
}

// An importer inserts rows, under only such names of tables and columns as the store has.
type importer struct {
	tx       store.Tx
	campaign string

	table   store.Table
	names   []string
	columns []store.Column
	rows    [][]any // that wait to be inserted
}

func (in *importer) add(ctx context.Context, h heading, row jsontext.Value) (err error) {
	if in.names == nil || h.Table != in.table.Name || !slices.Equal(h.Columns, in.names) {
		if err := in.begin(ctx, h); err != nil {
			return err
		}
	}
	cells := store.NewCells(in.columns)
	if err := decodeRow(row, cells...); err != nil {
		return err
	}
	for i, cell := range cells {
		if cells[i], err = driver.DefaultParameterConverter.ConvertValue(cell); err != nil {
			return err
		}
	}
	keyAt := slices.Index(in.names, in.table.Key)
	if keyAt < 0 {
		return errDamaged
	}
	key, _ := cells[keyAt].(string)
	if cells[keyAt], err = in.storedKey(key); err != nil {
		return err
	}
	in.rows = append(in.rows, cells)
	if len(in.rows) == rowsPerInsert || len(row) > largeRow {
		return in.flush(ctx)
	}
	return nil
}

// storedKey gives the key that a row is stored under, and refuses a row of another campaign.
func (in *importer) storedKey(key string) (string, error) {
	isLayer := in.table == store.Skins || in.table == store.Uploads
	switch {
	case key == in.campaign || in.table == store.Bundles:
		return key, nil
	case isLayer && strings.HasPrefix(key, store.TeamScope("")):
		return store.ImportedScope(in.campaign), nil
	}
	return "", errDamaged
}

// begin starts on the table that a heading names.
func (in *importer) begin(ctx context.Context, h heading) error {
	if err := in.flush(ctx); err != nil {
		return err
	}
	unknown := func(what string) error {
		return refusef("the export holds %q, which this release does not know; upgrade fabledc", what)
	}
	tables := append([]store.Table{store.Bundles, store.Skins, store.Uploads}, store.CampaignTables...)
	i := slices.IndexFunc(tables, func(t store.Table) bool { return t.Name == h.Table })
	if i < 0 {
		return unknown(h.Table)
	}
	in.table, in.names, in.columns = tables[i], h.Columns, nil
	unused, err := in.tx.Columns(ctx, in.table)
	if err != nil {
		return err
	}
	for _, name := range h.Columns {
		i := slices.Index(store.Names(unused), name)
		if i < 0 {
			return unknown(h.Table + "." + name)
		}
		in.columns = append(in.columns, unused[i])
		unused = slices.Delete(unused, i, i+1)
	}
	return nil
}

func (in *importer) flush(ctx context.Context) error {
	rows := in.rows
	if rows == nil {
		return nil
	}
	in.rows = nil
	return in.tx.Insert(ctx, in.table, in.columns, rows)
}
