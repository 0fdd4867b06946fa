// Package names finds where a project's files name its fields, actions, tables and Frameworks.
// With that it answers an editor: completion, descriptions, definitions, references and renames.
package names

import (
	"maps"
	"slices"
	"strings"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/scenario"
)

// A Workspace is a project as an editor has it.
type Workspace struct {
	// Open opens the project anew, with its unsaved texts.
	Open func() (*source.Project, error)
	// Where Open gives only a part of the project, these are the ids of the whole.
	Frameworks, Tables []string
}

// A Kind is a sort of name.
type Kind string

// The kinds. Field includes slots, collections, refs and the constructor's inputs that
// share their names, and Framework includes traits. A Value can only be completed.
const (
	Field     Kind = "field"
	Action    Kind = "action"
	Table     Kind = "table"
	Framework Kind = "Framework"
	Value     Kind = "value"
)

type frameworks = []*rulebook.Framework

// A span is a stretch of a file, in bytes.
type span struct {
	file       *source.File
	start, end int
}

func (s span) text() string      { return s.file.Text[s.start:s.end] }
func (s span) place() diag.Place { return s.file.Place(s.start, s.end-s.start) }

func (s span) holds(offset int) bool { return s.start <= offset && offset <= s.end }

// part is the stretch between two offsets in the span's text.
func (s span) part(from, to int) span { return span{s.file, s.start + from, s.start + to} }

// A mention is a place where a name stands, or is being typed.
type mention struct {
	span
	kind     Kind
	owners   frameworks // in which a field or an action is looked up
	declares bool
	shadows  []string        // in a template, the names that win over a field's
	choices  func() []Choice // nil where no name is offered
}

// An index is a compiled project, whose files are searched as they are asked for.
type index struct {
	*compiler.Result
	workspace Workspace

	files    map[string]*source.File
	mentions map[string][]mention
	inRules  []flow.Mention            // nil until they are asked for
	byFile   map[string][]flow.Mention // the same
	// The Frameworks that each file helps to construct, has rules of, or draws.
	constructed, ruled, drawn map[string]frameworks
	templates                 map[string][]func(span) []mention
}

// compile builds the project with some files changed, which are given by the paths that authors are shown.
func (w Workspace) compile(changed map[string]string) (*index, error) {
	project, err := w.Open()
	if err != nil {
		return nil, err
	}
	texts := map[string]string{}
	for name, text := range changed {
		texts[project.Abs(name)] = text
	}
	project.Overlay(texts)
	built, err := compiler.CompileProject(project)
	if err != nil {
		return nil, err
	}
	x := &index{
		Result: built, workspace: w, files: map[string]*source.File{}, mentions: map[string][]mention{},
		byFile: map[string][]flow.Mention{}, templates: map[string][]func(span) []mention{},
	}
	x.constructed = x.users(func(f *rulebook.Framework) []string { return x.WithImports(f.Constructor) })
	x.ruled, x.drawn = x.users(x.RuleFiles), x.users(x.layouts)
	return x, nil
}

// users lists the Frameworks that have each file.
func (x *index) users(filesOf func(*rulebook.Framework) []string) map[string]frameworks {
	users := map[string]frameworks{}
	for _, f := range x.Model.Frameworks {
		for _, name := range filesOf(f) {
			users[name] = append(users[name], f)
		}
	}
	return users
}

func (x *index) layouts(f *rulebook.Framework) (names []string) {
	for _, frame := range f.Drawn() {
		names = append(names, x.Project.Shown(frame.Source))
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// read gives a file as the editor has it, or an empty one.
func read(project *source.Project, name string) *source.File {
	if file := project.Read(name, source.MaxDataBytes, new(diag.List)); file != nil {
		return file
	}
	return &source.File{Path: name}
}

func (x *index) file(name string) *source.File {
	if x.files[name] == nil {
		x.files[name] = read(x.Project, name)
	}
	return x.files[name]
}

// offsetOf turns a place's line and column into an offset.
func offsetOf(file *source.File, at diag.Place) int {
	rest := file.Text
	for range at.Line - 1 {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	column := 1
	for i, r := range rest {
		if column >= at.Column || r == '\n' {
			return len(file.Text) - len(rest) + i
		}
		column++
	}
	return len(file.Text)
}

func isRuleFile(name string) bool { return strings.HasSuffix(name, ".ts") }

// in lists the mentions of one file.
func (x *index) in(name string) []mention {
	found, searched := x.mentions[name]
	if searched {
		return found
	}
	if isRuleFile(name) {
		found = x.searchRules(x.file(name))
	} else {
		found = x.searchJSON(x.file(name))
	}
	x.mentions[name] = found
	return found
}

func (x *index) list(folders ...string) (names []string) {
	for _, folder := range folders {
		names = append(names, x.Project.ListAll(folder, ".json", new(diag.List))...)
	}
	return names
}

// ruleFiles lists the files that some Frameworks' rules run.
func (x *index) ruleFiles(owners frameworks) []string {
	var names []string
	for _, f := range owners {
		names = append(names, f.RuleFiles()...)
	}
	return x.WithImports(names...)
}

// spelling lists the mentions of a name in every file. Locales come last, as their keys are the templates of the others.
func (x *index) spelling(word string) (all []mention) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(x.ruled)), maps.Keys(x.drawn))
	names = append(names, x.list("manifest", "schemas", "traits", "tables", scenario.Folder)...)
	names = append(names, x.Project.ListAll("rules", ".ts", new(diag.List))...)
	for _, name := range append(slices.Compact(slices.Sorted(slices.Values(names))), x.list("locales")...) {
		if strings.Contains(x.file(name).Text, word) {
			all = append(all, those(x.in(name), func(m mention) bool { return m.text() == word })...)
		}
	}
	return all
}

// holders lists the Frameworks that an id stands for: one, or all that have a trait.
func (x *index) holders(ids ...string) frameworks {
	return those(x.Model.Frameworks, func(f *rulebook.Framework) bool {
		return slices.ContainsFunc(ids, func(id string) bool { return f.ID == id || slices.Contains(f.Traits, id) })
	})
}

func those[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}

// having narrows a mention's owners to those in which it finds its name.
func (m mention) having() frameworks {
	return those(m.owners, func(f *rulebook.Framework) bool {
		if m.kind == Action {
			return f.Action(m.text()) != nil
		}
		return slices.Contains(f.Names(), m.text())
	})
}
