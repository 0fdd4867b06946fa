package campaign

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// creationRolls are those that one member has open for one Framework's constructor. They never expire.
type creationRolls struct {
	row  store.Rolls
	f    *rulebook.Framework
	open map[string]openRoll // by the input that each was rolled for; its Version is that of the row then
}

func (c *Caller) creationRolls(ctx context.Context, f *rulebook.Framework) (*creationRolls, error) {
	rolls := &creationRolls{f: f}
	if !slices.ContainsFunc(f.Inputs, func(in ordered.Pair[*rulebook.Input]) bool { return in.Value.Roll != "" }) {
		return rolls, nil
	}
	var err error
	if rolls.row, err = store.GetRolls(ctx, c.service.store, c.Campaign.ID, c.Member.ID, f.ID); err != nil {
		return nil, err
	}
	return rolls, json.Unmarshal([]byte(rolls.row.Unspent), &rolls.open)
}

// usable gives the open roll of an input, unless an upgrade has changed its dice.
func (r *creationRolls) usable(input string) (rolled Rolled, found bool) {
	open, isOpen := r.open[input]
	in, exists := r.f.Inputs.Get(input)
	if !isOpen || !exists {
		return rolled, false
	}
	expr, _ := in.Dice()
	rolled = Rolled{ID: fmt.Sprint("r", open.Version), Total: open.Dice.Total, Dice: open.Dice, Rerolls: open.Rerolls}
	return rolled, expr != nil && expr.String() == open.Dice.Expr
}

func (r *creationRolls) save(ch *change) error {
	unspent, err := json.Marshal(r.open, json.Deterministic(true))
	r.row.Unspent = string(unspent)
	ch.Add(store.SaveRolls(r.row))
	return err
}

// OpenRolls gives the rolls that the caller has made for a Framework's constructor and not spent, by input.
func (c *Caller) OpenRolls(ctx context.Context, framework string) (map[string]Rolled, error) {
	p, err := c.Constructor(ctx, framework)
	if err != nil {
		return nil, err
	}
	rolls, err := c.creationRolls(ctx, p.Framework)
	if err != nil {
		return nil, err
	}
	open := map[string]Rolled{}
	for input := range p.Inputs.All() {
		if rolled, found := rolls.usable(input); found {
			open[input] = rolled
		}
	}
	return open, nil
}

// RollParameter rolls an input of a Framework's constructor, and cancels whatever roll the caller had for it.
func (c *Caller) RollParameter(ctx context.Context, framework, input string) (rolled Rolled, err error) {
	move := Move{Kind: KindRoll, Creation: Creation{Framework: framework}, Input: input}
	defer Observe(ctx, c, move, &rolled, &err)()
	dice := tape{source: c.service.options.Dice}
	return write(ctx, c, func(ch *change) (rolled Rolled, err error) {
		p, err := c.Constructor(ctx, framework)
		if err != nil {
			return rolled, err
		}
		in, asked := p.Inputs.Get(input)
		if !asked || in.Roll == "" {
			return rolled, noRolledParameter(p.Framework, input)
		}
		rolls, err := c.creationRolls(ctx, p.Framework)
		if err != nil {
			return rolled, err
		}
		expr, _ := in.Dice()
		dice.played = 0
		roll, err := c.roll(ctx, expr, &dice)
		if err != nil {
			return rolled, err
		}
		r := &record{Kind: KindRoll, Bundle: c.Campaign.Bundle, Name: p.Framework.Name, Version: rolls.row.Version + 1}
		r.Framework, r.Rolls = framework, []ledger.Roll{{Input: input, Dice: roll}}
		// Nobody has chosen yet who will read the sheet. Those who do get its rolls with its creation.
		widest := group{everyGM}
		if !c.isGM() {
			widest = group{c.Member.ID, everyGM}
		}
		r.Audience, r.Whisper = c.audience(widest)
		ch.append(r)
		r.Rerolls = noteOpen(rolls.open, input, r)
		rolled, _ = rolls.usable(input)
		return rolled, rolls.save(ch)
	})
}

func noRolledParameter(f *rulebook.Framework, input string) *Problem {
	return BadInput(input, "The constructor of %s has no rolled input %s.", f.ID, rulebook.Quote(input))
}

// A placing gives each rolled input of a creation its total.
type placing struct {
	parameters map[string]any    // the creation's, with those totals
	rolls      map[string]string // for each input that spends a roll, the input which that was rolled for
	problems   []*Problem        // of the inputs that have no total
}

// place takes each total from an open roll or from the preset. Where the section lets them be
// swapped, that may be another input's, and no input's total is used twice.
func (r *creationRolls) place(creation Creation, inputs form) placing {
	p := placing{parameters: map[string]any{}, rolls: map[string]string{}}
	maps.Copy(p.parameters, creation.Parameters)
	var preset map[string]any
	if found := r.f.Preset(creation.Preset); found != nil {
		preset = found.Parameters
	}
	used := map[string]bool{}
	claim := func(name string, fits func(source string) bool) (string, bool) {
		sources := append([]string{name}, r.f.Swappable(name)...)
		i := slices.IndexFunc(sources, func(source string) bool { return !used[source] && fits(source) })
		if i < 0 {
			return "", false
		}
		used[sources[i]] = true
		return sources[i], true
	}
	refuse := func(problem *Problem) {
		p.problems = append(p.problems, problem)
		p.parameters[problem.Input] = nil // so that the preset's does not stand in
	}

	for _, name := range slices.Sorted(maps.Keys(creation.Rolls)) {
		if in, asked := inputs.asked.Get(name); !asked || in.Roll == "" {
			p.problems = append(p.problems, noRolledParameter(r.f, name))
			continue
		}
		var rolled Rolled
		source, found := claim(name, func(source string) (open bool) {
			rolled, open = r.usable(source)
			return open && rolled.ID == creation.Rolls[name]
		})
		if _, isGiven := creation.Parameters[name]; isGiven {
			refuse(rolledByServer(name, inputs))
		} else if !found {
			refuse(rollConflict(name, "roll-gone", "is not one that you have open for it"))
		} else {
			p.rolls[name], p.parameters[name] = source, float64(rolled.Total)
		}
	}
	for name, in := range inputs.asked.All() {
		if _, hasRoll := creation.Rolls[name]; in.Roll == "" || hasRoll {
			continue
		}
		given, isGiven := creation.Parameters[name]
		_, found := claim(name, func(source string) bool {
			total, isNumber := preset[source].(float64)
			return isNumber && (isGiven && rulebook.FromGo(given) == total || !isGiven && source == name)
		})
		if !found && isGiven {
			refuse(rolledByServer(name, inputs))
		} else if !found {
			refuse(needsRoll(name, in))
		}
	}
	return p
}

// spend puts the rolls of a creation that has run in its record, and closes them.
func (r *creationRolls) spend(ch *change, made *record, p placing) error {
	if len(p.rolls) == 0 {
		return nil
	}
	own := made.Rolls
	made.Rolls = nil
	for input := range r.f.Inputs.All() {
		if source, spends := p.rolls[input]; spends {
			open := r.open[source]
			made.Rolls = append(made.Rolls, made.spentRoll(input, open.Dice))
			made.Spent, made.Rerolls = append(made.Spent, open.Version), made.Rerolls+open.Rerolls
			delete(r.open, source)
		}
	}
	made.Rolls = append(made.Rolls, own...)
	return r.save(ch)
}

// rolledFor names the Framework and the input of a constructor's roll.
func (w words) rolledFor(r *record) (framework, input string) {
	input = r.Rolls[0].Input
	if w.model == nil || w.model.Framework(r.Framework) == nil {
		return r.Name, rulebook.Humanize(input)
	}
	f := w.model.Framework(r.Framework)
	return w.translator.Framework(f).Name, w.translator.Input(f, nil, input).Name
}
