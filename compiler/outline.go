package compiler

import (
	"maps"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/scenario"
)

// worthSplitting is how many rule files, layouts and scenarios a project must have before a part compiles noticeably sooner.
const worthSplitting = 400

// An Outline tells which Frameworks and tables a project's files belong to, so that a part of it can be compiled alone.
// Its fields are exported so that it can be sent to another process.
type Outline struct {
	Entry              string
	Frameworks, Tables []string // their ids

	Files  map[Unit]map[string][]string // by top folder
	Owners map[string][]Unit            // by path
	Needs  map[Unit][]Unit              // what each can meet in play or in a scenario
}

// A Unit is a Framework or a table.
type Unit struct {
	ID      string
	IsTable bool
}

// Outline is nil for a project that has errors, is small, or has supplements.
func (r *Result) Outline() *Outline {
	if r.Rulebook == nil || len(r.Model.Parts) > 0 {
		return nil
	}
	o := &Outline{
		Entry: r.Model.Entry, Frameworks: r.Model.FrameworkIDs(), Tables: r.Model.TableIDs(),
		Files: map[Unit]map[string][]string{}, Owners: map[string][]Unit{}, Needs: map[Unit][]Unit{},
	}
	for _, f := range r.Model.Frameworks {
		for _, name := range r.RuleFiles(f) {
			o.own(Unit{ID: f.ID}, "rules", name)
		}
		for _, frame := range f.Drawn() {
			o.Owners[frame.Source] = append(o.Owners[frame.Source], Unit{ID: f.ID})
		}
	}
	for _, s := range r.Scenarios {
		main := s.Main().FrameworkID(r.Model)
		o.own(Unit{ID: main}, scenario.Folder, s.Path)
		for _, sheet := range s.Cast.All() {
			o.tie(main, sheet.FrameworkID(r.Model))
		}
	}
	if len(o.Owners) < worthSplitting {
		return nil
	}
	o.addSchemas(r)
	o.addTables(r)
	return o
}

func (o *Outline) addSchemas(r *Result) {
	for _, f := range r.Model.Frameworks {
		s := r.build.schemas[f]
		o.own(Unit{ID: f.ID}, "schemas", s.doc.Path)
		for _, t := range s.traits {
			o.own(Unit{ID: f.ID}, "traits", t.doc.Path)
		}
		for _, other := range reachedBy(r.Model, f) {
			o.tie(f.ID, other)
		}
	}
}

func (o *Outline) own(unit Unit, folder, name string) {
	if o.Files[unit] == nil {
		o.Files[unit] = map[string][]string{}
	}
	o.Files[unit][folder] = append(o.Files[unit][folder], name)
	o.Owners[name] = append(o.Owners[name], unit)
}

func (o *Outline) tie(a, b string) {
	o.need(Unit{ID: a}, Unit{ID: b})
	o.need(Unit{ID: b}, Unit{ID: a})
}

func (o *Outline) need(unit, needed Unit) {
	if !slices.Contains(o.Needs[unit], needed) {
		o.Needs[unit] = append(o.Needs[unit], needed)
	}
}

// allInputs has the inputs of a Framework's constructor and of its actions.
func allInputs(f *rulebook.Framework) rulebook.Inputs {
	inputs := slices.Clone(f.Inputs)
	for _, a := range f.Actions {
		inputs = append(inputs, a.Inputs...)
	}
	return inputs
}

// reachedBy lists the Frameworks that one may hold, target, refer to or name.
// An input that is tied to no slot may name any.
func reachedBy(model *rulebook.Rulebook, f *rulebook.Framework) (ids []string) {
	for name, input := range allInputs(f).All() {
		if _, isSlot := f.ChildFrameworks.Get(name); input.Type.Kind == rulebook.FrameworkRef && !isSlot {
			return model.FrameworkIDs()
		}
		if from := input.OptionsFrom; from != nil && from.Presets != "" {
			ids = append(ids, from.Presets)
		} else if from != nil {
			ids = append(ids, from.Sheets...)
		}
	}
	for _, id := range f.ChildFrameworks.All() {
		ids = append(ids, id)
	}
	for _, c := range slices.Concat(f.Collections, f.Refs).All() {
		ids = append(ids, c.Frameworks...)
	}
	return ids
}

// Covers reports whether the outline knows all of these paths. A nil one covers nothing.
func (o *Outline) Covers(changed []string) bool {
	return o != nil && len(changed) > 0 && !slices.ContainsFunc(changed, func(name string) bool { return o.Owners[name] == nil })
}

// Around gives the value of [source.Project.Only] for the Frameworks that changed paths belong to, with all
// that they can meet in play, and their scenarios. The rest of the project may still have errors, so what
// compiling those says is a first look, and its bundle is of no use. It is nil where that would save little time.
//
// settled lists the files that nothing else in the project uses, and of which the first look therefore says all.
func (o *Outline) Around(changed []string) (only map[string][]string, settled []string) {
	if !o.Covers(changed) {
		return nil, nil
	}
	part := map[Unit]bool{}
	for _, name := range changed {
		o.gather(part, o.Owners[name]...)
	}
	tested := maps.Clone(part)
	o.gather(part, Unit{ID: o.Entry})
	only = map[string][]string{
		"rules": nil, "schemas": nil, "traits": nil, "tables": nil, scenario.Folder: nil, "locales": nil, "scores": nil,
	}
	for unit := range part {
		for folder, names := range o.Files[unit] {
			if folder != scenario.Folder || tested[unit] {
				only[folder] = append(only[folder], names...)
			}
		}
	}
	if len(only["schemas"]) > len(o.Frameworks)/4 {
		return nil, nil
	}
	for folder, names := range only {
		only[folder] = slices.Compact(slices.Sorted(slices.Values(names)))
	}
	for name, owners := range o.Owners {
		if !slices.ContainsFunc(owners, func(unit Unit) bool { return !tested[unit] }) {
			settled = append(settled, name)
		}
	}
	return only, settled
}

func (o *Outline) gather(part map[Unit]bool, units ...Unit) {
	for _, unit := range units {
		if !part[unit] {
			part[unit] = true
			o.gather(part, o.Needs[unit]...)
		}
	}
}

// CompileAround compiles the part that [Outline.Around] gives of the project in dir.
// The Result is nil where there is no such part, or where it misleads.
func (o *Outline) CompileAround(dir string, changed []string) (*Result, error) {
	only, _ := o.Around(changed)
	if only == nil {
		return nil, nil
	}
	project, err := source.OpenProject(dir)
	if err != nil {
		return nil, err
	}
	project.Only = only
	result, err := CompileProject(project)
	if err != nil || o.Misleads(result.Diagnostics) {
		return nil, err
	}
	return result, nil
}

// Misleads reports whether a diagnostic on a part of the project may only mean that a file names
// something outside that part, such as the Framework of a sheet that a rule creates.
func (o *Outline) Misleads(diags diag.List) bool {
	return slices.ContainsFunc(diags, func(d *diag.Diagnostic) bool {
		switch d.Code {
		case rulebook.CodeUnknownTable:
			return namesAny(d.Message, o.Tables)
		case rulebook.CodeUnknownFramework, rulebook.CodeBadChild, source.CodeMissingFile, scenario.CodeUnknownSheet, codeBadTrait:
			return true
		}
		return false
	})
}

func namesAny(message string, ids []string) bool {
	words := strings.FieldsFunc(message, func(r rune) bool { return !rulebook.InID(r) })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(ids, word) })
}
