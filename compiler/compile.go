// Package compiler turns a rulebook's folder into a bundle, or says all that is wrong with it.
package compiler

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// A Result is what compiling a project came to.
type Result struct {
	Diagnostics diag.List // in file order
	Project     *source.Project
	Model       *rulebook.Rulebook   // as much of it as could be read
	Scenarios   []*scenario.Scenario // read and checked, but not replayed

	// Bundle is the bundle's file, and Rulebook is loaded from those bytes. Both are nil if there are errors.
	Bundle   []byte
	Rulebook *runtime.Rulebook

	playableBundle   []byte
	playableRulebook *runtime.Rulebook
	built            *part
	texts            flow.Texts
	build            *build
}

// Playable returns Bundle and Rulebook, also where scenarios have errors, as those are no part of a bundle.
// Both are nil if anything else has one.
func (r *Result) Playable() ([]byte, *runtime.Rulebook) { return r.playableBundle, r.playableRulebook }

// DropSources frees the parsed files, which the collector would go through again and again during a long replay.
// The methods that serve editors, such as Outline and RuleFiles, must not be called afterwards.
func (r *Result) DropSources() { r.build = nil }

// Compile runs every static check on the project whose root is dir, and constructs
// each preset. with names the folders of supplements to add, and of rulebooks that are
// required. An author's mistakes are in the Result; an error is the host's failure.
func Compile(dir string, with ...string) (*Result, error) {
	project, err := source.OpenProject(dir, with...)
	if err != nil {
		return nil, err
	}
	return CompileProject(project)
}

// CompileFS is Compile for a project at the root of any file system, such as an embedded one or an archive.
func CompileFS(files fs.FS) (*Result, error) { return CompileProject(source.ProjectOf(files)) }

// CompileProject is Compile for a project that is open, and of which nothing has been read.
// Each function of linked is called with the model, which may be partial, before the rules are checked.
func CompileProject(project *source.Project, linked ...func(*rulebook.Rulebook)) (*Result, error) {
	c := &build{project: project, model: &rulebook.Rulebook{}, loaded: make(chan struct{})}
	whole := c.readParts()
	result := &Result{Project: project, Model: c.model, built: c.built, build: c}
	ofParts := slices.Clone(c.diags)

	// Nothing waits for the scenarios, so they fill the time in which other stages use one core.
	var ofScenarios diag.List
	var background sync.WaitGroup
	checked := make(chan struct{})
	background.Go(func() {
		<-c.loaded
		result.Scenarios = c.readScenarios(&ofScenarios)
		<-checked
		ofScenarios = append(ofScenarios, scenario.Check(c.model, result.Scenarios)...)
		result.Scenarios = c.excuseScenarios(result.Scenarios, ofScenarios)
	})

	together(&c.diags, c.readRules, func(diags *diag.List) {
		together(diags, c.readSchemas, c.readTables, c.readScores, c.readSkin, c.readLocales)
		c.checkModel(diags)
		close(checked) // from here the model is linked, and partial where there are errors
		for _, hear := range linked {
			hear(c.model)
		}
		c.draftBundle(*diags)
	})
	together(&c.diags, c.compileScript, c.checkBodies)
	c.diags = append(c.diags, c.checkLocales()...)
	file, book, err := c.load()
	if book != nil {
		c.constructPresets(book)
	}
	background.Wait()
	if err != nil {
		return nil, err
	}
	if !c.diags.HasErrors() {
		result.playableBundle, result.playableRulebook = file, book
	}
	if !ofScenarios.HasErrors() {
		result.Bundle, result.Rulebook = result.Playable()
	}
	c.diags = fewPerLine(append(onceForAllHolders(c.diags), ofScenarios...))
	if !whole { // the model still serves editors, but its mistakes may only follow from a missing part
		c.diags = ofParts
	}
	c.nameRivals(c.diags)
	result.Annotate(c.diags)
	result.Diagnostics, result.texts = withoutEchoes(c.diags).Sorted(), c.texts
	return result, nil
}

// A build is one run of the compiler. Stages that run together each write their own part of it.
type build struct {
	project *source.Project
	model   *rulebook.Rulebook
	diags   diag.List

	parts []*part // in the order in which they apply
	built *part   // the project's own
	game  *part   // the one that gives the bundle its manifest and its skin

	schemas  map[*rulebook.Framework]*schema
	traits   []*trait
	kinds    *kinds         // nil if there are no traits
	tables   []*tableReader // those that are sound, until their cells have been checked against the presets
	skinLost bool           // the skin has errors, so its slots are unknown

	tableFiles []*tableReader // all of tables/

	loaded    chan struct{} // closed once ruleFiles and program are set
	ruleFiles map[string]bool
	program   *typescript.Program
	rules     *runtime.Rules // nil if the script did not compile

	texts     flow.Texts
	locales   []*localeFile
	ofLocales diag.List

	draft    *rulebook.Draft // nil if the model has errors
	draftErr error
}

// A stage is one step of a build.
type stage func(diags *diag.List)

// draftBundle encodes a model that is sound so far, while the rules are still being transpiled.
func (c *build) draftBundle(diags diag.List) {
	if !diags.HasErrors() && !c.diags.HasErrors() {
		c.draft, c.draftErr = c.model.Draft()
	}
}

// load gives the bundle and its rulebook or, where there are errors, as much of the model as can be played. That may be nil.
func (c *build) load() (file []byte, book *runtime.Rulebook, err error) {
	switch {
	case c.rules == nil:
		return nil, nil, nil
	case c.diags.HasErrors():
		return nil, c.rules.Bind(c.model), nil
	}
	file, book, err = c.finishBundle()
	if errors.Is(err, rulebook.ErrTooLarge) {
		c.diags.Errorf(source.CodeTooLarge, c.game.doc.At("id"),
			"This rulebook's bundle would be larger than the limit of %d MiB.", rulebook.MaxBytes>>20).
			Advise("Shorten its largest tables, or link to the skin's files in place of bundling them.")
		return nil, c.rules.Bind(c.model), nil
	}
	if err != nil {
		return nil, nil, fmt.Errorf("making the bundle: %w", err)
	}
	return file, book, nil
}

func (c *build) finishBundle() ([]byte, *runtime.Rulebook, error) {
	if c.draftErr != nil {
		return nil, nil, c.draftErr
	}
	file, model, err := c.draft.Finish(c.model.Code)
	if err != nil {
		return nil, nil, err
	}
	book, err := c.rules.Load(model)
	return file, book, err
}

// together runs stages at the same time, each with a list of its own.
func together(diags *diag.List, stages ...stage) {
	lists := make([]diag.List, len(stages))
	jobs := make([]func(), len(stages))
	for i, run := range stages {
		jobs[i] = func() { run(&lists[i]) }
	}
	parallel.Together(jobs...)
	*diags = append(*diags, slices.Concat(lists...)...)
}

// each does a job for every item on all cores, and keeps the diagnostics in the items' order.
func each[T any](items []T, diags *diag.List, job func(i int, item T, diags *diag.List)) {
	lists := make([]diag.List, len(items))
	parallel.Each(len(items), func(i int) { job(i, items[i], &lists[i]) })
	*diags = append(*diags, slices.Concat(lists...)...)
}
