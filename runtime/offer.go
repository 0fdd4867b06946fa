package runtime

import (
	"errors"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// An Offer is what option functions and summaries make of the inputs that have been given so far.
// One that takes an input which has no fitting value yet is left out, as are all after a summary that refuses.
type Offer struct {
	// Options are by input. An element comes as its [ledger.Address], labelled with its name.
	Options   map[string][]rulebook.Option
	Summaries map[string]Summary // by section
	Misfits   []*rulebook.Misfit // of the inputs that have no fitting value
}

// A Summary is what a step of the wizard says of its inputs.
type Summary struct {
	Refusal *Refusal // if it is not nil, the element cannot be made

	owner   *rulebook.Framework
	text    string      // that the function returned
	reports ledger.Line // which go before that
}

// Text gives the summary, or its refusal, in the translator's language.
func (s Summary) Text(words *rulebook.Translator) string {
	if s.Refusal != nil {
		return s.Refusal.Text(words)
	}
	reports := words.Sentences(s.owner, new(rulebook.Action), s.reports)
	return strings.TrimSpace(rulebook.LineText(reports) + " " + words.Refusal(diag.Printable(s.text)))
}

// Offer judges the parameters of a creation, and neither rolls nor makes anything.
func (r *Rulebook) Offer(c Creation) (offer Offer, err error) {
	k, preset, err := r.start(c)
	if err != nil {
		return offer, err
	}
	values, misfits := r.model.Arguments(k.form.fixed, c.Parameters, preset, nil)
	err = r.newTree().transact(sandbox.Budget, func(r *run) (err error) {
		r.console = c.Console
		offer, err = r.offer(k, &k.form, values, misfits)
		return err
	})
	return offer, err
}

// Offer judges the inputs of an action, and neither rolls nor runs it.
func (t *Tree) Offer(a Action) (offer Offer, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	n := t.node(a.On)
	if n == nil {
		return offer, noElement(a.On)
	}
	action, err := n.action(a.ID)
	if err != nil {
		return offer, err
	}
	err = t.transact(sandbox.Budget, func(r *run) error {
		r.startAction(a, n, action)
		values, misfits, err := r.inputs(a.Inputs)
		if err == nil {
			offer, err = r.offer(n.kind, &action.form, values, misfits)
		}
		return err
	})
	return offer, err
}

// Offer is [Tree.Offer] on one of the sheets, with the others in reach.
func (g *Group) Offer(sheet string, a Action) (Offer, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	tree := g.tree(sheet)
	if tree == nil {
		return Offer{}, noSheet(sheet)
	}
	a.Sheet, a.Sheets = sheet, (*groupHost)(g)
	return tree.Offer(a)
}

// offer clears each value that does not fit, so that no function is given one.
func (r *run) offer(k *kind, f *form, values ledger.Object, misfits []*rulebook.Misfit) (Offer, error) {
	offer := Offer{Options: map[string][]rulebook.Option{}, Summaries: map[string]Summary{}, Misfits: misfits}
	for i, value := range values {
		if slices.ContainsFunc(misfits, func(m *rulebook.Misfit) bool { return m.Input == value.Key }) {
			values[i].Value = nil
		}
	}
	for i := range f.judges {
		j := &f.judges[i]
		waits := slices.ContainsFunc(j.takes, func(i int) bool { return values[i].Value == nil })
		switch {
		case j.section == nil && waits:
			values[j.input].Value = nil
		case j.section == nil:
			options, err := r.options(f, j, values, r.actor)
			if err != nil {
				return Offer{}, err
			}
			offer.Options[values[j.input].Key] = r.labelled(options)
			if misfit := r.choose(f, j, values, options); misfit != nil {
				offer.Misfits, values[j.input].Value = append(offer.Misfits, misfit), nil
			}
		case !waits:
			summary, err := r.summarise(k, j, values)
			summary.Refusal, _ = errors.AsType[*Refusal](err)
			if err != nil && summary.Refusal == nil {
				return Offer{}, err
			}
			offer.Summaries[j.section.ID] = summary
			if summary.Refusal != nil {
				return offer, nil
			}
		}
	}
	return offer, nil
}

func (r *run) labelled(values []any) []rulebook.Option {
	options := make([]rulebook.Option, len(values))
	for i, value := range values {
		options[i] = rulebook.Option{Value: value, Label: rulebook.Show(value)}
		if ref, isElement := value.(ledger.ID); isElement {
			options[i] = rulebook.Option{Value: r.address(ref), Label: r.element(ref).name()}
		}
	}
	return options
}
