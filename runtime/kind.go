package runtime

import (
	"slices"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// A kind is a Framework with its functions found in the script.
type kind struct {
	*rulebook.Framework
	id           any                         // its ID, ready to hand to rules
	boxedNames   []any                       // of the fields, likewise
	names        []string                    // of the fields, then the refs
	secrecies    []ledger.Secrecy            // likewise
	secretInputs ordered.Map[ledger.Secrecy] // of the constructor

	form       form
	construct  function
	rules      [][]function // for each cell: a field's ledger functions in the order they chain, or an invariant
	migrations []function   // zero where a migration has no source
	actions    map[string]*action
	missing    string // the key of a function that the script lacks
}

type function struct {
	sandbox.Function
	offset int
	rule   *rulebook.Rule // nil for constructors, migrations and judges
}

type action struct {
	*rulebook.Action
	form   form
	run    function
	logged []string // the names whose values its log line keeps

	takesElements bool
	secrecy       ledger.Secrecy
	secretInputs  ordered.Map[ledger.Secrecy]
}

// calledBy tells the keys that the model's kinds will look for from the script's other exports.
func calledBy(model *rulebook.Rulebook) func(key string) bool {
	keys := map[string]bool{}
	for _, f := range model.Frameworks {
		keys[f.Function()] = true
		for _, a := range append([]*rulebook.Action{nil}, f.Actions...) {
			for _, key := range judgeKeys(f, a) {
				keys[key] = true
			}
		}
		addKeys(keys, f.Actions)
		addKeys(keys, f.LedgerFunctions)
		addKeys(keys, f.Invariants)
		addKeys(keys, f.Migrations)
	}
	return func(key string) bool { return keys[key] }
}

func addKeys[T interface{ Function() string }](keys map[string]bool, rules []T) {
	for _, rule := range rules {
		keys[rule.Function()] = true
	}
}

func newKind(model *rulebook.Rulebook, f *rulebook.Framework, program *sandbox.Program) *kind {
	k := &kind{Framework: f, id: f.ID, actions: make(map[string]*action, len(f.Actions))}
	find := func(key string, rule *rulebook.Rule) function {
		fn, ok := program.Function(key)
		if !ok {
			k.missing = key
			return function{}
		}
		return function{fn, program.Offset(fn), rule}
	}
	k.names = slices.Concat(f.Fields.Keys(), f.Refs.Keys())
	k.rules = make([][]function, len(k.names), len(k.names)+len(f.Invariants))
	k.secrecies = make([]ledger.Secrecy, len(k.names))
	for i, field := range f.Fields {
		k.secrecies[i] = f.Secrecy(field.Key)
	}
	k.boxedNames = rulebook.FromGo(k.names).([]any)
	k.secretInputs = secretInputs(f, nil)
	findJudge := func(key string) function { return find(key, nil) }
	k.construct, k.form = find(f.Function(), nil), newForm(f, nil, findJudge)
	for _, l := range f.LedgerFunctions {
		fn := find(l.Function(), &l.Rule)
		for _, field := range l.Targets() {
			if i := f.FieldIndex(field); i >= 0 {
				k.rules[i] = append(k.rules[i], fn)
			}
		}
	}
	for _, invariant := range f.Invariants {
		k.rules = append(k.rules, []function{find(invariant.Function(), &invariant.Rule)})
	}
	k.migrations = make([]function, len(f.Migrations))
	for i, m := range f.Migrations {
		if m.Source != "" {
			k.migrations[i] = find(m.Function(), nil)
		}
	}
	for _, a := range f.Actions {
		bound := &action{Action: a, logged: model.LogNames(f, a), secrecy: f.ActionSecrecy(a)}
		bound.form, bound.secretInputs = newForm(f, a, findJudge), secretInputs(f, a)
		for _, in := range a.Inputs.All() {
			bound.takesElements = bound.takesElements || in.TakesElements()
		}
		if a.Sets == "" {
			bound.run = find(a.Function(), &a.Rule)
		}
		k.actions[a.ID] = bound
	}
	return k
}

// arrange checks a whole set of values against the fields, and puts them in the fields' order.
// A trait's field that has none takes its starting value.
func (k *kind) arrange(values ledger.Object) ([]any, *rulebook.Mistake) {
	arranged, given := make([]any, len(k.Fields)), make([]bool, len(k.Fields))
	for name, value := range values.All() {
		i := k.FieldIndex(name)
		if i < 0 {
			return nil, &rulebook.Mistake{Part: "." + name,
				Message: "is not a field that the constructor's return type declares"}
		}
		if given[i] {
			return nil, &rulebook.Mistake{Part: "." + name, Message: "has two values"}
		}
		if m := k.Fields[i].Value.Check(value); m != nil {
			m.Part = "." + name + m.Part
			return nil, m
		}
		arranged[i], given[i] = unsignedZero(value), true
	}
	for i, field := range k.Fields {
		if given[i] {
			continue
		}
		start, lent := k.Starts.Get(field.Key)
		if !lent {
			return nil, &rulebook.Mistake{Part: "." + field.Key, Message: "has no value"}
		}
		arranged[i] = unsignedZero(start)
	}
	return arranged, nil
}

// unsignedZero turns minus zero into zero.
func unsignedZero(value any) any {
	if n, ok := value.(float64); ok && n == 0 {
		return 0.0
	}
	return value
}
