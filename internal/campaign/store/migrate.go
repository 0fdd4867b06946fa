package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
)

// Each file is one step of the schema, in SQLite's dialect. A released one never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrate applies the steps that the store lacks. words are pairs: a word of SQLite's, and this database's for it.
func (s *Store) migrate(ctx context.Context, dialect goose.Dialect, words []string, options ...goose.ProviderOption) error {
	files, err := migrations.ReadDir("migrations")
	if err != nil {
		return err
	}
	var steps []*goose.Migration
	for _, file := range files {
		version, err := goose.NumericComponent(file.Name())
		if err != nil {
			return err
		}
		text, err := migrations.ReadFile("migrations/" + file.Name())
		if err != nil {
			return err
		}
		steps = append(steps, goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, strings.NewReplacer(words...).Replace(string(text)))
			return err
		}}, nil))
	}
	options = append(options,
		goose.WithGoMigrations(steps...), goose.WithTableName("fabled_schema"), goose.WithDisableGlobalRegistry(true))
	provider, err := goose.NewProvider(dialect, s.writes, nil, options...)
	if err != nil {
		return err
	}
	if s.file != "" {
		if err := s.backUpIfBehind(ctx, provider); err != nil {
			return err
		}
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		err = fmt.Errorf("a later release of fabledc wrote it (schema %d, and this one knows %d); use that release",
			stored, known)
	}
	return err
}

// backUpIfBehind takes a backup of a store that an earlier release has used. One that has only some of the
// first release's steps is new, and another process is setting it up.
func (s *Store) backUpIfBehind(ctx context.Context, provider *goose.Provider) error {
	const firstRelease = 3
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && firstRelease <= stored && stored < known {
		_, err = s.Backup(ctx, beforeMigration, time.Now(), KeptBeforeChanges)
	}
	return err
}
