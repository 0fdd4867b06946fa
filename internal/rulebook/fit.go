package rulebook

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/ledger"
)

// A Misfit says why a value was refused for an input.
type Misfit struct {
	Code    diag.Code // CodeBadInput, CodeMissingInput or CodeUnknownInput
	Input   string
	Reason  string // follows the input's name: "must be a whole number"
	Message string // a whole sentence
	Near    string
	Want    Want // empty for what no form would send
}

// NoElement stands for whatever was given for an ElementRef and names none that may be chosen.
const NoElement ledger.ID = -1

// A Want names what a refused value lacks, so that a form can ask for it in its reader's language.
type Want string

const (
	WantValue   Want = "value"   // a value of the input's type, and one of its options if it has any
	WantBounds  Want = "bounds"  // a number, or a count of choices, from the input's min to its max
	WantWhole   Want = "whole"   // a whole number
	WantShorter Want = "shorter" // less text
)

func (m *Misfit) Error() string { return m.Message }

// Fit decides whether a value fits an input, for presets, scenarios, children and
// servers alike. live holds the element's options for an input that IsLive or IsComputed; nil skips that test.
func (b *Rulebook) Fit(name string, in *Input, value any, live []any) *Misfit {
	if in.Type == nil {
		return nil
	}
	m := b.fit(in, value, live)
	if m != nil {
		m.Code, m.Input = CodeBadInput, name
		m.Message = cmp.Or(m.Message, m.Reason)
		m.Message = "Parameter " + name + " " + m.Message + "."
	}
	return m
}

func (b *Rulebook) fit(in *Input, value any, live []any) *Misfit {
	if len(live) == 0 && in.fallsBackOn(value) {
		return nil
	}
	if in.Type.Kind != Array {
		if m := b.fitOne(in, in.Type, value, live); m != nil {
			return m
		}
		if n, ok := value.(float64); ok {
			return in.fitNumber(n)
		}
		return nil
	}
	choices, ok := value.([]any)
	if !ok && in.IsTarget() {
		return &Misfit{Reason: "must be a list of sheets in [ ], even if there is only one"}
	}
	if !ok {
		return &Misfit{Reason: "must be a list of choices, not " + Quote(value)}
	}
	seen := make(map[any]bool, len(choices))
	offered := optionSet(live, len(choices))
	for i, choice := range choices {
		among := live
		if isOption(choice) && offered[choice] {
			among = choices[i : i+1]
		}
		if m := b.fitOne(in, in.Type.Item, choice, among); m != nil {
			return m
		}
		if seen[choice] && in.IsTarget() {
			return &Misfit{Reason: "has one sheet twice"}
		}
		if seen[choice] && in.TakesElements() {
			return &Misfit{Reason: "has one element twice"}
		}
		if seen[choice] {
			return &Misfit{Reason: "has " + Quote(choice) + " twice"}
		}
		seen[choice] = true
	}
	if limit := in.missedBounds(float64(len(choices))); limit != "" {
		return &Misfit{Reason: fmt.Sprintf("must have %s choices, not %d", limit, len(choices)), Want: WantBounds}
	}
	return nil
}

// optionSet indexes the options that so many choices are to be found among. It is nil where searching them is quicker.
func optionSet(options []any, choices int) map[any]bool {
	const few = 8
	if choices <= few {
		return nil
	}
	set := make(map[any]bool, len(options))
	for _, option := range options {
		if isOption(option) {
			set[option] = true
		}
	}
	return set
}

func isOption(value any) bool {
	switch value.(type) {
	case string, ledger.ID:
		return true
	}
	return false
}

// fallsBackOn reports whether the value is the one that the input takes while its function gives no options.
// Each member is offered other elements, so a default among those is always held to the bounds.
func (in *Input) fallsBackOn(value any) bool {
	return in.IsComputed() && in.DefaultValue != nil && !in.TakesElements() &&
		in.Type.Check(value) == nil && ledger.Equal(value, FromGo(in.DefaultValue))
}

func (b *Rulebook) fitOne(in *Input, t *Type, value any, live []any) *Misfit {
	plain := Type{Kind: t.Kind}
	if m := plain.Check(value); m != nil && len(t.Literals) == 0 {
		return &Misfit{Reason: m.Message, Want: WantValue}
	}
	text, isText := value.(string)
	if !isText && in.Options == nil && in.OptionsFrom == nil && t.Literals == nil { // most inputs, which have no list
		return nil
	}
	if isText && len(text) > MaxText && utf8.RuneCountInString(text) > MaxText {
		return &Misfit{Reason: fmt.Sprintf("is longer than the limit of %d characters", MaxText), Want: WantShorter}
	}
	if isText && !utf8.ValidString(text) {
		return &Misfit{Reason: "is not UTF-8 text"}
	}
	if t.Kind == FrameworkRef && b.Framework(text) == nil {
		return &Misfit{Reason: "must be the id of a Framework, not " + Quote(value),
			Near: diag.Nearest(text, b.FrameworkIDs()), Want: WantValue}
	}
	if table := b.optionsTable(in); table != nil && !in.IsComputed() && table.Find(value) < 0 {
		return &Misfit{Reason: fmt.Sprintf("must be a key of the table %s, not %s", table.ID, Quote(value)),
			Near: table.NearestKey(value), Want: WantValue}
	}
	if f := b.optionsFramework(in); f != nil && f.Preset(text) == nil {
		return &Misfit{Reason: fmt.Sprintf("must be a preset of %s, not %s", f.ID, Quote(value)),
			Near: diag.Nearest(text, f.PresetIDs()), Want: WantValue}
	}
	if value == NoElement && in.IsTarget() {
		return &Misfit{Reason: "must be a sheet of " + strings.Join(in.OptionsFrom.Sheets, " or "), Want: WantValue}
	}
	if live != nil && t.Kind == ElementRef && !slices.Contains(live, value) {
		if in.IsComputed() {
			return &Misfit{Reason: "must be one of the elements that " + in.OptionsFrom.Function + " offers", Want: WantValue}
		}
		return &Misfit{Reason: "must be a member of " + in.OptionsFrom.Collection, Want: WantValue}
	}
	for _, options := range [...][]any{in.listed(), t.Literals, live} {
		if options != nil && !slices.ContainsFunc(options, func(option any) bool { return ledger.Equal(option, value) }) {
			reason := "must be one of its options (" + cmp.Or(quoteAll(options, ", "), "it has none now") + ")"
			return &Misfit{Reason: reason, Message: Quote(value) + " " + reason, Near: nearest(value, options),
				Want: WantValue}
		}
	}
	return nil
}

func (in *Input) fitNumber(n float64) *Misfit {
	limit, want := in.missedBounds(n), WantBounds
	if limit == "" && in.Integer && n != math.Trunc(n) {
		limit, want = "a whole number", WantWhole
	}
	roll, _ := in.Dice()
	if limit == "" && roll != nil && (n != math.Trunc(n) || n < float64(roll.Min()) || n > float64(roll.Max())) {
		limit = fmt.Sprintf("a total of %s (%d to %d)", in.Roll, roll.Min(), roll.Max())
	}
	if limit == "" {
		return nil
	}
	return &Misfit{Reason: "must be " + limit, Message: Show(n) + " is not " + limit, Want: want}
}

// missedBounds describes the input's bounds, if n lies outside them.
func (in *Input) missedBounds(n float64) string {
	switch {
	case (in.Min == nil || n >= *in.Min) && (in.Max == nil || n <= *in.Max):
		return ""
	case in.Max == nil:
		return "at least " + Show(*in.Min)
	case in.Min == nil:
		return "at most " + Show(*in.Max)
	}
	return "between " + Show(*in.Min) + " and " + Show(*in.Max)
}

// Arguments gives each input its value: the given one, else the preset's, else its
// default. A rolled input that has none is left nil, for the caller to roll.
// live may be nil; otherwise it gives the options of an input that IsLive.
func (b *Rulebook) Arguments(inputs Inputs, given, preset map[string]any, live func(*Input) []any) (ledger.Object, []*Misfit) {
	values := make(ledger.Object, len(inputs))
	var misfits []*Misfit
	used := 0
	for i, entry := range inputs {
		name, in := entry.Key, entry.Value
		value, ok := given[name]
		if ok {
			used++
		} else if value, ok = preset[name]; !ok {
			value, ok = in.DefaultValue, in.DefaultValue != nil
		}
		values[i] = ledger.Member{Key: name, Value: FromGo(value)}
		var options []any
		if live != nil && in.IsLive() {
			options = live(in)
		}
		if !ok && in.Roll == "" && in.Type != nil {
			misfits = append(misfits, Missing(name))
		} else if !ok {
			continue
		} else if m := b.Fit(name, in, values[i].Value, options); m != nil {
			misfits = append(misfits, m)
		}
	}
	if used < len(given) && Known(inputs) {
		misfits = withUnknown(misfits, inputs, given)
	}
	return values, misfits
}

// Missing is the Misfit of an input that has been given no value.
func Missing(name string) *Misfit {
	return &Misfit{Code: CodeMissingInput, Input: name, Want: WantValue,
		Message: "Parameter " + name + " needs a value, as it has no default."}
}

// withUnknown adds the given names that are no input, each in place of the missing one that it misspells.
func withUnknown(misfits []*Misfit, inputs Inputs, given map[string]any) []*Misfit {
	names := inputs.Keys()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if slices.Contains(names, name) {
			continue
		}
		near := diag.Nearest(name, names)
		misfits = slices.DeleteFunc(misfits, func(m *Misfit) bool { return m.Code == CodeMissingInput && m.Input == near })
		var asked []string
		for name, in := range inputs.All() {
			if !in.Hidden {
				asked = append(asked, name)
			}
		}
		misfits = append(misfits, &Misfit{Code: CodeUnknownInput, Input: name, Near: near,
			Message: fmt.Sprintf("There is no parameter %s (inputs: %s).",
				Quote(name), cmp.Or(strings.Join(asked, ", "), "none"))})
	}
	return misfits
}

// FromGo lets a Go caller write 3 and []string{"a"}, and copies a list that the caller could change later.
func FromGo(value any) any {
	switch v := value.(type) {
	case int:
		return float64(v)
	case int64:
		return float64(v)
	case []any:
		return listOf(v)
	case []string:
		return listOf(v)
	}
	return value
}

func listOf[T any](items []T) []any { return mapped(items, func(item T) any { return FromGo(item) }) }
