package scenario

import (
	"slices"

	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

func (p *player) expect(step int, expect ledger.Object, entry *ledger.Entry) {
	if p.lenient {
		return
	}
	for path, wanted := range expect.All() {
		found, err := p.out.Tree.Get(path)
		switch {
		case err != nil:
			p.fail(entry, step, []any{"expect", path}, "Expected %s to be %s, but found no value. %v", path, brief(wanted), err)
		case !alike(wanted, found):
			p.fail(entry, step, []any{"expect", path}, "Expected %s to be %s, but found %s.", path, brief(wanted), brief(found))
		}
	}
}

func (p *player) expectLog(step int, wanted *string, entry *ledger.Entry) {
	if wanted == nil || p.lenient {
		return
	}
	switch found := rulebook.LineText(entry.Line); found {
	case *wanted:
	case "":
		p.fail(entry, step, []any{"log"}, "Expected the log %s, but the action wrote none.", brief(*wanted))
	default:
		p.fail(entry, step, []any{"log"}, "Expected the log %s, but found %s.", brief(*wanted), brief(found))
	}
}

func (p *player) fail(entry *ledger.Entry, step int, keys []any, format string, args ...any) {
	d := p.out.Diagnostics.Errorf(codeFailedExpectation, p.at(step, keys...), format, args...)
	if len(p.out.Diagnostics) == 1 {
		d.Detail = rolled(entry)
	}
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
