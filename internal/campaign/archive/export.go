package archive

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
)

type exporter struct {
	tx  store.Tx
	out *bufio.Writer // which keeps its first error for Flush
	sum hash.Hash
}

// Export writes a whole campaign as it was at one moment, with its bundles,
// its hidden values and its tokens' hashes. Play may go on meanwhile.
func Export(ctx context.Context, s *campaign.Service, id string, w io.Writer) error {
	return s.Annex().Store.Snapshot(ctx, func(tx store.Tx) error {
		c, err := campaign.Stored(ctx, tx, id)
		if err != nil {
			return err
		}
		e := &exporter{tx, bufio.NewWriter(w), sha256.New()}
		named := campaign.Campaign{ID: c.ID, Name: c.Name, Bundle: c.Bundle}
		if err := e.line(heading{Format: format, Version: version, Campaign: named}); err != nil {
			return err
		}
		if err := e.bundles(ctx, c); err != nil {
			return err
		}
		for _, table := range store.CampaignTables {
			if err := e.table(ctx, table, id, id); err != nil {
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

// table writes the rows that are stored under a key, under the key that the export gives them.
func (e *exporter) table(ctx context.Context, table store.Table, key, exportedKey string) error {
	columns, err := e.tx.Columns(ctx, table)
	if err != nil {
		return err
	}
	names := store.Names(columns)
	if err := e.line(heading{Table: table.Name, Columns: names}); err != nil {
		return err
	}
	keyAt := slices.Index(names, table.Key)
	return e.tx.Rows(ctx, table, key, columns, func(cells []any) error {
		cells = slices.Clone(cells)
		cells[keyAt] = exportedKey
		return e.line(cells)
	})
}

// bundles writes each that the campaign has been on.
func (e *exporter) bundles(ctx context.Context, c store.Campaign) error {
	hashes := map[string]bool{c.Bundle: true}
	err := store.EachBundleEntry(ctx, e.tx, c.ID, func(entry store.Entry) error {
		bundle, _, err := campaign.FilingOf(entry)
		hashes[bundle] = true
		return err
	})
	if err != nil {
		return err
	}
	delete(hashes, "")
	for _, hash := range slices.Sorted(maps.Keys(hashes)) {
		if err := e.table(ctx, store.Bundles, hash, hash); err != nil {
			return err
		}
	}
	return nil
}

// skins writes the campaign's layer and the team layer that it has, with their uploads.
func (e *exporter) skins(ctx context.Context, c store.Campaign) error {
	data, found, err := store.GetBundle(ctx, e.tx, c.Bundle)
	if err != nil || !found {
		return err
	}
	if err := e.layer(ctx, c.ID, c.ID); err != nil {
		return err
	}
	if book, err := rulebook.Decode(data); err == nil { // a campaign on a damaged bundle can still be exported
		team, err := store.GetTeamLayer(ctx, e.tx, book.ID, c.ID)
		if err != nil {
			return err
		}
		return e.layer(ctx, team.Scope, store.TeamScope(book.ID))
	}
	return nil
}

func (e *exporter) layer(ctx context.Context, scope, exportedScope string) error {
	if err := e.table(ctx, store.Skins, scope, exportedScope); err != nil {
		return err
	}
	return e.table(ctx, store.Uploads, scope, exportedScope)
}
