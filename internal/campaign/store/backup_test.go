package store

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"
)

func TestBackupsArePrivateAndFew(t *testing.T) {
	t.Parallel()
	s := open(t, filepath.Join(t.TempDir(), "my game's [1]?.db"))
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	backUp := func(why Occasion, days int) string {
		path, err := s.Backup(t.Context(), why, now.AddDate(0, 0, days), 2)
		must(t, err)
		return filepath.Base(path)
	}
	upgrade := backUp(BeforeUpgrade, 0)
	abandoned, notes := filepath.Join(s.backupFolder(), "1"+partial), filepath.Join(s.backupFolder(), "my-daily.db")
	for _, path := range []string{abandoned, notes} {
		must(t, os.WriteFile(path, nil, 0o400))
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-day)))
	}
	backUp(Daily, 1)
	backUp(Daily, 2)
	third := backUp(Daily, 3)
	afterAClockWentBack := backUp(Daily, -1)

	files, err := os.ReadDir(s.backupFolder())
	must(t, err)
	var names []string
	for _, file := range files {
		names = append(names, file.Name())
		if info, _ := file.Info(); info.Mode().Perm() != 0o400 && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %v", file.Name(), info.Mode())
		}
	}
	if want := []string{afterAClockWentBack, upgrade, third, "my-daily.db"}; !slices.Equal(names, want) {
		t.Errorf("the folder has %q, wanted %q", names, want)
	}
}

func TestADailyBackupIsDueADayLaterIfTheStoreHasChanged(t *testing.T) {
	t.Parallel()
	s := open(t, filepath.Join(t.TempDir(), "fabled.db"))
	start := time.Now().Add(-10 * day)
	due := func(after time.Duration, want bool) {
		t.Helper()
		if s.DailyBackupDue(start.Add(after)) != want {
			t.Errorf("after %v, that it is due is not %v", after, want)
		}
	}
	due(0, true)
	path, err := s.Backup(t.Context(), Daily, start, 1)
	must(t, err)
	for _, file := range []string{path, s.file, s.file + "-wal"} {
		must(t, os.Chtimes(file, start, start))
	}
	due(2*day, false)
	must(t, s.Commit("", AddCampaign("c", "Crypt", "", 0)))
	due(day-time.Minute, false)
	due(day+time.Minute, true)
}
