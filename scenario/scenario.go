// Package scenario reads, checks and replays a project's scenarios, and compares them with their goldens.
package scenario

import (
	"cmp"
	"io/fs"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/ledger"
)

// Folder is where a project keeps its scenarios.
const Folder = "scenarios"

// A Scenario creates one element and plays steps on it.
type Scenario struct {
	Name       string         `json:"name,omitempty" jsonschema:"What the scenario shows, in a few words."`
	Framework  string         `json:"framework,omitempty" jsonschema:"The id of the Framework to create. The default is the manifest's entry."`
	Preset     string         `json:"preset,omitempty" jsonschema:"The id of a preset to start from."`
	Parameters map[string]any `json:"parameters,omitempty" jsonschema:"Constructor inputs. They go over the preset's, which go over the defaults."`
	Seed       uint64         `json:"seed,omitzero" jsonschema:"Decides the dice that are not scripted. The default is 0."`
	Dice       []int          `json:"dice,omitzero" jsonschema:"The face of every die that the constructor rolls, in order."`
	Refused    *string        `json:"refused,omitzero" jsonschema:"The constructor must refuse, with a message that contains this text."`
	Expect     ledger.Object  `json:"expect,omitempty" jsonschema:"The value that each path, such as hp or lamp.oil, must have once the element is created."`
	Steps      []Step         `json:"steps,omitempty" jsonschema:"The actions to take, in order."`

	// Path is the scenario's file, from the project's root.
	Path string `json:"-"`

	doc *source.Document // nil for one that was not read from a file
}

// A Step takes one action, and says what must come of it.
type Step struct {
	On      string         `json:"on,omitempty" jsonschema:"The path of the element that acts, such as lamp or pack.0. The default is the root."`
	Action  string         `json:"action,omitempty" jsonschema:"The action's id. A step without one only tests its expect."`
	Inputs  map[string]any `json:"inputs,omitempty" jsonschema:"The action's inputs. A rolled input may be given its total, and an element is given by its path."`
	Dice    []int          `json:"dice,omitzero" jsonschema:"The face of every die, in the order they are rolled: rolled inputs first."`
	Refused *string        `json:"refused,omitzero" jsonschema:"The rule must refuse, with a message that contains this text."`
	Log     *string        `json:"log,omitzero" jsonschema:"The whole line that the action must write in the log."`
	Expect  ledger.Object  `json:"expect,omitempty" jsonschema:"The value that each path, from the root element, must have after the step."`
}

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

// Creation stands for the top of a scenario where a step's index is asked for.
const Creation = -1

// at locates a value within a step, or within the Creation.
func (s *Scenario) at(step int, keys ...any) diag.Place {
	if s.doc == nil {
		return diag.Place{Path: s.Path}
	}
	return s.doc.At(within(step, keys)...)
}

func (s *Scenario) keyAt(step int, keys ...any) diag.Place {
	if s.doc == nil {
		return diag.Place{Path: s.Path}
	}
	return s.doc.KeyAt(within(step, keys)...)
}

// hasReadError reports whether Read has already reported a mistake at, above or below those keys.
func (s *Scenario) hasReadError(step int, keys ...any) bool {
	return s.doc != nil && s.doc.Faulty() && s.doc.Faulty(within(step, keys)...)
}

func within(step int, keys []any) []any {
	if step == Creation {
		return keys
	}
	return append([]any{"steps", step}, keys...)
}
