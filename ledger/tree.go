package ledger

import "fabled.example/fabledc/internal/ordered"

// An Element is the stored state of one character, item or other thing, and of all that it holds.
type Element struct {
	ID          ID                      `json:"id"`
	Framework   string                  `json:"framework"`
	Migrations  int                     `json:"migrations,omitzero"` // how many of its Framework's it has had
	Values      Object                  `json:"values"`              // stored values, never derived ones
	Children    ordered.Map[*Element]   `json:"children,omitempty"`
	Collections ordered.Map[[]*Element] `json:"collections,omitempty"`
	Refs        ordered.Map[[]string]   `json:"refs,omitempty"` // other sheets' ids; an empty list is left out
}

// StateVersion is the version of the JSON form of a State.
const StateVersion = 1

// A State is a whole tree as it is stored.
type State struct {
	Version int      `json:"version"`
	Next    ID       `json:"next"` // the ID that the next new element takes
	Root    *Element `json:"root"`
}
