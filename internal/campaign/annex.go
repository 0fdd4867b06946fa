package campaign

import (
	"context"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
)

// An Annex is what a package in this one's folder needs to keep tables of its own in the store.
// Nothing that it reads is checked against a caller's rights.
type Annex struct {
	Store store.Querier
	Now   func() time.Time
	IDs   func() string
}

// Annex is for the packages in this one's folder, such as scoring.
func (s *Service) Annex() Annex { return Annex{s.store, s.options.Now, s.options.IDs} }

// Commit stores the statements that attempt adds for an [Annex], unless it fails. Like any write of
// the caller's, it honours their Key, and attempt runs again whenever a statement breaks a constraint.
func Commit[T any](ctx context.Context, c *Caller, attempt func(*store.Batch) (T, error)) (T, error) {
	return write(ctx, c, func(ch *change) (T, error) { return attempt(&ch.statements) })
}
