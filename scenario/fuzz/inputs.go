package fuzz

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
)

// A picker chooses legal inputs and dice, leaning towards the edges where rules break.
type picker struct {
	*campaign
	random *rand.Rand
	tree   *runtime.Tree // nil until the element exists

	luck   luck // of the game
	streak luck // of the move
	faces  []int
}

func pick[T any](p *picker, among []T) T { return among[p.random.IntN(len(among))] }

func (p *picker) oneIn(n int) bool { return p.random.IntN(n) == 0 }

// held lists the Frameworks that f's slots and collections take.
func held(f *rulebook.Framework) (ids []string) {
	for _, id := range f.ChildFrameworks.All() {
		ids = append(ids, id)
	}
	for _, collection := range f.Collections.All() {
		ids = append(ids, collection.Frameworks...)
	}
	return ids
}

func (c *campaign) listOptions(f *rulebook.Framework, inputs rulebook.Inputs) {
	for name, in := range inputs.All() {
		for _, option := range c.model.Options(in) {
			c.options[in] = append(c.options[in], option.Value)
		}
		if in.Type.Kind != rulebook.FrameworkRef || in.Options != nil {
			continue
		}
		// Any id fits such an input, but only some can go where it is meant for.
		if id, ok := f.ChildFrameworks.Get(name); ok {
			c.options[in] = []any{id}
		} else if ids := collected(f); len(ids) > 0 && in.DefaultValue == nil {
			c.options[in] = ids
		} else if in.DefaultValue != nil {
			c.options[in] = []any{in.DefaultValue}
		}
	}
}

func collected(f *rulebook.Framework) (ids []any) {
	for _, collection := range f.Collections.All() {
		for _, id := range collection.Frameworks {
			ids = append(ids, id)
		}
	}
	return ids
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
		if !in.Hidden && (!set && in.DefaultValue == nil || p.random.Float64() < changed) {
			given[name] = p.value(in, actor{})
		}
	}
	return preset, given
}

// inputs leaves hidden inputs at their defaults and rolled ones to the dice, as a player must.
// possible is false when an input has no option just now.
func (p *picker) inputs(who actor, a *rulebook.Action) (given map[string]any, possible bool) {
	for name, in := range a.Inputs.All() {
		if in.Hidden || in.Roll != "" {
			continue
		}
		value := p.value(in, who)
		if value == nil {
			return nil, false
		}
		if given == nil {
			given = map[string]any{}
		}
		given[name] = value
	}
	return given, true
}

func (p *picker) value(in *rulebook.Input, who actor) any {
	options := p.options[in]
	switch {
	case in.IsLive():
		return p.live(in, who)
	case in.DefaultValue != nil && p.oneIn(8):
		return in.DefaultValue
	case in.Type.Kind == rulebook.Array:
		return p.choices(in, options)
	case len(options) > 0:
		return pick(p, options)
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
	options := p.tree.Options(who.id, in)
	if len(options) == 0 {
		return nil
	}
	i := p.random.IntN(len(options))
	if collection := in.OptionsFrom.Collection; collection != "" {
		return who.child(collection + "." + strconv.Itoa(i))
	}
	return options[i].Value
}

func (a actor) child(name string) string {
	if a.path == "" {
		return name
	}
	return a.path + "." + name
}

func (p *picker) choices(in *rulebook.Input, options []any) []any {
	low, high := bounds(in, 0, float64(len(options)))
	fewest, most := int(math.Ceil(max(low, 0))), int(min(high, float64(len(options))))
	chosen := slices.Clone(options)
	p.random.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	return chosen[:min(len(chosen), fewest+p.random.IntN(max(most-fewest, 0)+1))]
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

// reach is how far an input with no bound goes: past what anyone means to type,
// yet far from where a sum of them would overflow.
const reach = 1e6

func (p *picker) number(in *rulebook.Input, who actor) float64 {
	low, high := bounds(in, math.Inf(-1), math.Inf(1))
	if in.Integer {
		low, high = math.Ceil(low), math.Floor(high)
	}
	// Everyday values lie near zero, or else near the bound that keeps them from it.
	centre := min(max(0, low), high)
	from, to := max(low, centre-reach), min(high, centre+reach)
	var n float64
	switch p.random.IntN(12) {
	case 0:
		n = edge(low, from)
	case 1:
		n = edge(high, to)
	case 2:
		n = pick(p, []float64{from + 1, to - 1, 0, 0, 1, -1})
	case 3:
		n = p.between(max(from, centre-3), min(to, centre+20)) + pick(p, []float64{0.5, 0.5, -0.5, 0.1, 0.25, 0.01, -0.01})
	case 4, 5:
		field, _ := p.field(who, rulebook.Number).(float64)
		n = min(max(field, from), to) + pick(p, []float64{0, 0, 0, 1, -1})
	case 6, 7, 8:
		n = p.between(max(from, centre-3), min(to, centre+12))
	case 9:
		n = p.between(max(from, centre-1000), min(to, centre+1000))
		if in.Min != nil && in.Max != nil {
			n = p.between(from, to)
		}
	default:
		n = p.between(max(from, centre-20), min(to, centre+100))
	}
	if in.Integer {
		n = math.Round(n)
	}
	if n = min(max(n, low), high); n == 0 {
		return 0 // and not minus zero
	}
	return n
}

func edge(bound, otherwise float64) float64 {
	if math.IsInf(bound, 0) {
		return otherwise
	}
	return bound
}

// between gives a whole number where the range holds several, and else one in hundredths.
func (p *picker) between(from, to float64) float64 {
	if from == to {
		return from
	}
	scale := 1.0
	if to-from <= 1 {
		scale = 100
	}
	return (math.Ceil(from*scale) + float64(p.random.IntN(int((to-from)*scale)+1))) / scale
}

// field gives the current value of one of the actor's fields of that kind, or nil.
func (p *picker) field(who actor, kind rulebook.Kind) any {
	for try := 0; who.framework != nil && try < 4; try++ {
		if field := pick(p, who.framework.Fields); field.Value.Kind == kind {
			value, _ := p.tree.Get(who.child(field.Key)) // the actor has it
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
	return pick(p, []string{"Ash", "Ash", "Bo", "a", "", " ", "0", "-1", "Two words", "Éowyn", "龍 🐉", `it's "{name}"`, "a.b", "constructor", "__proto__"})
}
