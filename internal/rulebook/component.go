package rulebook

import (
	"strings"

	"fabled.example/fabledc/internal/source"
)

// A Component is one of the rulebooks that a bundle was built from: its game, or a supplement.
type Component struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Version string `json:"version"`

	// The ids that it declares.
	Frameworks []string `json:"frameworks,omitempty"`
	Traits     []string `json:"traits,omitempty"`
	Tables     []string `json:"tables,omitempty"`

	// Only the compiler's own model has these two.
	Folder   string `json:"-"` // what the paths of its files start with, for the author
	Borrowed bool   `json:"-"` // the project that was built requires it, directly or not
}

// Shown turns the path that a file has in the bundle into the one by which its author finds it, for a message.
func (b *Rulebook) Shown(path string) string {
	game := ""
	for _, part := range b.Parts {
		if part.ID == b.ID {
			game = part.Folder
		} else if local, ok := strings.CutPrefix(path, source.BundledRoot(part.ID)); ok {
			return part.Folder + local
		}
	}
	return game + path
}

// Check holds a manifest to the rules that need nothing else, and its spots lie in it.
func (m Manifest) Check() []Problem {
	c := &checker{Rulebook: &Rulebook{Manifest: m}}
	c.identity()
	return c.problems
}

// components checks what the compiler lists of a bundle's parts.
func (c *checker) components() {
	for _, part := range c.Parts {
		if !IsID(part.ID) || !versionPattern().MatchString(part.Version) {
			c.incomplete("a malformed part")
		}
	}
}
