package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// An Occasion is why a backup was taken. It ends the file's name, and each keeps its own newest files.
type Occasion string

// The occasions.
const (
	Daily           Occasion = "daily"
	BeforeUpgrade   Occasion = "upgrade"
	beforeMigration Occasion = "migration"
)

const (
	// KeptBeforeChanges is how many backups stay from before upgrades, and how many from before migrations.
	KeptBeforeChanges = 3

	day          = 24 * time.Hour
	backupTime   = "2006-01-02T150405.000Z"
	partial      = ".partial"
	syncInterval = 50 * time.Millisecond
)

// backupFolder lies beside the file: fabled.db has fabled.backups.
func (s *Store) backupFolder() string { return strings.TrimSuffix(s.file, ".db") + ".backups" }

// backups lists the files of an occasion, oldest first.
func (s *Store) backups(why Occasion) (paths []string) {
	files, _ := os.ReadDir(s.backupFolder()) // which is missing until the first
	for _, file := range files {
		taken, ours := strings.CutSuffix(file.Name(), "-"+string(why)+".db")
		if _, err := time.Parse(backupTime, taken); ours && err == nil {
			paths = append(paths, filepath.Join(s.backupFolder(), file.Name()))
		}
	}
	return paths
}

// DailyBackupDue reports whether the last daily backup is a day old, and the store has changed since.
// So a store that nobody plays on keeps its backups of different days.
func (s *Store) DailyBackupDue(now time.Time) bool {
	earlier := s.backups(Daily)
	if len(earlier) == 0 {
		return true
	}
	last := modified(earlier[len(earlier)-1])
	changed := modified(s.file).After(last) || modified(s.file+"-wal").After(last)
	return changed && now.Sub(last) >= day
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Backup copies an SQLite file as it is at one moment, holding up no writer, and then removes all but the newest
// few of that occasion. The copy is read-only, for its owner alone. For any other store it does nothing, and gives "".
func (s *Store) Backup(ctx context.Context, why Occasion, now time.Time, keep int) (path string, err error) {
	if s.file == "" {
		return "", nil
	}
	path = filepath.Join(s.backupFolder(), now.UTC().Format(backupTime)+"-"+string(why)+".db")
	if err := s.copyTo(ctx, path); err != nil {
		return "", fmt.Errorf("no backup could be written in %s; see that it may be written and has room: %w",
			s.backupFolder(), err)
	}
	for _, old := range s.backups(why) {
		if len(s.backups(why)) > keep && old != path { // which is not the last if the clock has been put back
			err = errors.Join(err, os.Remove(old))
		}
	}
	return path, err
}

// copyTo leaves a whole file or none.
func (s *Store) copyTo(ctx context.Context, path string) error {
	const ownerOnly, ownerReads = 0o700, 0o400
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, ownerOnly); err != nil {
		return err
	}
	removeAbandoned(folder)
	draft, err := os.CreateTemp(folder, "*"+partial)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(s.fill(ctx, draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Chmod(draft.Name(), ownerReads); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// removeAbandoned removes the drafts of processes that were killed. One that is being written is never this old.
func removeAbandoned(folder string) {
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		path := filepath.Join(folder, file.Name())
		if strings.Contains(file.Name(), partial) && time.Since(modified(path)) > time.Hour {
			_ = os.Remove(path) // or the next backup does
		}
	}
}

// fill has SQLite write the copy, on a connection of its own. It sends the file to the disk
// little by little, as a commit would otherwise wait behind all of it at the end.
func (s *Store) fill(ctx context.Context, draft *os.File) error {
	db, err := sql.Open("sqlite", sqliteSource(s.file))
	if err != nil {
		return err
	}
	defer db.Close()
	target, err := filepath.Abs(draft.Name()) // so that it cannot be taken for a URI
	if err != nil {
		return err
	}
	var syncing sync.WaitGroup
	defer syncing.Wait()
	filling, done := context.WithCancel(ctx)
	defer done()
	syncing.Go(func() {
		for filling.Err() == nil {
			pause(filling, syncInterval)
			_ = draft.Sync() // the caller's last one reports any failure
		}
	})
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, target)
	return err
}
