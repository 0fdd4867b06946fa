package campaign

import (
	"context"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
)

// backupInterval is how often a service looks whether the daily backup is due.
const backupInterval = time.Hour

// keepBackups takes the daily ones until the context ends. A store with no campaign has nothing worth one.
func (s *Service) keepBackups(ctx context.Context) {
	backUp := func() {
		if all, _ := s.Campaigns(ctx); all == nil || !s.store.DailyBackupDue(s.options.Now()) {
			return
		}
		path, err := s.store.Backup(ctx, store.Daily, s.options.Now(), s.options.Backups)
		if err != nil && ctx.Err() == nil {
			s.options.Log.Error("the daily backup failed", "error", err)
		} else if path != "" {
			s.options.Log.Info("backed up", "file", path)
		}
	}
	backUp()
	every(ctx, backupInterval, backUp)
}
