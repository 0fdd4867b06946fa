// Package scenario reads, checks and replays a project's scenarios, and compares them with their goldens.
package scenario

import (
	"cmp"
	"io/fs"
	"iter"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/ledger"
)

// Folder is where a project keeps its scenarios.
const Folder = "scenarios"

// A Scenario creates a main sheet and its cast, and plays steps on them.
type Scenario struct {
	Name       string         `json:"name,omitempty" jsonschema:"What the scenario shows, in a few words."`
	Framework  string         `json:"framework,omitempty" jsonschema:"The id of the Framework to create. The default is the manifest's entry."`
	Preset     string         `json:"preset,omitempty" jsonschema:"The id of a preset to start from."`
	Parameters map[string]any `json:"parameters,omitempty" jsonschema:"Constructor inputs. They go over the preset's, which go over the defaults."`
	Seed       uint64         `json:"seed,omitzero" jsonschema:"Decides the dice that are not scripted. The default is 0."`
	Dice       []int          `json:"dice,omitzero" jsonschema:"The face of every die that the constructor rolls, in order."`
	Draws      []int          `json:"draws,omitempty" jsonschema:"The draws of the constructor's shuffles, as dev saves them. By default the seed decides."`
	Cast       Cast           `json:"cast,omitempty" jsonschema:"Further sheets by name, made in order after the main one. A path reaches one as @name."`
	Refused    *string        `json:"refused,omitzero" jsonschema:"The constructor must refuse, with a message that contains this text."`
	Expect     ledger.Object  `json:"expect,omitempty" jsonschema:"The value that each path, such as hp, lamp.oil or @rat.hp, must have once the sheets are created."`
	Steps      []Step         `json:"steps,omitempty" jsonschema:"The actions to take, in order."`

	// Path is the scenario's file, from the project's root.
	Path string `json:"-"`

	doc *source.Document // nil for one that was not read from a file
}

// Self is the name of a scenario's main sheet.
const Self = "self"

// A Cast is the sheets that a scenario makes besides its main one, by name.
type Cast = ordered.Map[Sheet]

// A Sheet says how a sheet is created.
type Sheet struct {
	Framework  string         `json:"framework,omitempty" jsonschema:"The id of the Framework to create. The default is the manifest's entry."`
	Preset     string         `json:"preset,omitempty" jsonschema:"The id of a preset to start from."`
	Parameters map[string]any `json:"parameters,omitempty" jsonschema:"Constructor inputs. They go over the preset's, which go over the defaults."`
	Dice       []int          `json:"dice,omitzero" jsonschema:"The face of every die that the constructor rolls, in order."`
	Draws      []int          `json:"draws,omitempty" jsonschema:"The draws of the constructor's shuffles, as dev saves them. By default the seed decides."`
}

// A Step takes one action or repeats other steps, and says what must come of it.
type Step struct {
	On       string         `json:"on,omitempty" jsonschema:"The path of the element that acts, such as lamp, pack.0 or @rat. The default is the main sheet."`
	Action   string         `json:"action,omitempty" jsonschema:"The action's id. A step without one repeats, or only tests its expect."`
	Inputs   map[string]any `json:"inputs,omitempty" jsonschema:"The action's inputs. A rolled input may be given its total, and an element is given by its path, such as pack.0 or @rat."`
	Dice     []int          `json:"dice,omitzero" jsonschema:"The face of every die, in the order they are rolled: rolled inputs first."`
	Draws    []int          `json:"draws,omitempty" jsonschema:"The draws of the action's shuffles, as dev saves them. By default the seed decides."`
	Refused  *string        `json:"refused,omitzero" jsonschema:"The rule must refuse, with a message that contains this text."`
	Optional bool           `json:"optional,omitzero" jsonschema:"Pass over this step when it is refused, or when its element or its target is gone."`
	Log      *string        `json:"log,omitzero" jsonschema:"The whole line that the action must write in the log, as the acting sheet's owner reads it."`
	GMLog    *string        `json:"gmLog,omitzero" jsonschema:"The whole line as a GM reads it."`

	Remove  string `json:"remove,omitempty" jsonschema:"In place of an action: the path of a sheet that a GM removes, such as @rat."`
	Restore string `json:"restore,omitempty" jsonschema:"In place of an action: the @name of a removed sheet that a GM brings back."`

	Repeat *int          `json:"repeat,omitzero" minimum:"1" maximum:"10000" jsonschema:"How many times to take the steps inside this one."`
	Until  ledger.Object `json:"until,omitempty" jsonschema:"Stop repeating once each of these paths has its value. Running out of rounds first is a failure."`
	Steps  []Step        `json:"steps,omitempty" jsonschema:"The steps to repeat."`

	Expect ledger.Object `json:"expect,omitempty" jsonschema:"The value that each path, from the main sheet or from an @name, must have after the step."`
}

// IsMove reports whether the step takes an action, or removes or restores a sheet.
func (s *Step) IsMove() bool { return s.Action != "" || s.Remove != "" || s.Restore != "" }

// Read reads every scenario that is well-formed JSON, in the order of their paths. files is a project's root.
func Read(files fs.FS, diags *diag.List) []*Scenario {
	project := source.ProjectOf(files)
	paths, _ := project.List(Folder, ".json", diags)
	scenarios := make([]*Scenario, len(paths))
	found := make([]diag.List, len(paths))
	parallel.Each(len(paths), func(i int) {
		scenarios[i] = parse(project.Read(paths[i], source.MaxDataBytes, &found[i]), &found[i])
	})
	*diags = append(*diags, slices.Concat(found...)...)
	return slices.DeleteFunc(scenarios, func(s *Scenario) bool { return s == nil })
}

func parse(file *source.File, diags *diag.List) *Scenario {
	doc := source.ParseJSON(file, diags)
	if doc == nil {
		return nil
	}
	s := &Scenario{Path: file.Path, doc: doc}
	doc.Decode(s, diags)
	return s
}

// Title is the scenario's name, or else its path.
func (s *Scenario) Title() string { return cmp.Or(s.Name, s.Path) }

// Main says how the main sheet is created.
func (s *Scenario) Main() Sheet {
	return Sheet{Framework: s.Framework, Preset: s.Preset, Parameters: s.Parameters, Dice: s.Dice, Draws: s.Draws}
}

// SetSheet says how the sheet of that name is created: the main one, or one of the cast, which may be new.
// It leaves the cast of a copied scenario as it is.
func (s *Scenario) SetSheet(name string, sheet Sheet) {
	if name == Self {
		s.Framework, s.Preset, s.Parameters = sheet.Framework, sheet.Preset, sheet.Parameters
		s.Dice, s.Draws = sheet.Dice, sheet.Draws
		return
	}
	s.Cast = slices.Clone(s.Cast)
	s.Cast.Set(name, sheet)
}

// Sheets yields the main sheet, and then the cast.
func (s *Scenario) Sheets() iter.Seq2[Position, Sheet] {
	return func(yield func(Position, Sheet) bool) {
		if !yield(Position{}, s.Main()) {
			return
		}
		for name, sheet := range s.Cast.All() {
			if !yield(Position{Cast: name}, sheet) {
				return
			}
		}
	}
}

// FrameworkID names the sheet's Framework.
func (s Sheet) FrameworkID(model *rulebook.Rulebook) string { return cmp.Or(s.Framework, model.Entry) }
