package server_test

import "testing"

func TestAToolThatWasFirstWantedOfflineOpensLater(t *testing.T) {
	inSittings(t, map[string]func(sitting){"history": func(s sitting) {
		s.network.Down()
		s.anaPage.Click(`button "History"`)
		s.anaPage.See(".notice.problem")
		s.network.Up()
		s.anaPage.Click(`button "History"`)
		s.anaPage.See("dialog .line")
	}})
}
