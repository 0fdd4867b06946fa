package dev

import (
	"strings"

	"fabled.example/fabledc/cmd/fabledc/internal/report"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/campaign"
)

// maxShown is how many diagnostics of one list the page has. The terminal has them all.
const maxShown = 50

// A status is all that the page shows of the project and the play. Its parts are replaced, never changed.
type status struct {
	Seat   seat   `json:"seat"`
	Stage  int    `json:"stage"` // grows whenever the campaign is made anew
	Broken bool   `json:"broken"`
	Build  list   `json:"build"`
	Crash  string `json:"crash,omitempty"`
	Tests  *tests `json:"tests,omitzero"`

	Steps    int     `json:"steps"`
	Made     int     `json:"made"`
	Rerolled bool    `json:"rerolled"`
	Stop     *stop   `json:"stop,omitzero"`
	Fault    []entry `json:"fault,omitempty"` // the latest, until play or the rules move on
	Faults   int     `json:"faults"`          // how many there have been

	Sheets map[string]sheetStatus `json:"sheets"` // by id
}

type tests struct {
	Passed int  `json:"passed"`
	Failed int  `json:"failed"`
	List   list `json:"list"`
}

// A sheetStatus says how much of a sheet's play the replay has made.
type sheetStatus struct {
	Created bool `json:"created"`
	Held    int  `json:"held"` // the steps that a scenario of it would lack
}

// A stop says which move a replay could not make, and why.
type stop struct {
	Kind    campaign.Kind `json:"kind"`
	Element string        `json:"element"`
	Action  string        `json:"action"`
	Refused bool          `json:"refused"`
	Misfit  bool          `json:"misfit"` // an input is unknown, missing or out of bounds
	Reason  string        `json:"reason"`
	Fault   []entry       `json:"fault,omitempty"`
	Creates bool          `json:"creates"` // it is an action that made sheets
	Drops   int           `json:"drops"`   // how many steps go if this one is dropped, itself included
}

type list struct {
	Entries []entry `json:"entries"`
	More    int     `json:"more"`
}

// An entry is a diagnostic, ready to show.
type entry struct {
	Severity diag.Severity `json:"severity"`
	Code     diag.Code     `json:"code"`
	Place    string        `json:"place"`
	Message  string        `json:"message"`
	Excerpt  string        `json:"excerpt"` // the source line, caret, notes and help, as the terminal has them
}

// listOf puts errors before warnings, so that the limit never hides what stops the build.
func listOf(diags diag.List) list {
	sorted := diags.Sorted()
	shown := append(sorted.Only(diag.Error), sorted.Only(diag.Warning)...)[:min(len(sorted), maxShown)]
	l := list{More: len(sorted) - len(shown)}
	for _, d := range shown {
		_, excerpt, _ := strings.Cut(report.Plain(d), "\n")
		l.Entries = append(l.Entries, entry{d.Severity, d.Code, d.At.String(), d.Message, excerpt})
	}
	return l
}
