package campaign

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

// skins writes the campaign's layer and its rulebook's team layer, with their uploads.
// An import keeps the team layer only if the store has none for that rulebook.
func (e *exporter) skins(ctx context.Context, c Campaign) error {
	var data []byte
	if found, err := store.Get(ctx, e.tx, store.SQL(`SELECT data FROM bundles WHERE hash = $1`, c.Bundle), &data); err != nil || !found {
		return err
	}
	scopes := []string{c.ID}
	if book, err := rulebook.Decode(data); err == nil { // a campaign on a damaged bundle can still be exported
		scopes = append(scopes, teamPrefix+book.ID)
	}
	for _, scope := range scopes {
		if err := e.table(ctx, "skins", "scope = $1", scope); err != nil {
			return err
		}
		if err := e.table(ctx, "uploads", "scope = $1 ORDER BY name", scope); err != nil {
			return err
		}
	}
	return nil
}

// checkExportedSkin keeps an export from giving another campaign a layer, or an upload's name other
// content. It reports whether the row is a team layer.
func checkExportedSkin(campaign string, h heading, row jsontext.Value) (team bool, err error) {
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
		return false, nil
	}
	if !slices.Equal(h.Columns, columns) || decodeRow(row, cells) != nil || scope != campaign && !strings.HasPrefix(scope, teamPrefix) {
		return false, errDamagedExport
	} else if h.Table == "skins" {
		return scope != campaign, nil
	}
	if value, _ := skin.NewUpload(skin.FormatOf(name).Type, data); value != "upload:"+name {
		return false, errDamagedExport
	}
	return false, nil
}

// announceImportedTeam tells the other campaigns, whose team layer it may now be.
func (s *Service) announceImportedTeam(campaign string) error {
	notices, err := s.teamNotices(campaign)
	if err != nil {
		return err
	}
	defer s.store.Broadcast()
	return s.store.Commit("", notices...)
}
