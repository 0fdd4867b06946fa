package dev

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/scenario"
)

// An origin is what a move meant under the rulebook that it was first made on,
// from which it can be asked again in the names of a later one.
type origin struct {
	migrations map[string]int // how many each Framework had
	framework  string         // of the element that is created, or that acts

	offered map[string]bool   // the parameters that the author left as the preset or the default had them
	rolled  map[string]string // for each parameter that spent a roll, the input which that was made for

	on       path
	elements map[string][]site // the inputs that are elements
	sets     string            // the field, if the action edits one

	stored *ledger.Element // as a creation or an edit left it
}

// A site is where an element lies. Every stage keeps the ids of sheets.
type site struct {
	sheet string
	path  path
}

func countMigrations(model *rulebook.Rulebook) map[string]int {
	counts := map[string]int{}
	for _, f := range model.Frameworks {
		counts[f.ID] = len(f.Migrations)
	}
	return counts
}

// noteCreation tells the parameters that the author chose from those that the wizard filled in.
func (o *origin) noteCreation(model *rulebook.Rulebook, asked campaign.Creation) {
	o.framework = cmp.Or(asked.Framework, model.Entry)
	o.offered = map[string]bool{}
	for name, value := range asked.Parameters {
		offer, ok := supplied(model.Framework(o.framework), asked.Preset, name)
		o.offered[name] = ok && reflect.DeepEqual(offer, value)
	}
}

// supplied returns the value that a parameter has when it is left out. f may be nil.
func supplied(f *rulebook.Framework, presetID, name string) (value any, ok bool) {
	if f == nil {
		return nil, false
	}
	if preset := f.Preset(presetID); preset != nil {
		if value, ok := preset.Parameters[name]; ok {
			return value, true
		}
	}
	if in, ok := f.Inputs.Get(name); ok && in.DefaultValue != nil {
		return in.DefaultValue, true
	}
	return nil, false
}

// noteAction puts paths in place of the ids of the actor, and of the elements among the inputs.
// list gives those of a sheet.
func (o *origin) noteAction(model *rulebook.Rulebook, actor placed, list func(sheet string) []placed, asked campaign.Move) {
	o.framework, o.on = actor.Framework, actor.path
	action := model.Framework(actor.Framework).Action(asked.Action)
	if action == nil {
		return
	}
	o.sets, o.elements = action.Sets, map[string][]site{}
	acting, _, _ := campaign.SplitElementID(actor.ID)
	for name, in := range action.Inputs.All() {
		if !in.TakesElements() {
			continue
		}
		choices, isList := asked.Arguments.Inputs[name].([]any)
		if !isList {
			choices = []any{asked.Arguments.Inputs[name]}
		}
		for _, given := range choices {
			if found, ok := locate(given, acting, list); ok {
				o.elements[name] = append(o.elements[name], found)
			}
		}
	}
}

// locate finds an element by its id or, in the acting sheet, by its number or its path.
func locate(given any, acting string, list func(sheet string) []placed) (site, bool) {
	text, _ := given.(string)
	sheet, id, isID := campaign.SplitElementID(text)
	if isID && id == ledger.Root {
		return site{sheet: sheet}, true
	} else if !isID {
		sheet = acting
	}
	for _, e := range list(sheet) {
		_, number, _ := campaign.SplitElementID(e.ID)
		if given == e.ID || given == float64(number) || given == e.path.String() {
			return site{sheet, e.path}, true
		}
	}
	return site{}, false
}

// since lists the migrations that a Framework has gained since the move was first made.
func (o *origin) since(model *rulebook.Rulebook, framework string) []*rulebook.Migration {
	f := model.Framework(framework)
	if f == nil {
		return nil
	}
	return f.Migrations[min(o.migrations[framework], len(f.Migrations)):]
}

// migrateName follows a field, slot or collection through migrations.
func migrateName(name string, migrations []*rulebook.Migration) (now string, dropped bool) {
	for _, m := range migrations {
		if renamed, ok := m.Rename.Get(name); ok {
			name = renamed
		}
		if slices.Contains(m.Drop, name) {
			return name, true
		}
	}
	return name, false
}

func (o *origin) migratePath(model *rulebook.Rulebook, p path) string {
	p = slices.Clone(p)
	for i, h := range p {
		p[i].name, _ = migrateName(h.name, o.since(model, h.framework))
	}
	return p.String()
}

// creation is a move of KindCreate as it is asked of a rulebook. A parameter follows the migrations of
// the field of its name. One that the author did not choose comes from today's preset or default.
func (m *move) creation(model *rulebook.Rulebook) campaign.Creation {
	asked := m.Creation
	f := model.Framework(m.framework)
	if f == nil {
		return asked
	}
	migrations := m.since(model, f.ID)
	inputs := f.Inputs.Keys()
	isNeeded := func(name string) bool {
		_, isSupplied := supplied(f, asked.Preset, name)
		return slices.Contains(inputs, name) && !isSupplied && m.rolled[name] == ""
	}
	asked.Framework, asked.Parameters = f.ID, map[string]any{}
	for i, migration := range migrations {
		for added, value := range migration.Add.All() {
			if name, dropped := migrateName(added, migrations[i+1:]); !dropped && isNeeded(name) {
				asked.Parameters[name] = value
			}
		}
	}
	for name, value := range m.migrated.All() {
		if isNeeded(name) {
			asked.Parameters[name] = value
		}
	}
	for old, value := range m.Creation.Parameters {
		name, dropped := migrateName(old, migrations)
		dropped = dropped || m.lost(old, name)
		if slices.Contains(inputs, name) {
			value = m.convert(old, name, value)
		} else {
			name = old // the field was renamed, and its input was not
		}
		isGone := dropped && !slices.Contains(inputs, name)
		if isNeeded(name) || !m.offered[old] && !isGone {
			asked.Parameters[name] = value
		}
	}
	return asked
}

// step is a move of KindAction or KindRoll as it is asked of a rulebook. write gives the value for an element.
func (m *move) step(model *rulebook.Rulebook, write func(sheet, path string) any) scenario.Step {
	step := scenario.Step{On: m.migratePath(model, m.on), Action: m.Action, Inputs: maps.Clone(m.Arguments.Inputs)}
	for name, sites := range m.elements {
		values := make([]any, len(sites))
		for i, at := range sites {
			values[i] = write(at.sheet, m.migratePath(model, at.path))
		}
		if _, isList := step.Inputs[name].([]any); isList {
			step.Inputs[name] = values
		} else {
			step.Inputs[name] = values[0]
		}
	}
	if value, given := step.Inputs[m.sets]; given {
		field, _ := migrateName(m.sets, m.since(model, m.framework))
		step.Action, step.Inputs = rulebook.SetterID(field), map[string]any{field: m.convert(m.sets, field, value)}
	}
	return step
}
