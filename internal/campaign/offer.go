package campaign

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// An Offer is what a rulebook makes of the inputs that have been given so far.
type Offer struct {
	Options   map[string][]rulebook.Option `json:"options" doc:"For each input with an option function, once the inputs which that takes are sound."`
	Summaries map[string]StepSummary       `json:"summaries" doc:"For each section of a constructor that has one, likewise."`
	Problems  []*Problem                   `json:"problems" doc:"One for each input that would be refused."`
}

// A StepSummary is what a step of the wizard says of its inputs.
type StepSummary struct {
	Text    string `json:"text"`
	Refused bool   `json:"refused,omitzero" doc:"The element cannot be made, and later sections are not judged."`
}

// OfferCreation judges a creation that may be incomplete, and changes nothing.
func (c *Caller) OfferCreation(ctx context.Context, creation Creation) (Offer, error) {
	p, err := c.Constructor(ctx, creation.Framework)
	if err != nil {
		return Offer{}, err
	}
	f, inputs := p.Framework, formOf(p.Framework, nil, p.Clearance)
	if err := inputs.check(creation.Parameters); err != nil {
		return Offer{}, err
	}
	book, err := c.service.book(ctx, c.service.store, c.Campaign.Bundle)
	if err != nil {
		return Offer{}, err
	}
	rolls, err := c.creationRolls(ctx, f)
	if err != nil {
		return Offer{}, err
	}
	placed := rolls.place(creation, inputs)
	whole, err := runRules(ctx, c, func() (runtime.Offer, error) {
		return book.Offer(runtime.Creation{Framework: f.ID, Preset: creation.Preset, Parameters: placed.parameters})
	})
	if err != nil {
		return Offer{}, c.ruleProblem(err, inputs)
	}
	if unnamed, ok := errors.AsType[*Problem](checkNamed(f, creation.Parameters)); ok {
		placed.problems = append(placed.problems, unnamed)
	}
	return c.viewer().offer(whole, book.Model(), inputs, nil, placed.problems), nil
}

// OfferAction judges arguments that may be incomplete for an action that the caller may use, and changes nothing.
func (c *Caller) OfferAction(ctx context.Context, element, action string, args Arguments) (Offer, error) {
	keyless := *c // an offer is no write, so it has no first answer
	keyless.Key = ""
	c = &keyless
	return writeTree(ctx, c, element, toAct, func(ch *change, id ledger.ID) (Offer, error) {
		t, tx := ch.tree, ch.tx
		form, r, err := c.beginAction(t, id, action, args.Inputs)
		if err != nil {
			return Offer{}, err
		}
		inputs := form.local(t.id, args.Inputs)
		var unrolled []*Problem
		for name, in := range form.asked.All() {
			if in.Roll == "" {
				continue
			}
			open, err := c.findRoll(ctx, t, rollKey(r, name), name, args.Rolls[name])
			if err == nil {
				inputs[name] = float64(open.Dice.Total)
			} else if errors.As(err, new(*Problem)) {
				unrolled = append(unrolled, needsRoll(name, in))
			} else {
				return Offer{}, err
			}
		}
		whole, err := runRules(ctx, c, func() (runtime.Offer, error) { return t.live.Offer(tx.action(id, action, inputs)) })
		if err != nil {
			return Offer{}, c.ruleProblem(err, form)
		}
		return c.viewer().offer(whole, t.model, form, tx, unrolled), nil
	})
}

// offer is the viewer's share of one, whose elements are those that couldFetch has let through.
// tx has the sheets of an action's elements, and problems are those that were found before the rules ran.
func (v viewer) offer(
	whole runtime.Offer, model *rulebook.Rulebook, inputs form, tx *transaction, problems []*Problem,
) Offer {
	o := Offer{Options: map[string][]rulebook.Option{}, Summaries: map[string]StepSummary{}, Problems: problems}
	f, words := inputs.framework, model.Translator(v.words.languages)
	for name, in := range inputs.asked.All() {
		options, isOffered := whole.Options[name]
		switch {
		case !isOffered:
		case in.TakesElements():
			o.Options[name] = tx.elementOptions(words, options)
		default:
			for i, option := range options {
				options[i] = words.Option(f, inputs.action, name, option.Value.(string))
			}
			o.Options[name] = rulebook.TellApart(options)
		}
	}
	isSecret := func(name string) bool { return f.InputSecrecy(nil, name) > inputs.clearance }
	for _, section := range f.Sections {
		summary, isMade := whole.Summaries[section.ID]
		// The creation would meet the same refusal.
		if refused := summary.Refusal != nil; isMade && (refused || !slices.ContainsFunc(section.Takes, isSecret)) {
			o.Summaries[section.ID] = StepSummary{summary.Text(words), refused}
		}
	}
	for _, misfit := range whole.Misfits {
		isKnown := slices.ContainsFunc(o.Problems, func(p *Problem) bool { return p.Input == misfit.Input })
		if !isKnown && !inputs.withholds(misfit.Input) {
			o.Problems = append(o.Problems, v.problem(misfit, inputs))
		}
	}
	return o
}

// elementOptions gives elements by their ids. Where members lie in several sheets, each is shown with its sheet's name.
func (tx *transaction) elementOptions(words *rulebook.Translator, options []rulebook.Option) []rulebook.Option {
	holders, names := map[string]bool{}, rulebook.Namesakes{}
	for _, option := range options {
		sheet, _ := ledger.SplitAddress(option.Value.(string))
		holders[sheet] = true
	}
	for i, option := range options {
		sheet, id := ledger.SplitAddress(option.Value.(string))
		live := tx.sheets[sheet].live
		f := live.Framework(id)
		label := cmp.Or(words.Name(f.ID, option.Label), words.Framework(f).Name)
		if id != ledger.Root && len(holders) > 1 {
			root := live.View()
			label += " · " + words.Name(root.Framework, nameIn(root.Fields))
		}
		options[i] = rulebook.Option{Value: ElementID(sheet, id), Label: names.Claim(label)}
	}
	return options
}
