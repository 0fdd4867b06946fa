package scenario

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

func (p *player) expect(at Position, expect ledger.Object, entry *ledger.Entry) {
	if p.lenient {
		return
	}
	for path, wanted := range expect.All() {
		if found := p.play.instead(path, wanted); found != "" {
			p.fail(entry, p.at(at, "expect", path), "Expected %s to be %s, but found %s", path, brief(wanted), found)
		}
	}
}

// expectEnd tests that a repeat which has had its rounds has met its until.
func (p *player) expectEnd(at Position, step *Step) {
	if p.lenient {
		return
	}
	for path, wanted := range step.Until.All() {
		if found := p.play.instead(path, wanted); found != "" {
			p.fail(&ledger.Entry{}, p.at(at, "until", path), "Expected %s to be %s within %s, but found %s",
				path, brief(wanted), prose.Count(*step.Repeat, "round"), found)
		}
	}
}

// instead ends a sentence with what lies at a path, or gives "" if that is the wanted value.
func (p *Play) instead(path string, wanted any) string {
	found, err := p.Get(path)
	switch {
	case err != nil:
		return "no value. " + err.Error()
	case !alike(wanted, found):
		return brief(found) + "."
	}
	return ""
}

// expectLog tests the line that a reader with that clearance gets. key is the step's key that holds wanted.
func (p *player) expectLog(at Position, key string, wanted *string, clearance ledger.Secrecy, acted *Acted) {
	if wanted == nil || p.lenient {
		return
	}
	found := p.play.Log(acted, clearance)
	if found == *wanted {
		return
	}
	var d *diag.Diagnostic
	if found == "" {
		d = p.fail(&acted.Entry, p.at(at, key), "Expected the log %s, but the action wrote none.", brief(*wanted))
	} else {
		d = p.fail(&acted.Entry, p.at(at, key), "Expected the log %s, but found %s.", brief(*wanted), brief(found))
	}
	if p.play.Log(acted, ledger.GM) == *wanted {
		d.Advise(`That line tells a secret, so only a GM reads it. Expect it under "gmLog".`)
	}
}

func (p *player) fail(entry *ledger.Entry, at diag.Place, format string, args ...any) *diag.Diagnostic {
	d := p.out.Diagnostics.Errorf(codeFailedExpectation, at, format, args...)
	if len(p.out.Diagnostics) == 1 {
		d.Detail = rolled(entry)
	}
	return d
}

// rolled lists an entry's rolls, which often explain a failure.
func rolled(entry *ledger.Entry) string {
	const most = 20
	text := ""
	for _, roll := range entry.Rolls[:min(len(entry.Rolls), most)] {
		text += cut(rollLine(roll)) + "\n"
	}
	return text
}

func brief(value any) string { return cut(rulebook.Literal(value)) }

// longestQuote is how much of a value or a line a message shows.
const longestQuote = 2000

func cut(text string) string { return prose.Cut(text, longestQuote) }

// alike takes numbers as equal when they are shown alike, and an object's keys in any order.
func alike(wanted, found any) bool {
	switch wanted := wanted.(type) {
	case float64:
		found, ok := found.(float64)
		return ok && (wanted == found || rulebook.Show(wanted) == rulebook.Show(found))
	case []any:
		found, ok := found.([]any)
		return ok && slices.EqualFunc(wanted, found, alike)
	case ledger.Object:
		found, ok := found.(ledger.Object)
		return ok && len(wanted) == len(found) && !slices.ContainsFunc(wanted, func(member ledger.Member) bool {
			value, ok := found.Get(member.Key)
			return !ok || !alike(member.Value, value)
		})
	}
	return wanted == found
}
