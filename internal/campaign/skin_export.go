package campaign

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

// skins writes the campaign's layer and its rulebook's team layer, with their uploads.
func (e *exporter) skins(ctx context.Context, c Campaign) error {
	data, found, err := store.GetBundle(ctx, e.tx, c.Bundle)
	if err != nil || !found {
		return err
	}
	if err := e.layer(ctx, c.ID, c.ID); err != nil {
		return err
	}
	book, damaged := rulebook.Decode(data)
	if damaged != nil {
		return nil // the rest of the campaign is still worth having
	}
	team, err := store.GetTeamLayer(ctx, e.tx, book.ID, c.ID)
	if err != nil {
		return err
	}
	return e.layer(ctx, team.Scope, store.TeamScope(book.ID))
}

// layer writes what is stored under one scope as if it had another.
func (e *exporter) layer(ctx context.Context, scope, as string) error {
	rescope := func(cells []any) { cells[0] = &as }
	if err := e.table(ctx, "skins", "scope = $1", scope, rescope); err != nil {
		return err
	}
	return e.table(ctx, "uploads", "scope = $1 ORDER BY name", scope, rescope)
}

// checkExportedSkin keeps an export from giving another campaign a layer, or an upload's name other content.
func checkExportedSkin(campaign string, h heading, row jsontext.Value) error {
	var scope, name string
	var data []byte
	var columns []string
	var cells []any
	switch h.Table {
	case "skins":
		columns, cells = []string{"scope", "version", "presets"}, []any{&scope, new(int64), new(string)}
	case "uploads":
		columns, cells = []string{"scope", "name", "made", "size", "data"}, []any{&scope, &name, new(int64), new(int64), &data}
	default:
		return nil
	}
	if !slices.Equal(h.Columns, columns) || decodeRow(row, cells) != nil {
		return errDamagedExport
	}
	if scope != campaign && !strings.HasPrefix(scope, store.TeamScope("")) {
		return errDamagedExport
	}
	if h.Table == "skins" {
		return nil
	}
	if !skin.IsUpload(name, data) {
		return errDamagedExport
	}
	return nil
}
