package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// maxConsoleLines is how many of a scenario's latest console lines are kept.
const maxConsoleLines = 200

// FrameworkID names the Framework that the scenario creates.
func (s *Scenario) FrameworkID(model *rulebook.Rulebook) string {
	return cmp.Or(s.Framework, model.Entry)
}

// Create makes the scenario's element with the given dice, and tests nothing. console may be nil.
func (s *Scenario) Create(book *runtime.Rulebook, faces dice.Source, console func(string)) (*runtime.Tree, ledger.Entry, error) {
	return book.Create(runtime.Creation{
		Framework: s.FrameworkID(book.Model()), Preset: s.Preset, Parameters: s.Parameters, Dice: faces, Console: console,
	})
}

// Actor finds the element that takes the step.
func (s *Step) Actor(tree *runtime.Tree) (ledger.ID, error) {
	if s.On == "" {
		return ledger.Root, nil // Find would build a view of the tree
	}
	return tree.Find(s.On)
}

// Take takes the step's action with the given dice, and tests nothing. console may be nil.
func (s *Step) Take(tree *runtime.Tree, faces dice.Source, console func(string)) (ledger.Entry, error) {
	on, err := s.Actor(tree)
	if err != nil {
		return ledger.Entry{}, err
	}
	return tree.Act(runtime.Action{On: on, ID: s.Action, Inputs: s.Inputs, Dice: faces, Console: console})
}

// Declined reports whether an error of Create or Take only means that the move is not
// open just now: the rule refused it, or its element or option is not there.
func Declined(err error) bool {
	return err != nil && (errors.As(err, new(*runtime.Refusal)) ||
		errors.As(err, new(*rulebook.Misfit)) ||
		errors.As(err, new(*runtime.Unknown)))
}

// ReplayOptions say how far a replay goes, and what it keeps.
type ReplayOptions struct {
	Transcript bool // write the transcript
	Lenient    bool // pass over expect and log, so that a failing scenario still reaches its end
}

// A Playback is what came of one replay.
type Playback struct {
	Tree        *runtime.Tree // as the last step that ran left it; nil if none was created
	Diagnostics diag.List     // of the first step that failed; places in rules have no text
	Err         error         // what the runtime returned for that step
	Steps       int           // how many steps ran
	Console     []string      // what the rules printed
	Transcript  string        // if it was asked for and nothing failed
}

// Replay plays a scenario that has passed Check. It stops at the first step that
// fails, since the later ones would only fail because of it.
func (s *Scenario) Replay(book *runtime.Rulebook, options ReplayOptions) Playback {
	p := player{Scenario: s, lenient: options.Lenient, seeded: dice.Seeded(s.Seed)}
	if options.Transcript {
		p.record = &transcript{model: book.Model()}
	}
	p.play(book)
	if p.dropped > 0 {
		p.out.Console[0] = fmt.Sprintf("(%d earlier lines are left out)", p.dropped+1)
	}
	if p.record != nil && len(p.out.Diagnostics) == 0 {
		p.out.Transcript = p.record.text.String()
	}
	return p.out
}

type player struct {
	*Scenario
	lenient bool
	seeded  dice.Source
	script  script
	record  *transcript // nil when nobody reads it
	dropped int         // console lines
	out     Playback
}

func (p *player) play(book *runtime.Rulebook) {
	console := p.print
	tree, entry, err := p.Create(book, p.faces(p.Dice), console)
	p.out.Tree = tree
	if !p.endedAsExpected(Creation, p.Refused, &entry, err) {
		return
	}
	p.record.creation(p.Scenario, tree, &entry, err)
	p.expect(Creation, p.Expect, &entry)
	for i := 0; i < len(p.Steps) && len(p.out.Diagnostics) == 0; i++ {
		step := &p.Steps[i]
		p.out.Steps++
		entry = ledger.Entry{}
		if step.Action != "" {
			entry, err = step.Take(tree, p.faces(step.Dice), console)
			if !p.endedAsExpected(i, step.Refused, &entry, err) {
				return
			}
			p.record.step(step, tree, &entry, err)
			p.expectLog(i, step.Log, &entry)
		}
		p.expect(i, step.Expect, &entry)
	}
}

func (p *player) print(text string) {
	if len(p.out.Console) == maxConsoleLines {
		p.out.Console = p.out.Console[1:]
		p.dropped++
	}
	p.out.Console = append(p.out.Console, text)
}

// A script remembers why it could not give a face, to tell that from a rule's own fault.
type script struct {
	faces *dice.Script
	err   error
}

func (s *script) Face(low, high int) (face int, err error) {
	face, s.err = s.faces.Face(low, high)
	return face, s.err
}

func (p *player) faces(scripted []int) dice.Source {
	p.script = (script{})
	if scripted == nil {
		return p.seeded
	}
	p.script.faces = dice.Scripted(scripted...)
	return &p.script
}

// endedAsExpected reports whether a creation or an action ended as the scenario says, and with its dice used up.
func (p *player) endedAsExpected(step int, refused *string, entry *ledger.Entry, err error) bool {
	diags := &p.out.Diagnostics
	refusal, _ := errors.AsType[*runtime.Refusal](err)
	switch {
	case p.script.err != nil:
		why := p.script.err.Error()
		d := diags.Errorf(codeScriptedDice, p.at(step, "dice"), "%s%s.", strings.ToUpper(why[:1]), why[1:])
		if fault, ok := errors.AsType[*runtime.Fault](err); ok && len(fault.Stack) > 0 {
			d.Also(fault.Stack[0], "The die is rolled here.")
		}
	case err != nil && (refusal == nil || refused == nil):
		*diags = append(*diags, p.Diagnose(step, err))
	case refused != nil && refusal == nil:
		diags.Errorf(codeFailedExpectation, p.at(step, "refused"),
			"Expected %s to be refused with %q, but it went through.", p.subject(step), *refused)
	case refused != nil && !strings.Contains(refusal.Message, *refused):
		diags.Errorf(codeFailedExpectation, p.at(step, "refused"),
			"Expected the refusal to contain %q, but found %q.", *refused, refusal.Message)
	case p.script.faces != nil && p.script.faces.Remaining() > 0:
		given := p.Dice
		if step != Creation {
			given = p.Steps[step].Dice
		}
		used := len(given) - p.script.faces.Remaining()
		diags.Errorf(codeScriptedDice, p.at(step, "dice", used),
			"Too many scripted dice: %d given, and %s rolled %d.", len(given), p.subject(step), used).
			Advise("Give one face for each die that is rolled.")
	default:
		return true
	}
	(*diags)[0].Detail += rolled(entry)
	p.out.Err = err
	return false
}

func (s *Scenario) subject(step int) string {
	if step == Creation {
		return "the creation"
	}
	return s.Steps[step].Action
}

// Diagnose locates an error that Create or Take returned: a fault in its rule, and anything else in the scenario.
func (s *Scenario) Diagnose(step int, err error) *diag.Diagnostic {
	at, reached := s.at(step, "action"), "The scenario's creation leads here."
	if step != Creation {
		reached = fmt.Sprintf("Step %d of the scenario leads here.", step+1)
	}
	if fault, ok := errors.AsType[*runtime.Fault](err); ok {
		d := fault.Diagnostic()
		if d.At.Path == "" {
			d.At = at
			return d
		}
		return d.Also(at, "%s", reached)
	}
	if misfit, ok := errors.AsType[*rulebook.Misfit](err); ok {
		return s.misfit(step, misfit)
	}
	d := &diag.Diagnostic{Severity: diag.Error, Code: codeBadScenario, At: at, Message: err.Error()}
	if unknown, ok := errors.AsType[*runtime.Unknown](err); ok {
		d.Code, d.Near = unknown.Code, unknown.Near
		if step != Creation && unknown.Code != rulebook.CodeUnknownAction && s.Steps[step].On != "" {
			d.At = s.at(step, "on")
		}
	}
	if refusal, ok := errors.AsType[*runtime.Refusal](err); ok {
		d.Code = codeUnexpectedRefusal
		d.Message = fmt.Sprintf("Expected %s to go through, but it was refused: %q", s.subject(step), refusal.Message)
		d.Advise(`If the rule is right, add "refused" here with a part of that message.`)
	}
	return d
}
