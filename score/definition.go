// Package score keeps score for games that are described as data, in the format of Skori's
// game definitions. [Parse] checks a definition; the definition then reads, tallies and exports games.
package score

import (
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// A Definition says how a game is scored. It marshals to a file that [Parse] reads again.
// Its methods rely on Parse's checks, and are safe for concurrent use.
type Definition struct {
	SchemaVersion   int        `json:"schemaVersion" minimum:"1" maximum:"1" jsonschema:"The version of the format, which is 1."`
	ID              string     `json:"id" pattern:"^[A-Za-z0-9_-]+$" jsonschema:"Letters, digits, _ and -. Importing the same id again updates the game."`
	Name            string     `json:"name" maxLength:"60" jsonschema:"The name on the game's tile, of 60 characters at most."`
	Description     string     `json:"description,omitempty" maxLength:"400" jsonschema:"Shown during a game, of 400 characters at most."`
	MinPlayers      int        `json:"minPlayers" minimum:"1" maximum:"20" jsonschema:"The fewest players, from 1 to 20."`
	MaxPlayers      int        `json:"maxPlayers" minimum:"1" maximum:"20" jsonschema:"The most players, from 1 to 20."`
	ScoreType       string     `json:"scoreType" enum:"positive,negative,target,fixed_rounds,sudden_death" jsonschema:"With negative the lowest total wins; with any other, the highest."`
	Formula         Formula    `json:"scoreFormula" jsonschema:"How the rounds add up."`
	Target          *Target    `json:"targetScore,omitzero" jsonschema:"The total that ends the game."`
	TargetCondition string     `json:"targetScoreCondition,omitempty" enum:"reaches,exceeds" jsonschema:"Whether a total ends the game at the target (reaches, the default) or only above it."`
	FixedRounds     int        `json:"fixedRounds,omitzero" minimum:"1" jsonschema:"The game ends after this many rounds. With 1 there is only a final count."`
	Options         []Option   `json:"options,omitempty" jsonschema:"What the players choose before a game."`
	Categories      []Category `json:"scoringCategories,omitempty" jsonschema:"The parts of a round's score, entered one at a time."`
	Colors          Colors     `json:"colors" jsonschema:"The game's colours."`
	Icon            string     `json:"icon,omitempty" jsonschema:"The name of a Lucide icon, such as TreePine, for a game with no iconImage."`
	IconImage       string     `json:"iconImage,omitempty" jsonschema:"The tile's picture, as a PNG, SVG, WebP or JPEG data URI."`
	BannerImage     string     `json:"bannerImage,omitempty" jsonschema:"The end screen's picture, as a PNG, SVG, WebP or JPEG data URI."`
}

// A Formula turns rounds into a total.
type Formula struct {
	Strategy       string   `json:"strategy,omitempty" enum:"sum_rounds,sum_rounds_with_reset" jsonschema:"A plain sum (the default), or one that is reset when it lands exactly on a threshold."`
	ResetThreshold *float64 `json:"resetThreshold,omitzero" jsonschema:"A total of exactly this much is reset."`
	ResetTo        *float64 `json:"resetTo,omitzero" jsonschema:"What the total is reset to."`
	OncePerPlayer  bool     `json:"oncePerPlayer,omitzero" jsonschema:"Reset each player's total once at most. The default is false."`
}

// A Target is the total that ends a game.
type Target struct {
	Type           string   `json:"type" enum:"fixed,fromOption" jsonschema:"A fixed value, or one that the players choose through an option."`
	Value          *float64 `json:"value,omitzero" jsonschema:"The target, when it is fixed."`
	OptionID       string   `json:"optionId,omitempty" jsonschema:"The select or number option that holds the target."`
	CustomSentinel any      `json:"customSentinel,omitzero" jsonschema:"The value of that option which stands for a target of the players' own."`
	CustomOptionID string   `json:"customOptionId,omitempty" jsonschema:"The number option that holds the target when customSentinel is chosen."`
}

// An Option is a setting that players choose before a game.
type Option struct {
	ID      string   `json:"id" jsonschema:"The name by which targets and categories refer to it."`
	Label   string   `json:"label" jsonschema:"The words that players see."`
	Type    string   `json:"type" enum:"boolean,number,select" jsonschema:"A check box, a number field or a list."`
	Default any      `json:"defaultValue" jsonschema:"The value when the players choose none."`
	Choices []Choice `json:"options,omitempty" jsonschema:"The choices of a select."`
}

// A Choice is one entry in a select option's list.
type Choice struct {
	Label string `json:"label" jsonschema:"The words that players see."`
	Value any    `json:"value" jsonschema:"The option's value when this is chosen."`
}

// A Category is one part of a round's score.
type Category struct {
	ID             string `json:"id" jsonschema:"The name by which score sheets refer to it."`
	Label          string `json:"label" jsonschema:"The words that players see."`
	Icon           string `json:"icon,omitempty" jsonschema:"The name of a Lucide icon."`
	Color          string `json:"color,omitempty" pattern:"^#([0-9A-Fa-f]{3}|([0-9A-Fa-f]{2}){2,4})$" jsonschema:"The icon's colour in hex, such as #16a34a."`
	RequiresOption string `json:"requiresOption,omitempty" jsonschema:"A boolean option. While it is off, the category is neither shown nor counted."`
}

// Colors are in hex, after a #.
type Colors struct {
	Primary   string `json:"primary" pattern:"^#([0-9A-Fa-f]{3}|([0-9A-Fa-f]{2}){2,4})$" jsonschema:"The main colour in hex, such as #3b82f6."`
	Secondary string `json:"secondary,omitempty" pattern:"^#([0-9A-Fa-f]{3}|([0-9A-Fa-f]{2}){2,4})$" jsonschema:"An accent colour in hex."`
}

// Parse reads a definition, and reports all its mistakes at their places in the file of that name.
// The definition is nil if any is worse than a warning.
func Parse(name string, data []byte) (*Definition, diag.List) { return parse(name, data, false) }

// ParseBundled reads a definition that a build has accepted, perhaps that of an earlier release.
// It returns nil only for one that cannot be played.
func ParseBundled(data []byte) *Definition {
	d, _ := parse("", data, true)
	return d
}

func parse(name string, data []byte, bundled bool) (*Definition, diag.List) {
	var diags diag.List
	doc := source.ParseJSON(openFile(name, data, source.MaxDataBytes, &diags), &diags)
	if doc == nil {
		return nil, diags
	}
	if doc.Items > maxValues { // each would take far more memory than text
		diags.Errorf(source.CodeTooLarge, doc.Place(0, 1),
			"This definition holds %d values, more than the limit of %d.", doc.Items, maxValues).
			Advise("Shorten its lists, or check that it is the right file.")
		return nil, diags
	}
	doc.Lenient = true
	d := new(Definition)
	doc.Decode(d, &diags)
	checker{d, doc, &diags, bundled}.run()
	if diags.HasErrors() {
		d = nil
	}
	return d, diags.Sorted()
}

func openFile(name string, data []byte, limit int, diags *diag.List) *source.File {
	if len(data) > limit {
		diags.Errorf(source.CodeTooLarge, diag.Place{Path: name}, "This file is larger than the limit of %d MiB.", limit>>20)
		return nil
	}
	return source.NewFile(name, data, diags)
}

func (f Formula) resets() bool { return f.Strategy == "sum_rounds_with_reset" }
