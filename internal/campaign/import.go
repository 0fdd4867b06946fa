package campaign

import (
	"context"
	"crypto/sha256"
	"database/sql/driver"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign/store"
)

// importBatch is how many rows share one statement.
const importBatch = 32

var (
	errNotAnExport   = errors.New("this is not a campaign's export; `fabledc export` makes one")
	errDamagedExport = errors.New("the export is damaged: it was cut short or changed after it was made")
)

// Import adds an exported campaign to the store, whole or not at all. It keeps
// its id, and its members keep their tokens. It is for the operator.
func (s *Service) Import(ctx context.Context, file io.ReadSeeker) (Campaign, error) {
	// The file is checked, and its bundles tried, before any lock is taken.
	c, err := readExport(file, func(heading, jsontext.Value) error { return nil })
	if err != nil {
		return c, err
	}
	_, err = readExport(file, func(h heading, row jsontext.Value) error {
		return errors.Join(checkExportedSkin(c.ID, h, row), s.tryExported(ctx, h, row))
	})
	if err != nil {
		return c, err
	}
	err = s.store.Transact(ctx, func(tx store.Tx) error {
		in := &importer{tx: tx, campaign: c.ID}
		if _, err := readExport(file, func(h heading, row jsontext.Value) error { return in.add(ctx, h, row) }); err != nil {
			return err
		}
		if err := in.flush(ctx); err != nil {
			return err
		}
		if err := tx.Exec(ctx, store.IndexUndos(c.ID)); err != nil {
			return err
		}
		return tx.Exec(ctx, store.MarkImported(c.ID, time.Now().UnixNano()))
	})
	if errors.Is(err, store.ErrConflict) {
		return c, fmt.Errorf("the store has the campaign %s already; import it into another", c.ID)
	}
	return c, err
}

// readExport visits each row with its table's heading, and then checks that nothing was missing.
func readExport(file io.ReadSeeker, visit func(heading, jsontext.Value) error) (Campaign, error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return Campaign{}, err
	}
	lines, sum := jsontext.NewDecoder(file), sha256.New()
	var first, table heading
	line, err := lines.ReadValue()
	if err != nil || json.Unmarshal(line, &first) != nil || first.Format != exportFormat || !isID(first.Campaign.ID) {
		return Campaign{}, errNotAnExport
	} else if first.Version > exportVersion {
		return Campaign{}, fmt.Errorf("the export has the newer format %d, and this release reads up to %d; upgrade fabledc", first.Version, exportVersion)
	}
	for table.SHA256 == "" {
		sum.Write(line)
		if line, err = lines.ReadValue(); err != nil {
			return first.Campaign, errDamagedExport
		}
		if line.Kind() == '[' {
			err = visit(table, line)
		} else if table = (heading{}); json.Unmarshal(line, &table) != nil {
			err = errDamagedExport
		}
		if err != nil {
			return first.Campaign, err
		}
	}
	if table.SHA256 != hex.EncodeToString(sum.Sum(nil)) {
		return first.Campaign, errDamagedExport
	} else if _, err := lines.ReadValue(); !errors.Is(err, io.EOF) {
		return first.Campaign, errors.New("the file goes on after the end of the export; import one campaign at a time")
	}
	return first.Campaign, nil
}

// tryExported loads a row that is a bundle, since other campaigns may come to find it by its hash.
func (s *Service) tryExported(ctx context.Context, h heading, row jsontext.Value) error {
	if h.Table != "bundles" {
		return nil
	}
	var hash string
	var data []byte
	if !slices.Equal(h.Columns, []string{"hash", "data"}) || decodeRow(row, []any{&hash, &data}) != nil {
		return errDamagedExport
	}
	book, err := s.loadBundle(ctx, data)
	if err == nil && book.Model().Hash != hash {
		return errDamagedExport
	}
	return err
}

func decodeRow(row jsontext.Value, targets []any) error {
	var cells []jsontext.Value
	if json.Unmarshal(row, &cells) != nil || len(cells) != len(targets) {
		return errDamagedExport
	}
	for i, cell := range cells {
		if json.Unmarshal(cell, targets[i]) != nil {
			return errDamagedExport
		}
	}
	return nil
}

// An importer inserts rows, under only such names of tables and columns as the store has.
type importer struct {
	tx       store.Tx
	campaign string
	table    exportedTable
	names    []string
	columns  []store.Column
	rows     [][]any
}

func (in *importer) add(ctx context.Context, h heading, row jsontext.Value) error {
	if in.names == nil || h.Table != in.table.name || !slices.Equal(h.Columns, in.names) {
		if err := in.begin(ctx, h); err != nil {
			return err
		}
	}
	cells := make([]any, len(in.columns))
	for i, column := range in.columns {
		cells[i] = cellFor(column)
	}
	if err := decodeRow(row, cells); err != nil {
		return err
	}
	for i, cell := range cells {
		var err error
		if cells[i], err = driver.DefaultParameterConverter.ConvertValue(cell); err != nil {
			return err
		}
	}
	if i := slices.Index(in.names, in.table.campaign); in.table.campaign != "" && (i < 0 || cells[i] != any(in.campaign)) {
		return errDamagedExport
	}
	// The team layer is kept for this campaign alone, so that the store's others stay as they are.
	if i := slices.Index(in.names, "scope"); i >= 0 && cells[i] != any(in.campaign) {
		cells[i] = store.ImportedScope(in.campaign)
	}
	if in.rows = append(in.rows, cells); len(in.rows) == importBatch || len(row) > 64<<10 {
		return in.flush(ctx)
	}
	return nil
}

func (in *importer) begin(ctx context.Context, h heading) error {
	if err := in.flush(ctx); err != nil {
		return err
	}
	unknown := func(what string) error {
		return fmt.Errorf("the export holds %q, which this release does not know; upgrade fabledc", what)
	}
	tables := append(exported(), exportedTable{name: "bundles"}, exportedTable{name: "skins"}, exportedTable{name: "uploads"})
	i := slices.IndexFunc(tables, func(t exportedTable) bool { return t.name == h.Table })
	if i < 0 {
		return unknown(h.Table)
	}
	known, err := in.tx.Columns(ctx, h.Table)
	if err != nil {
		return err
	}
	in.table, in.names, in.columns = tables[i], h.Columns, nil
	for _, name := range h.Columns {
		i := slices.IndexFunc(known, func(c store.Column) bool { return c.Name == name })
		if i < 0 {
			return unknown(h.Table + "." + name)
		}
		in.columns, known = append(in.columns, known[i]), slices.Delete(known, i, i+1)
	}
	return nil
}

func (in *importer) flush(ctx context.Context) error {
	rows, clause := in.rows, ""
	if in.rows = nil; rows == nil {
		return nil
	} else if in.table.campaign == "" {
		clause = "ON CONFLICT DO NOTHING"
	}
	return in.tx.Insert(ctx, in.table.name, in.names, rows, clause)
}
