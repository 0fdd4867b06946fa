package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// A Play is a scenario's sheets as its steps leave them. It tests nothing. It is not safe for concurrent use.
type Play struct {
	// Group holds the sheets under their names: Self, those of the cast, and for those that rules made, wolf-1 and so on.
	Group   *runtime.Group
	Console func(string) // hears console.log; may be nil
	Shuffle dice.Source  // if it is set, it gives the draws of shuffles in place of the seed and the steps

	model    *rulebook.Rulebook
	shuffler shuffler
}

// NewPlay returns a play with no sheets yet. The seed decides its shuffles.
func NewPlay(book *runtime.Rulebook, seed uint64) *Play {
	return &Play{Group: book.NewGroup(), model: book.Model(), shuffler: shuffler{seed: seed}}
}

// Create makes a sheet with the given dice.
func (p *Play) Create(name string, sheet Sheet, faces dice.Source) (ledger.Entry, error) {
	_, entry, err := p.Group.Create(name, runtime.Creation{
		Framework: sheet.FrameworkID(p.model), Preset: sheet.Preset, Parameters: sheet.Parameters,
		Dice: faces, Shuffle: cmp.Or(p.Shuffle, p.shuffler.begin(name, sheet.Draws)), Console: p.Console,
	})
	p.shuffler.end(err)
	return entry, err
}

// Acted is the entry of a step, with the name of the sheet that acted.
type Acted struct {
	Sheet string
	ledger.Entry
}

// Take takes a step that is a move, with the given dice.
func (p *Play) Take(step *Step, faces dice.Source) (Acted, error) {
	switch {
	case step.Remove != "":
		sheet, _, err := p.Find(step.Remove)
		if err != nil {
			return Acted{}, err
		}
		return Acted{Sheet: sheet}, p.Group.SetRemoved(sheet, true)
	case step.Restore != "":
		sheet, _ := SplitPath(step.Restore)
		if p.Group.SetRemoved(sheet, false) != nil {
			return Acted{}, &runtime.Unknown{Code: CodeUnknownSheet, Message: fmt.Sprintf("There is no removed sheet @%s.", sheet)}
		}
		return Acted{Sheet: sheet}, nil
	}
	sheet, element, err := p.Find(step.On)
	if err != nil {
		return Acted{}, err
	}
	return p.TakeOn(sheet, element, step, faces)
}

// TakeOn is Take for an action whose element the caller has already found.
func (p *Play) TakeOn(sheet string, element ledger.ID, step *Step, faces dice.Source) (Acted, error) {
	inputs, err := p.withElements(sheet, element, step)
	if err != nil {
		return Acted{Sheet: sheet}, err
	}
	entry, err := p.Group.Act(sheet, runtime.Action{
		On: element, ID: step.Action, Inputs: inputs,
		Dice: faces, Shuffle: cmp.Or(p.Shuffle, p.shuffler.begin(sheet, step.Draws)), Console: p.Console,
	})
	p.shuffler.end(err)
	return Acted{sheet, entry}, err
}

// Offer gives the options of a step's computed inputs, as far as its other inputs allow.
func (p *Play) Offer(sheet string, element ledger.ID, step *Step) (runtime.Offer, error) {
	inputs, err := p.withElements(sheet, element, step)
	if err != nil {
		return runtime.Offer{}, err
	}
	return p.Group.Offer(sheet, runtime.Action{On: element, ID: step.Action, Inputs: inputs})
}

// PathOf gives the path to the element at an address.
func (p *Play) PathOf(address string) (found string) {
	sheet, id := ledger.SplitAddress(address)
	if id == ledger.Root {
		return "@" + sheet
	}
	p.Group.Tree(sheet).View().Walk(func(path string, v *runtime.View) {
		if v.ID == id {
			found = PathTo(sheet, path)
		}
	})
	return found
}

// Shuffled reports whether any rule has shuffled, so that the seed has had a say.
func (p *Play) Shuffled() bool { return p.shuffler.used }

// Declined reports whether an error of Create or Take only means that the move is not
// open just now: the rule refused it, or its element or option is not there.
func Declined(err error) bool {
	return err != nil && (errors.As(err, new(*runtime.Refusal)) ||
		errors.As(err, new(*rulebook.Misfit)) ||
		errors.As(err, new(*runtime.Unknown)))
}

// withElements gives a step's inputs with each path replaced by what the runtime takes.
func (p *Play) withElements(sheet string, element ledger.ID, step *Step) (map[string]any, error) {
	inputs := step.Inputs
	if len(inputs) == 0 {
		return inputs, nil
	}
	action := p.Group.Tree(sheet).Framework(element).Action(step.Action)
	if action == nil {
		return inputs, nil
	}
	for name, in := range action.Inputs.All() {
		if inputs[name] == nil || !in.TakesElements() {
			continue
		}
		value, err := p.element(sheet, in, rulebook.FromGo(inputs[name]))
		if err != nil {
			return nil, &rulebook.Misfit{
				Code: rulebook.CodeBadInput, Input: name, Message: fmt.Sprintf("Parameter %s must be a sheet. %v", name, err),
			}
		}
		inputs = maps.Clone(inputs)
		inputs[name] = value
	}
	return inputs, nil
}

// element turns a path into an address, or into the id of an element of the acting sheet. It changes a list in place.
func (p *Play) element(acting string, in *rulebook.Input, given any) (_ any, err error) {
	switch given := given.(type) {
	case []any:
		for i := 0; i < len(given) && err == nil; i++ {
			given[i], err = p.element(acting, in, given[i])
		}
	case string:
		sheet, id, err := p.Find(given)
		switch {
		case in.IsComputed() && err == nil:
			return ledger.Address(sheet, id), nil
		case in.IsTarget() && (err != nil || id == ledger.Root):
			return sheet, err
		case in.IsTarget() || err != nil || sheet != acting:
			return rulebook.NoElement, nil
		}
		return id, nil
	}
	return given, err
}

// start splits a path, and makes sure that its sheet is there.
func (p *Play) start(path string) (sheet, rest string, err error) {
	sheet, rest = SplitPath(path)
	if p.Group.Tree(sheet) != nil {
		return sheet, rest, nil
	}
	why := "has been removed"
	if _, number := MadeByRule(sheet); number > 0 {
		why = "has not been made, or has been removed"
	}
	return "", "", &runtime.Unknown{Code: CodeUnknownSheet, Message: fmt.Sprintf("The sheet @%s %s.", sheet, why)}
}

// Find returns the element at a path, with the name of its sheet.
func (p *Play) Find(path string) (sheet string, element ledger.ID, err error) {
	sheet, rest, err := p.start(path)
	if err != nil || rest == "" {
		return sheet, ledger.Root, err // a root needs no view of its tree
	}
	return p.Group.Find(sheet, rest)
}

// Get returns the current value at a path.
func (p *Play) Get(path string) (any, error) {
	sheet, rest, err := p.start(path)
	if err != nil {
		return nil, err
	}
	return p.Group.Get(sheet, rest)
}

// Holds reports whether each path has its value.
func (p *Play) Holds(values ledger.Object) bool {
	for path, wanted := range values.All() {
		if found, err := p.Get(path); err != nil || !alike(wanted, found) {
			return false
		}
	}
	return true
}

// Log writes an action's line for a GM, or for the acting sheet's owner, who reads every other sheet but owns none.
func (p *Play) Log(acted *Acted, clearance ledger.Secrecy) string {
	mayName := func(m ledger.Mention) bool {
		if clearance < ledger.GM && m.Sheet != acted.Sheet {
			return m.Secret == ledger.Open
		}
		return m.Secret <= clearance
	}
	line := ledger.Entry{Line: acted.Line}.For(clearance).Line
	return rulebook.LineText(line.Naming(mayName, p.model.Translator().Someone()))
}
