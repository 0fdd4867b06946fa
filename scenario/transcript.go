package scenario

import (
	"errors"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// transcriptStart is how every transcript begins.
const transcriptStart = "create "

const (
	indent               = "  "
	usualTranscriptBytes = 4 << 10
)

// A transcript tells a replay as text: a heading for each creation and for each
// action, and under it one event a line. Steps have no numbers, so that adding
// one changes no other line. A nil transcript writes nothing.
type transcript struct {
	play   *Play
	text   strings.Builder
	sheets map[string][]placed // the elements of each, as the last heading left them
}

// isClosed reports whether nothing more is written: nobody reads it, or it is already too long for a golden.
func (t *transcript) isClosed() bool { return t == nil || t.text.Len() > source.MaxDataBytes }

func (t *transcript) creation(at Position, sheet Sheet, entry *ledger.Entry, err error) {
	if t.isClosed() {
		return
	}
	if at.Cast != "" {
		t.text.WriteByte('\n')
	}
	t.write(transcriptStart, sheet.FrameworkID(t.play.model))
	if sheet.Preset != "" {
		t.write(" from ", sheet.Preset)
	}
	if at.Cast != "" {
		t.write(" as @", at.Cast)
	}
	t.text.WriteByte('\n')
	t.events(at.Sheet(), entry, err)
}

func (t *transcript) step(step *Step, acted *Acted, err error) {
	if t.isClosed() || err != nil && !errors.As(err, new(*runtime.Refusal)) {
		return
	}
	t.text.WriteByte('\n')
	switch {
	case step.Remove != "":
		t.write("remove ", step.Remove)
	case step.Restore != "":
		t.write("restore ", step.Restore)
	default:
		t.call(step, acted)
	}
	t.text.WriteByte('\n')
	t.events(acted.Sheet, &acted.Entry, err)
}

// call writes an action with its inputs, and an element among them as the step names it.
func (t *transcript) call(step *Step, acted *Acted) {
	t.write(joinPath(step.On, step.Action), "(")
	action := t.play.model.Framework(acted.Framework).Action(step.Action)
	for i, input := range acted.Inputs {
		if i > 0 {
			t.write(", ")
		}
		value := input.Value
		if path, isGiven := step.Inputs[input.Key]; isGiven && action.Inputs[i].Value.TakesElements() {
			value = rulebook.FromGo(path)
		}
		secrecy, _ := acted.SecretInputs.Get(input.Key)
		t.write(input.Key, ": ", rulebook.Literal(value), mark(secrecy))
	}
	t.write(")", mark(acted.Secret))
}

func (t *transcript) events(sheet string, entry *ledger.Entry, err error) {
	for _, roll := range entry.Rolls {
		t.event(rollLine(roll))
	}
	if refusal, ok := errors.AsType[*runtime.Refusal](err); ok {
		t.event("refused: ", refusal.Message)
		return
	}
	for _, part := range entry.Parts(sheet) {
		t.part(part)
	}
	t.log(entry.Line)
}

// log writes a line for each run of sentences that are equally secret.
func (t *transcript) log(line ledger.Line) {
	for len(line) > 0 {
		secrecy := line[0].Secret
		end := slices.IndexFunc(line, func(s ledger.Sentence) bool { return s.Secret != secrecy })
		if end < 0 {
			end = len(line)
		}
		if text := rulebook.LineText(withMarkedNames(line[:end])); text != "" {
			t.event("log", mark(secrecy), ": ", text)
		}
		line = line[end:]
	}
}

// withMarkedNames marks each name that is more secret than its sentence.
func withMarkedNames(line ledger.Line) ledger.Line {
	line = slices.Clone(line)
	for i, sentence := range line {
		line[i].Mentions = nil
		for placeholder, mentions := range sentence.Mentions.All() {
			mentions = slices.Clone(mentions)
			for j, m := range mentions {
				if secrecy := leastSecrecy(m); secrecy > sentence.Secret {
					mentions[j].Name += mark(secrecy)
				}
			}
			line[i].Mentions.Set(placeholder, mentions)
		}
	}
	return line.Naming(func(ledger.Mention) bool { return true }, "")
}

// leastSecrecy is how secret a name is, which one who may read the element in any of its places is told.
func leastSecrecy(m ledger.Mention) ledger.Secrecy {
	if m.Moved == nil {
		return m.Secret
	}
	return min(m.Secret, leastSecrecy(*m.Moved))
}

// mark is what follows a secret.
func mark(secrecy ledger.Secrecy) string {
	if secrecy == ledger.Open {
		return ""
	}
	return " [secret: " + secrecy.String() + "]"
}

func rollLine(roll ledger.Roll) string {
	line := "rolled " + roll.Dice.String()
	if roll.Input != "" {
		line += " for " + roll.Input
	}
	return line + mark(roll.Secret)
}

func (t *transcript) event(parts ...string) {
	t.text.WriteString(indent)
	t.endLine(parts...)
}

func (t *transcript) endLine(parts ...string) {
	t.write(parts...)
	t.text.WriteByte('\n')
}

func (t *transcript) write(parts ...string) {
	for _, part := range parts {
		t.text.WriteString(diag.Printable(part))
	}
}
