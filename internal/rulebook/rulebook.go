// Package rulebook holds a compiled rulebook: its model, the checks that the model
// and its inputs must pass, and its file format.
//
// The model has the shape of the author's files, which are decoded straight into it.
// Fields tagged compiled are worked out by the compiler.
package rulebook

import (
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/language"

	"fabled.example/fabledc/internal/ordered"
)

// Limits on a rulebook and its elements.
const (
	MaxPresets  = 512  // for each Framework
	MaxDepth    = 16   // levels of one tree
	MaxElements = 2000 // in one tree
	MaxText     = 4096 // code points in a text input

	MaxSheetBytes = 4 << 20 // the stored values of one tree, by ledger.Size
	MaxSheets     = 100     // that one action touches, its own included
	MaxRolls      = 1000    // in one action
	MaxDice       = 10_000  // in all of those
)

// A Manifest is manifest/project.json.
type Manifest struct {
	ID          string `json:"id" jsonschema:"The rulebook's id, which names its bundle."`
	Name        string `json:"name" jsonschema:"The name that players see."`
	Version     string `json:"version" jsonschema:"A semantic version, such as 1.0.0."`
	Entry       string `json:"entry,omitempty" jsonschema:"The id of the Framework that players start from. In a game it is a character."`
	Description string `json:"description,omitempty" jsonschema:"A sentence or two about the rulebook."`
	Locale      string `json:"locale,omitempty" jsonschema:"The language that the rulebook is written in. The default is en."`
	Kind        string `json:"kind,omitempty" enum:"game,supplement" jsonschema:"A game (the default) has a playable entry; a supplement need not."`

	Requires ordered.Map[string] `json:"requires,omitempty" jsonschema:"The rulebooks that this one builds on: for each id, a range of versions such as ^1.0.0."`
}

// A Rulebook is everything that a server needs. Once linked it never changes,
// and is safe for concurrent use.
type Rulebook struct {
	Manifest   `json:"manifest"`
	Parts      []*Component                 `json:"parts,omitempty"` // in order, the game among them; none if it stands alone
	Frameworks []*Framework                 `json:"frameworks"`
	Tables     []*Table                     `json:"tables,omitempty"`
	Locales    map[string]map[string]string `json:"locales,omitempty"` // by language, then key
	Skin       jsontext.Value               `json:"skin,omitempty"`    // for package skin to read
	Assets     map[string][]byte            `json:"assets,omitempty"`  // the skin's files, by their path below skins/
	Scores     []jsontext.Value             `json:"scores,omitempty"`  // for package score to read

	Code *Code  `json:"-"`
	Hash string `json:"-"` // SHA-256 of the bundle's content, in hex; set by Decode

	frameworks  map[string]*Framework
	tables      map[string]*Table
	translators func() ([]*Translator, language.Matcher)
	concealed   func() map[string][]string
}

// Link builds the indexes that the look-up methods use. Of two things with one
// id it finds the first. It copes with a model that has not passed Check.
func (b *Rulebook) Link() {
	b.frameworks = index(b.Frameworks, func(f *Framework) string { return f.ID })
	b.tables = index(b.Tables, func(t *Table) string { return t.ID })
	b.translators = sync.OnceValues(b.newTranslators)
	b.concealed = sync.OnceValue(b.findConcealed)
	for _, f := range b.Frameworks {
		f.link()
	}
}

// Framework returns the Framework with that id, or nil.
func (b *Rulebook) Framework(id string) *Framework { return b.frameworks[id] }

// Table returns the table with that id, or nil.
func (b *Rulebook) Table(id string) *Table { return b.tables[id] }

// FrameworkIDs lists the ids of the Frameworks.
func (b *Rulebook) FrameworkIDs() []string {
	return mapped(b.Frameworks, func(f *Framework) string { return f.ID })
}

// TableIDs lists the ids of the tables.
func (b *Rulebook) TableIDs() []string {
	return mapped(b.Tables, func(t *Table) string { return t.ID })
}

func index[T any](items []T, id func(T) string) map[string]T {
	byID := make(map[string]T, len(items))
	for i := len(items) - 1; i >= 0; i-- {
		byID[id(items[i])] = items[i]
	}
	return byID
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	list := make([]U, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}
