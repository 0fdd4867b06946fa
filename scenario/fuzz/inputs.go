package fuzz

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// A picker chooses legal inputs and dice, leaning towards the edges where rules break.
type picker struct {
	*fuzzer
	random *rand.Rand
	play   *scenario.Play // nil outside a game

	bias     bias // of the game
	moveBias bias // of the move
	faces    []int
}

func pick[T any](p *picker, among []T) T { return among[p.random.IntN(len(among))] }

func (p *picker) oneIn(n int) bool { return p.random.IntN(n) == 0 }

func anyInput(inputs rulebook.Inputs, is func(*rulebook.Input) bool) bool {
	return slices.ContainsFunc(inputs, func(p ordered.Pair[*rulebook.Input]) bool { return is(p.Value) })
}

// collected lists the Frameworks that f's collections take.
func collected(f *rulebook.Framework) (ids []string) {
	for _, collection := range f.Collections.All() {
		ids = append(ids, collection.Frameworks...)
	}
	return ids
}

func (z *fuzzer) listOptions(f *rulebook.Framework, inputs rulebook.Inputs) {
	for name, in := range inputs.All() {
		for _, option := range z.model.Options(in) {
			z.options[in] = append(z.options[in], option.Value)
		}
		if in.Type.Kind != rulebook.FrameworkRef || in.Options != nil {
			continue
		}
		// Any id fits such an input, but only some can go where it is meant for.
		if id, ok := f.ChildFrameworks.Get(name); ok {
			z.options[in] = []any{id}
		} else if ids := collected(f); len(ids) > 0 && in.DefaultValue == nil {
			z.options[in] = rulebook.FromGo(ids).([]any)
		} else if in.DefaultValue != nil {
			z.options[in] = []any{in.DefaultValue}
		}
	}
}

// parameters starts from a preset or from the defaults, and changes none, some or all of them.
func (p *picker) parameters(f *rulebook.Framework) (preset string, given map[string]any) {
	var start map[string]any
	if len(f.Content) > 0 && p.oneIn(2) {
		chosen := pick(p, f.Content)
		preset, start = chosen.ID, chosen.Parameters
	}
	changed := pick(p, []float64{0, 0.2, 0.5, 1})
	given = map[string]any{}
	for name, in := range f.Inputs.All() {
		_, set := start[name]
		if isPicked(in) && (!set && in.DefaultValue == nil || p.random.Float64() < changed) {
			given[name] = p.value(in, actor{})
		}
	}
	p.compute(f, nil, given, func() (runtime.Offer, error) {
		return p.book.Offer(runtime.Creation{Framework: f.ID, Preset: preset, Parameters: given})
	})
	return preset, given
}

// inputs leaves hidden inputs at their defaults and rolled ones to the dice, as a player must.
// possible is false when an input has no option just now.
func (p *picker) inputs(who actor, a *rulebook.Action) (given map[string]any, possible bool) {
	given = map[string]any{}
	for name, in := range a.Inputs.All() {
		if !isPicked(in) {
			continue
		}
		value := p.value(in, who)
		if value == nil {
			return nil, false
		}
		given[name] = value
	}
	possible = p.compute(who.framework, a, given, func() (runtime.Offer, error) {
		return p.play.Offer(who.sheet, who.id, &scenario.Step{Action: a.ID, Inputs: given})
	})
	if len(given) == 0 {
		given = nil
	}
	return given, possible
}

func (p *picker) value(in *rulebook.Input, who actor) any {
	options := p.options[in]
	switch {
	case in.IsLive():
		return p.live(in, who)
	case in.DefaultValue != nil && p.oneIn(8):
		return in.DefaultValue
	case in.Type.Kind == rulebook.Array || len(options) > 0:
		return p.oneOrSome(in, len(options), func(i int) any { return options[i] })
	case in.Type.Kind == rulebook.Number:
		return p.number(in, who)
	case in.Type.Kind == rulebook.Boolean:
		return p.oneIn(2)
	case in.Type.Kind == rulebook.String:
		return p.text(who)
	}
	return nil
}

func (p *picker) live(in *rulebook.Input, who actor) any {
	if who.framework == nil {
		return nil
	}
	options := p.play.Group.Options(who.sheet, who.id, in)
	return p.oneOrSome(in, len(options), func(i int) any {
		if in.IsTarget() {
			return "@" + options[i].Value.(string)
		}
		if _, isMember := options[i].Value.(ledger.ID); isMember {
			return who.child(in.OptionsFrom.Collection + "." + strconv.Itoa(i))
		}
		return options[i].Value
	})
}

func (a actor) child(name string) string {
	if a.path == "" {
		return name
	}
	return a.path + "." + name
}

// oneOrSome chooses among so many options: several for an input that is a list, and else one, or nil if there is none.
func (p *picker) oneOrSome(in *rulebook.Input, options int, written func(option int) any) any {
	if in.Type.Kind != rulebook.Array {
		if options == 0 {
			return nil
		}
		return written(p.random.IntN(options))
	}
	low, high := bounds(in, 0, float64(options))
	fewest, most := int(math.Ceil(max(low, 0))), int(min(high, float64(options)))
	order := p.random.Perm(options)
	chosen := make([]any, min(options, fewest+p.random.IntN(max(most-fewest, 0)+1)))
	for i := range chosen {
		chosen[i] = written(order[i])
	}
	return chosen
}

func bounds(in *rulebook.Input, low, high float64) (float64, float64) {
	if in.Min != nil {
		low = *in.Min
	}
	if in.Max != nil {
		high = *in.Max
	}
	return low, high
}

// field gives the current value of one of the actor's fields of that kind, or nil.
func (p *picker) field(who actor, kind rulebook.Kind) any {
	for try := 0; who.framework != nil && try < 4; try++ {
		if field := pick(p, who.framework.Fields); field.Value.Kind == kind {
			value, _ := p.play.Get(who.child(field.Key)) // the actor has it
			return value
		}
	}
	return nil
}

func (p *picker) text(who actor) string {
	if own, ok := p.field(who, rulebook.String).(string); ok && len(own) <= rulebook.MaxText && p.oneIn(6) {
		return own
	}
	if p.oneIn(100) {
		return strings.Repeat("a", rulebook.MaxText)
	}
	return pick(p, []string{
		"Ash", "Ash", "Bo", "a", "", " ", "0", "-1", "Two words",
		"Éowyn", "龍 🐉", `it's "{name}"`, "a.b", "constructor", "__proto__",
	})
}
