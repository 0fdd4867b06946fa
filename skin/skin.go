// Package skin gives a look to sheets without any CSS: typed slots, presets that
// fill them, and layers of overrides.
//
// [Parse] reads what a publisher ships, [Skin.Stack] lays a team's and a site's
// presets over it once, and [Stack.Resolve] picks the values for each mount.
// Nothing changes once it is made, so everything is safe for concurrent use.
package skin

import (
	"slices"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/media"
	"fabled.example/fabledc/internal/ordered"
)

// Limits on one file.
const (
	maxSlots   = 512
	maxPresets = 1024
)

// A Mode is the kind of background that a preset suits.
type Mode string

// The modes. A visitor prefers Light or Dark; only a preset may be for Any.
const (
	Light Mode = "light"
	Dark  Mode = "dark"
	Any   Mode = "any"
)

var modes = [2]Mode{Light, Dark}

// index is the mode's place in modes. Whatever is not Dark counts as Light.
func (m Mode) index() int {
	if m == Dark {
		return 1
	}
	return 0
}

// A Layer is where a preset was written. A higher one wins.
type Layer int

// The stored layers. A mount's inline object goes over all three.
const (
	Bundled Layer = iota
	Team
	Site
)

// String gives "bundled", "team" or "site".
func (l Layer) String() string { return [...]string{"bundled", "team", "site"}[l] }

// A File is JSON as a user saved it. Diagnostics call it by Name.
type File struct {
	Name string
	Data []byte
}

// A Skin is the bundled layer: the slots, and the publisher's presets.
// The zero Skin has neither.
type Skin struct {
	slots   []Slot
	index   map[string]int // into slots
	presets []*definition
	content ordered.Map[any]
	choices [2]*preset // for each mode, with no layer above
}

// Parse reads a file that holds schema and presets, at its top or under a skins key.
// The Skin is nil if the file is no JSON object. After other errors it holds what was sound.
func Parse(file File) (*Skin, diag.List) {
	var diags diag.List
	r, content := open(file, Bundled, &diags)
	if r == nil {
		return nil, diags
	}
	s := &Skin{}
	s.content = r.sections(content)
	if s.content == nil {
		return nil, diags
	}
	r.schema(s)
	s.presets = r.presets(s, s.content)
	s.choices = s.merge([][]*definition{s.presets}, &diags).choices
	return s, diags.Sorted()
}

// Slots lists the slots as the schema declares them.
func (s *Skin) Slots() []Slot { return slices.Clone(s.slots) }

// Slot returns the slot of that name. Its Type is empty if Parse refused its declaration.
func (s *Skin) Slot(name string) (Slot, bool) {
	i, ok := s.index[name]
	if !ok {
		return Slot{}, false
	}
	return s.slots[i], true
}

// SlotNames lists the names of the slots.
func (s *Skin) SlotNames() []string {
	names := make([]string, len(s.slots))
	for i := range s.slots {
		names[i] = s.slots[i].Key
	}
	return names
}

// MarshalJSON writes the schema and presets compactly, for Parse to read again.
func (s *Skin) MarshalJSON() ([]byte, error) { return json.Marshal(s.content) }

// A BundledFile is an asset that a preset names by a relative path.
type BundledFile struct {
	Path string     // clean, from the folder of the skin's file
	Type Type       // Image, Audio or Video
	At   diag.Place // where it is first named
}

// Files lists the files that must ship with the skin, each once.
func (s *Skin) Files() []BundledFile {
	var files []BundledFile
	seen := map[string]bool{}
	for _, set := range assets(s.presets, Path) {
		if !seen[set.asset.Name] {
			seen[set.asset.Name] = true
			files = append(files, BundledFile{set.asset.Name, s.slots[set.slot].Type, set.def.at(set.key)})
		}
	}
	return files
}

// CheckEmbedded reports the data: URIs that a browser would not draw. It is apart
// from [Parse], since a skin that is bundled already must load all the same.
func (s *Skin) CheckEmbedded() (diags diag.List) {
	for _, set := range assets(s.presets, Data) {
		if set.asset.Format.MediaType != media.SVG {
			continue
		}
		uri, _ := media.ParseURI(set.asset.Name)
		data, _ := uri.Data() // Parse has decoded it before
		if err := media.CheckDrawable(data); err != nil {
			diags.Errorf(CodeBadAsset, set.def.at(set.key),
				"The picture in the slot %s cannot be used: %v.", quote(set.key), err).Advise("Then encode it again.")
		}
	}
	return diags
}
