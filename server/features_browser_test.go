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

func TestAPanelThatWasFirstWantedOfflineSaysSoAndOpensByItself(t *testing.T) {
	inSittings(t, map[string]func(sitting){"members": func(s sitting) {
		s.network.Down()
		s.anaPage.Click(`a "Members"`)
		s.anaPage.See(`.panel button "Try again"`)
		s.network.Up()
		s.anaPage.See(`.panel h2 "Members"`)
		s.anaPage.Gone(`.panel button "Try again"`)
	}})
}

func TestAnEmptyHistorySaysWhy(t *testing.T) {
	inSittings(t, map[string]func(sitting){"shared late": func(s sitting) {
		lich := s.gm.create(`{"parameters":{"name":"Lich"}}`)
		s.gm.patch(lich, `{"readers":"all"}`).ok()
		s.anaPage.Click(`a "Lich"`)
		s.anaPage.See(`.sheet h2 "Lich"`)
		s.anaPage.Click(`button "History"`)
		s.anaPage.See(`dialog .none "since you could read it"`)
	}})
}
