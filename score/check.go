package score

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/icons"
	"fabled.example/fabledc/internal/media"
	"fabled.example/fabledc/internal/source"
)

// Limits on a definition.
const (
	maxPlayers     = 20
	maxName        = 60
	maxDescription = 400
	maxListed      = 1000      // options, categories, or choices of one option
	maxValues      = 100_000   // in the whole file
	lightImage     = 200 << 10 // bytes; a heavier one draws a warning
)

type checker struct {
	*Definition
	doc     *source.Document
	diags   *diag.List
	bundled bool // the definition is in a bundle, so whatever can be played is accepted
}

// A field is a path into the definition.
type field []any

func (f field) in(steps ...any) field { return slices.Concat(f, steps) }

// String gives "options[0].id".
func (f field) String() string {
	var b strings.Builder
	for _, step := range f {
		if index, ok := step.(int); ok {
			fmt.Fprintf(&b, "[%d]", index)
		} else {
			fmt.Fprintf(&b, ".%s", step)
		}
	}
	return strings.TrimPrefix(b.String(), ".")
}

// given reports whether the file has a value there, of the right kind.
func (c checker) given(f field) bool { return c.doc.Has(f...) && !c.doc.Faulty(f...) }

// fail reports a field, unless decoding has. The message follows the field's name.
func (c checker) fail(f field, format string, args ...any) *diag.Diagnostic {
	if c.doc.Faulty(f...) {
		return new(diag.Diagnostic)
	}
	return c.diags.Errorf(CodeBadDefinition, c.doc.At(f...), "%s %s", f, fmt.Sprintf(format, args...))
}

func (c checker) warn(code diag.Code, f field, format string, args ...any) *diag.Diagnostic {
	d := c.fail(f, format, args...)
	d.Severity, d.Code = diag.Warning, code
	return d
}

// need reports the keys that are missing from an object, given what else it says.
func (c checker) need(object field, because string, keys ...string) {
	for _, key := range keys {
		if !c.doc.Has(object.in(key)...) {
			c.fail(object.in(key), "is missing, and %s needs it.", because)
		}
	}
}

// ignore warns of keys that have no effect, given what else their object says.
func (c checker) ignore(object field, because string, keys ...string) {
	for _, key := range keys {
		if c.doc.Has(object.in(key)...) {
			c.warn(codeIgnoredSetting, object.in(key), "is ignored, because %s.", because)
		}
	}
}

func (c checker) run() {
	if c.SchemaVersion != 1 {
		c.fail(field{"schemaVersion"}, "must be 1, not %d.", c.SchemaVersion)
	}
	c.identity()
	c.players()
	c.formula()
	c.ending()
	if c.FixedRounds < 1 && c.given(field{"fixedRounds"}) {
		c.fail(field{"fixedRounds"}, "must be 1 or more, not %d.", c.FixedRounds).
			Advise("Leave it out for a game with no fixed number of rounds.")
	}
	if c.withinLimit(field{"options"}, len(c.Options)) {
		c.options()
		c.target()
	}
	if c.withinLimit(field{"scoringCategories"}, len(c.Categories)) {
		c.categories()
	}
	c.colour(field{"colors", "primary"}, c.Colors.Primary)
	c.colour(field{"colors", "secondary"}, c.Colors.Secondary)
	c.icon(field{"icon"}, c.Icon)
	c.image(field{"iconImage"}, c.IconImage)
	c.image(field{"bannerImage"}, c.BannerImage)
}

func (c checker) withinLimit(f field, length int) bool {
	if length > maxListed {
		c.diags.Errorf(source.CodeTooLarge, c.doc.KeyAt(f...),
			"%s has %d entries, more than the limit of %d.", f, length, maxListed)
	}
	return length <= maxListed
}

func (c checker) identity() {
	const idLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if c.ID == "" || strings.Trim(c.ID, idLetters) != "" {
		c.fail(field{"id"}, "must be made of letters without accents, digits, _ and -, not %.60q.", c.ID)
	} else if slices.Contains([]string{"azul", "cabo", "skyjo", "harmonie", "odin_cards"}, c.ID) {
		c.fail(field{"id"}, "may not be %q, which is reserved for one of Skori's own games.", c.ID).
			Advise("Choose another, such as %q.", "my-"+c.ID)
	}
	if strings.TrimSpace(c.Name) == "" {
		c.fail(field{"name"}, "is empty.").Advise("Write the name that the game's tile will show.")
	}
	c.length(field{"name"}, c.Name, maxName)
	c.length(field{"description"}, c.Description, maxDescription)
}

func (c checker) length(f field, text string, most int) {
	if n := utf8.RuneCountInString(text); n > most {
		c.fail(f, "has %d characters, and may have %d at most.", n, most)
	}
}

func (c checker) players() {
	for key, n := range map[string]int{"minPlayers": c.MinPlayers, "maxPlayers": c.MaxPlayers} {
		if n < 1 || n > maxPlayers {
			c.fail(field{key}, "must be from 1 to %d, not %d.", maxPlayers, n)
		}
	}
	if 1 <= c.MaxPlayers && c.MaxPlayers < c.MinPlayers && c.MinPlayers <= maxPlayers {
		c.fail(field{"minPlayers"}, "is %d, which is above maxPlayers.", c.MinPlayers).
			Also(c.doc.At("maxPlayers"), "maxPlayers is %d.", c.MaxPlayers)
	}
}

func (c checker) formula() {
	f := field{"scoreFormula"}
	for _, expression := range []field{{"custom_expression"}, f.in("custom_expression")} {
		if c.doc.Has(expression...) {
			c.fail(expression, "is not supported: a definition is data, and runs no code.").
				Advise("Use the strategy sum_rounds or sum_rounds_with_reset.")
		}
	}
	if c.Formula.resets() {
		c.need(f, "the strategy sum_rounds_with_reset", "resetThreshold", "resetTo")
	} else if !c.doc.Faulty("scoreFormula", "strategy") {
		c.ignore(f, "the strategy is not sum_rounds_with_reset", "resetThreshold", "resetTo", "oncePerPlayer")
	}
}

// ending warns of a scoreType that speaks of an end which no field provides.
func (c checker) ending() {
	wanted := map[string]string{
		"target":       `"targetScore": {"type": "fixed", "value": 100}`,
		"fixed_rounds": `"fixedRounds": 5`,
	}[c.ScoreType]
	if wanted != "" && !c.doc.Has("targetScore") && !c.doc.Has("fixedRounds") {
		c.warn(codeEndless, field{"scoreType"},
			"is %q, but nothing will end the game: it has no targetScore and no fixedRounds.", c.ScoreType).
			Advise("Add one, such as %s.", wanted)
	}
}

func (c checker) categories() {
	seen := map[string]field{}
	for i, category := range c.Categories {
		f := field{"scoringCategories", i}
		c.uniqueID(f.in("id"), category.ID, seen)
		c.icon(f.in("icon"), category.Icon)
		c.colour(f.in("color"), category.Color)
		if category.RequiresOption != "" {
			c.reference(f.in("requiresOption"), category.RequiresOption, "boolean")
		}
	}
}

func (c checker) uniqueID(f field, id string, seen map[string]field) {
	if first, repeated := seen[id]; repeated {
		c.fail(f, "repeats the id %q.", id).Also(c.doc.At(first...), "It is first given here.").
			Advise("Give each an id of its own.")
	} else if id == "" {
		c.fail(f, "is empty.")
	} else {
		seen[id] = f
	}
}

func (c checker) colour(f field, colour string) {
	digits, marked := strings.CutPrefix(colour, "#")
	hex := marked && slices.Contains([]int{3, 4, 6, 8}, len(digits)) && strings.Trim(digits, "0123456789abcdefABCDEF") == ""
	if !hex && c.given(f) {
		c.fail(f, "must be a colour in hex, not %.60q.", colour).
			Advise(`Write # and 3, 4, 6 or 8 hex digits, such as "#3b82f6".`)
	}
}

func (c checker) icon(f field, name string) {
	if name != "" && !icons.Has(name) {
		c.warn(codeUnknownIcon, f, "names no Lucide icon: %.60q. A generic one is shown.", name).
			Advise("The names are listed at lucide.dev/icons.").Near = icons.Nearest(name)
	}
}

func (c checker) image(f field, uri string) {
	if uri == "" {
		return
	}
	image, err := DecodeImage(uri)
	if err != nil {
		c.fail(f, "is not a PNG, SVG, WebP or JPEG data URI: %v.", err).
			Advise(`Put the picture itself in the file, as "data:image/png;base64,…".`)
		return
	}
	if !isPicture(media.ByContent("image", image.Data)) {
		c.warn(codeDoubtfulImage, f, "says that it is %s, but its data is no such picture and will not show.", image.MediaType).
			Advise("Encode the picture's file again.")
	}
	if err := media.CheckDrawable(image.Data); err != nil && !c.bundled {
		c.fail(f, "cannot be shown: %v.", err).Advise("Then encode the picture's file again.")
	}
	if len(image.Data) > lightImage {
		c.warn(codeDoubtfulImage, f, "weighs %d KB, above the advised %d KB.", (len(image.Data)+1023)>>10, lightImage>>10).
			Advise("Make the picture smaller, so that phones load it quickly.")
	}
}
