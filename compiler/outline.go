package compiler

import (
	"maps"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/scenario"
)

// worthSplitting is how many files a project must have before a part of it compiles noticeably sooner.
const worthSplitting = 400

// An Outline tells which Frameworks a project's files belong to, so that a part of it can be compiled alone.
type Outline struct {
	project *source.Project // for its file system alone: a part lists its folders anew
	entry   string
	files   map[string]map[string][]string // by Framework, then by top folder
	owners  map[string][]string            // the Frameworks of each rule file, layout and scenario
	kin     map[string][]string            // the Frameworks that each one can meet in play or in a scenario
}

// Outline stays true until a schema, a trait or the manifest changes. It is nil for a project that has errors, is small, or has supplements.
func (r *Result) Outline() *Outline {
	if r.Rulebook == nil || len(r.Model.Parts) > 0 {
		return nil
	}
	o := &Outline{
		project: r.Project, entry: r.Model.Entry,
		files: map[string]map[string][]string{}, owners: map[string][]string{}, kin: map[string][]string{},
	}
	for _, f := range r.Model.Frameworks {
		o.files[f.ID] = map[string][]string{"schemas": {r.schemas[f].doc.Path}}
		for _, t := range r.schemas[f].traits {
			o.files[f.ID]["traits"] = append(o.files[f.ID]["traits"], t.doc.Path)
		}
		for _, name := range ruleFilesOf(f) {
			o.own(f.ID, "rules", name)
		}
		for _, frame := range f.Drawn() {
			o.owners[frame.Source] = append(o.owners[frame.Source], f.ID)
		}
		for _, other := range reachedBy(r.Model, f) {
			o.tie(f.ID, other)
		}
	}
	for _, s := range r.Scenarios {
		main := s.Main().FrameworkID(r.Model)
		o.own(main, scenario.Folder, s.Path)
		for _, sheet := range s.Cast.All() {
			o.tie(main, sheet.FrameworkID(r.Model))
		}
	}
	if len(o.owners) < worthSplitting {
		return nil
	}
	return o
}

func (o *Outline) own(id, folder, name string) {
	o.files[id][folder], o.owners[name] = append(o.files[id][folder], name), append(o.owners[name], id)
}

func (o *Outline) tie(a, b string) {
	o.kin[a] = append(o.kin[a], b)
	o.kin[b] = append(o.kin[b], a)
}

func ruleFilesOf(f *rulebook.Framework) []string {
	names := f.RuleFiles()
	for _, m := range f.Migrations {
		if m.Source != "" {
			names = append(names, m.Source)
		}
	}
	return names
}

// reachedBy lists the Frameworks that one may hold, target, refer to or name.
// An input that is tied to no slot may name any.
func reachedBy(model *rulebook.Rulebook, f *rulebook.Framework) (ids []string) {
	inputs := slices.Clone(f.Inputs)
	for _, a := range f.Actions {
		inputs = append(inputs, a.Inputs...)
	}
	for name, input := range inputs.All() {
		if _, isSlot := f.ChildFrameworks.Get(name); input.Type.Kind == rulebook.FrameworkRef && !isSlot {
			return model.FrameworkIDs()
		}
		if input.IsTarget() {
			ids = append(ids, input.OptionsFrom.Sheets...)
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

// Covers reports whether the outline still holds after these paths have changed. A nil one covers nothing.
func (o *Outline) Covers(changed []string) bool {
	return o != nil && len(changed) > 0 && !slices.ContainsFunc(changed, func(name string) bool { return o.owners[name] == nil })
}

// CompileAround compiles only the Frameworks that changed paths belong to, with all that can
// meet them in play, and their scenarios. The rest of the project may still have errors, so
// its Result is a first look and its bundle is of no use. It is nil where it would save little time.
func (o *Outline) CompileAround(changed []string) (*Result, error) {
	part := map[string]bool{}
	for _, name := range changed {
		o.gather(part, o.owners[name]...)
	}
	tested := maps.Clone(part)
	o.gather(part, o.entry)
	if len(part) > len(o.files)/4 {
		return nil, nil
	}
	only := map[string][]string{"rules": nil, "schemas": nil, "traits": nil, scenario.Folder: nil, "locales": nil, "scores": nil}
	for id := range part {
		for folder, names := range o.files[id] {
			if folder != scenario.Folder || tested[id] {
				only[folder] = append(only[folder], names...)
			}
		}
	}
	for folder, names := range only {
		only[folder] = slices.Compact(slices.Sorted(slices.Values(names)))
	}
	result, err := CompileProject(&source.Project{FS: o.project.FS, Dir: o.project.Dir, Only: only})
	if err != nil {
		return nil, err
	}
	for _, d := range result.Diagnostics {
		if ReachesOut(d) {
			return nil, nil
		}
	}
	return result, nil
}

// ReachesOut reports whether a diagnostic on a part of a project may only mean that a rule or a scenario names
// something outside that part, such as the Framework of a sheet that it creates.
func ReachesOut(d *diag.Diagnostic) bool {
	return d.Code == rulebook.CodeUnknownFramework || d.Code == rulebook.CodeBadChild ||
		d.Code == source.CodeMissingFile || d.Code == scenario.CodeUnknownSheet
}

func (o *Outline) gather(part map[string]bool, ids ...string) {
	for _, id := range ids {
		if !part[id] {
			part[id] = true
			o.gather(part, o.kin[id]...)
		}
	}
}
