package fuzz

import (
	"slices"
	"strconv"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// isPicked reports whether an input's value can be chosen without the rules or the dice.
func isPicked(in *rulebook.Input) bool { return !in.Hidden && in.Roll == "" && !in.IsComputed() }

// compute chooses among the options of each function in turn, for an action or, where a is nil, the constructor.
// offer judges what is given so far. It reports false when an input that needs a value has no option.
func (p *picker) compute(f *rulebook.Framework, a *rulebook.Action, given map[string]any,
	offer func() (runtime.Offer, error)) bool {
	inputs := f.InputsOf(a)
	if !anyInput(inputs, (*rulebook.Input).IsComputed) {
		return true
	}
	for _, step := range f.Steps(a) {
		for _, name := range step.Inputs {
			in, _ := inputs.Get(name)
			if !in.IsComputed() || in.Hidden {
				continue
			}
			p.rollTaken(in, inputs, given)
			offered, err := offer()
			if err != nil {
				given[name] = standIn(in) // the move meets the same fault, and reports it
			} else if value := p.among(in, offered.Options[name]); value != nil {
				given[name] = value
			} else if in.DefaultValue == nil {
				return false
			}
		}
	}
	return true
}

// standIn is a value that a scenario may give an input whose options cannot be had.
func standIn(in *rulebook.Input) any {
	fewest, _ := bounds(in, 0, 0)
	values := slices.Clone(in.Type.One().Literals)
	if in.TakesElements() {
		values = []any{"@" + scenario.Self}
	}
	for len(values) < max(1, int(fewest)) {
		values = append(values, strconv.Itoa(len(values)))
	}
	if in.Type.Kind == rulebook.Array {
		return values[:int(fewest)]
	}
	return values[0]
}

// rollTaken gives a total to each rolled input that a function takes, as a player sees those before choosing.
func (p *picker) rollTaken(in *rulebook.Input, inputs rulebook.Inputs, given map[string]any) {
	for _, name := range in.OptionsFrom.Takes {
		taken, _ := inputs.Get(name)
		if expr, _ := taken.Dice(); expr != nil && given[name] == nil {
			if roll, err := expr.Roll(p.roll()); err == nil {
				given[name] = float64(roll.Total)
			}
		}
	}
}

// among gives nil if there are no options, unless an empty list is the only value that the input could have.
func (p *picker) among(in *rulebook.Input, options []rulebook.Option) any {
	if len(options) == 0 && in.DefaultValue != nil {
		return nil
	}
	return p.oneOrSome(in, len(options), func(i int) any {
		if in.TakesElements() {
			return p.play.PathOf(options[i].Value.(string))
		}
		return options[i].Value
	})
}
