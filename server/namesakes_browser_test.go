package server_test

import "testing"

func TestASheetShowsTheNumberThatTheRosterGivesIt(t *testing.T) {
	inSittings(t, map[string]func(sitting){"second of its name": func(s sitting) {
		s.ana.create(`{"parameters":{"name":"Twin"}}`)
		s.ana.create(`{"parameters":{"name":"Twin"}}`)
		s.anaPage.Click(`.party a "Twin (2)"`)
		s.anaPage.See(`.sheet h2 "Twin"`)
		s.anaPage.See(`.toolbar strong "Twin (2)"`)
	}})
}
