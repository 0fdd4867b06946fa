// Package bundle reads the file that `fabledc build` writes, and describes the rulebook in it.
package bundle

import (
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// FormatVersion is the version of the bundles that this release writes. It reads every earlier one.
const FormatVersion = rulebook.FormatVersion

type (
	// A Rulebook is a whole game: its Frameworks, tables, locales and compiled rules.
	Rulebook = rulebook.Rulebook
	// A Framework describes one kind of element, such as a hero or an item.
	Framework = rulebook.Framework
	// An Action is something that an element can do.
	Action = rulebook.Action
	// An Input describes a parameter of a constructor or an action.
	Input = rulebook.Input
	// A Translator gives a rulebook's texts in one language.
	Translator = rulebook.Translator
	// A Misfit is the error for an input that is missing, unknown or outside its limits.
	Misfit = rulebook.Misfit
)

// Decode reads a bundle and checks it against the format.
func Decode(file []byte) (*Rulebook, error) { return rulebook.Decode(file) }

// LineText gives a line of the log as plain text, in the rulebook's own language.
func LineText(line ledger.Line) string { return rulebook.LineText(line) }
