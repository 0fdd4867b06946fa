package scenario

import (
	"errors"
	"fmt"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// maxConsoleLines is how many of a scenario's latest console lines are kept.
const maxConsoleLines = 200

// ReplayOptions say how far a replay goes, and what it keeps.
type ReplayOptions struct {
	Transcript bool // write the transcript
	Lenient    bool // pass over expect, until and the logs, so that a failing scenario still reaches its end
}

// A Playback is what came of one replay.
type Playback struct {
	Play        *Play         // the sheets, as the last step that ran left them
	Tree        *runtime.Tree // the main sheet; nil if it was not created
	Diagnostics diag.List     // of the first step that failed; places in rules have no text
	Err         error         // what the runtime returned for that step
	Steps       int           // how many steps ran, in all rounds
	Console     []string      // what the rules printed
	Transcript  string        // if it was asked for and nothing failed
}

// Replay plays a scenario that has passed Check. It stops at the first step that
// fails, since the later ones would only fail because of it.
func (s *Scenario) Replay(book *runtime.Rulebook, options ReplayOptions) Playback {
	p := player{Scenario: s, play: NewPlay(book, s.Seed), lenient: options.Lenient, seeded: dice.Seeded(s.Seed)}
	p.play.Console, p.out.Play = p.print, p.play
	if options.Transcript {
		p.record = &transcript{play: p.play, sheets: map[string][]placed{}}
		p.record.text.Grow(usualTranscriptBytes)
	}
	if p.create() {
		p.takeSteps()
	}
	if p.dropped > 0 {
		p.out.Console[0] = fmt.Sprintf("(%d earlier lines are left out)", p.dropped+1)
	}
	if p.record != nil && !p.failed() {
		p.out.Transcript = p.record.text.String()
	}
	return p.out
}

type player struct {
	*Scenario
	play    *Play
	lenient bool
	seeded  dice.Source
	script  script
	record  *transcript // nil when nobody reads it
	dropped int         // console lines
	out     Playback
}

func (p *player) failed() bool { return len(p.out.Diagnostics) > 0 }

// create makes the sheets, and reports whether all is as expected.
func (p *player) create() bool {
	var main ledger.Entry
	for at, sheet := range p.Sheets() {
		entry, err := p.play.Create(at.Sheet(), sheet, p.faces(sheet.Dice))
		var refused *string
		if at.Cast == "" {
			main, refused, p.out.Tree = entry, p.Refused, p.play.Group.Tree(Self)
		}
		if !p.endedAsExpected(at, refused, &entry, err) {
			return false
		}
		p.record.creation(at, sheet, &entry, err)
	}
	p.expect(Position{}, p.Expect, &main)
	return !p.failed()
}

func (p *player) takeSteps() {
	for at, step := range p.Walk(p.play) {
		if step.Repeat == nil {
			p.out.Steps++
		}
		if step.IsMove() {
			p.act(at, step)
		} else {
			p.expectEnd(at, step)
			p.expect(at, step.Expect, &ledger.Entry{})
		}
		if p.failed() {
			for inner := &at; inner.Outer != nil; inner = inner.Outer {
				p.out.Diagnostics[0].Also(p.at(*inner.Outer, "repeat"), "This was in round %d.", inner.Round)
			}
			return
		}
	}
}

func (p *player) act(at Position, step *Step) {
	acted, err := p.play.Take(step, p.faces(step.Dice))
	if step.Optional && Declined(err) {
		p.record.step(step, &acted, err)
		return
	}
	if !p.endedAsExpected(at, step.Refused, &acted.Entry, err) {
		return
	}
	p.record.step(step, &acted, err)
	p.expectLog(at, "log", step.Log, ledger.Owner, &acted)
	p.expectLog(at, "gmLog", step.GMLog, ledger.GM, &acted)
	p.expect(at, step.Expect, &acted.Entry)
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
	given int
	err   error
}

func (s *script) Face(low, high int) (face int, err error) {
	face, s.err = s.faces.Face(low, high)
	return face, s.err
}

func (p *player) faces(scripted []int) dice.Source {
	p.script = script{given: len(scripted)}
	if scripted == nil {
		return p.seeded
	}
	p.script.faces = dice.Scripted(scripted...)
	return &p.script
}

// endedAsExpected reports whether a creation or an action ended as the scenario says, and with its dice used up.
func (p *player) endedAsExpected(at Position, refused *string, entry *ledger.Entry, err error) bool {
	diags := &p.out.Diagnostics
	refusal, _ := errors.AsType[*runtime.Refusal](err)
	switch {
	case p.script.err != nil:
		d := diags.Errorf(codeScriptedDice, p.at(at, "dice"), "%s.", capitalise(p.script.err.Error()))
		if fault, ok := errors.AsType[*runtime.Fault](err); ok && len(fault.Stack) > 0 {
			d.Also(fault.Stack[0], "The die is rolled here.")
		}
	case err != nil && (refusal == nil || refused == nil):
		*diags = append(*diags, p.Diagnose(at, err))
	case refused != nil && refusal == nil:
		diags.Errorf(codeFailedExpectation, p.at(at, "refused"),
			"Expected %s to be refused with %q, but it went through.", p.subject(at), *refused)
	case refused != nil && !strings.Contains(refusal.Message, *refused):
		diags.Errorf(codeFailedExpectation, p.at(at, "refused"),
			"Expected the refusal to contain %q, but found %q.", *refused, refusal.Message)
	case p.script.faces != nil && p.script.faces.Remaining() > 0:
		used := p.script.given - p.script.faces.Remaining()
		diags.Errorf(codeScriptedDice, p.at(at, "dice", used),
			"Too many scripted dice: %d given, and %s rolled %d.", p.script.given, p.subject(at), used).
			Advise("Give one face for each die that is rolled.")
	default:
		return true
	}
	(*diags)[0].Detail += rolled(entry)
	p.out.Err = err
	return false
}
