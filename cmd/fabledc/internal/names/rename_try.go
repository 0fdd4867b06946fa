package names

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/flow"
	"fabled.example/fabledc/internal/parallel"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
	"fabled.example/fabledc/scenario/fuzz"
)

// A rename is played at random too, as scenarios need not reach every rule.
const (
	gamesPerFramework = 3
	playingTime       = 3 * time.Second
)

// try builds and plays the project as the edits would leave it, and adds those that keep its goldens true.
func (r *renaming) try() {
	after, err := r.workspace.compile(r.changed())
	if err != nil {
		r.refuse("%v.", err)
		return
	}
	if d := firstNew(r.Diagnostics, after.Diagnostics); d != nil {
		r.refuseFor(d)
		return
	}
	r.compareFields(after.Model)
	r.replay(after)
	if r.refusal == nil {
		r.play(after.Rulebook)
	}
}

func (r *renaming) refuseFor(d *diag.Diagnostic) {
	cause := "not all of its uses could be followed"
	for _, t := range r.Model.Tables {
		if r.kind == Field && slices.Contains(t.ColumnNames(), r.name) && r.mayRead(d.At.Path, t) {
			cause = "rules seem to take it from the column of that name in the table " + t.ID
		}
	}
	r.refuse("%s, and it would leave a mistake at %s. %s", cause, d.At, d.Message)
}

// mayRead reports whether a rule file, or one that it imports, names a table.
func (x *index) mayRead(name string, t *rulebook.Table) bool {
	files := x.WithImports(x.Project.Bundled(name))
	return slices.ContainsFunc(x.ruleMentions(), func(m flow.Mention) bool {
		return m.Kind == flow.OfTable && m.Name == t.ID && slices.Contains(files, m.At.Path)
	})
}

// firstNew finds a diagnostic of which a file has more than it had. An error comes before a warning.
func firstNew(before, after diag.List) *diag.Diagnostic {
	counts := map[[2]string]int{}
	for _, d := range before {
		counts[[2]string{d.At.Path, string(d.Code)}]++
	}
	for _, d := range slices.Concat(after.Only(diag.Error), after) {
		key := [2]string{d.At.Path, string(d.Code)}
		counts[key]--
		if d.Severity == diag.Error || counts[key] < 0 {
			return d
		}
	}
	return nil
}

// compareFields makes sure that no stored value changes its name or its type, but for the one.
func (r *renaming) compareFields(after *rulebook.Rulebook) {
	for i, f := range r.Model.Frameworks {
		for name, t := range f.Fields.All() {
			wanted := name
			if r.kind == Field && name == r.name && r.isOwner(f) {
				wanted = r.to
			}
			if now := after.Frameworks[i].Field(wanted); now == nil || now.String() != t.String() {
				r.refuse("the field %s of %s would not come through as it should. It is declared at %s.",
					name, f.ID, r.FieldPlace(f, name))
			}
		}
	}
}

// replay holds each scenario that passes to what it did before.
func (r *renaming) replay(after *index) {
	if len(after.Scenarios) != len(r.Scenarios) {
		r.refuse("the scenarios of a required rulebook would no longer fit.")
		return
	}
	played := make([][2]scenario.Playback, len(r.Scenarios))
	parallel.Each(len(played), func(i int) {
		options := scenario.ReplayOptions{Transcript: true}
		played[i][0] = r.Scenarios[i].Replay(r.Rulebook, options)
		played[i][1] = after.Scenarios[i].Replay(after.Rulebook, options)
	})
	for i, s := range r.Scenarios {
		switch was, now := played[i][0], played[i][1]; {
		case len(was.Diagnostics) > 0:
		case len(now.Diagnostics) > 0:
			r.refuseFor(now.Diagnostics[0])
		default:
			r.planGolden(s, lines(was.Transcript), lines(now.Transcript))
		}
	}
}

func lines(transcript string) []string {
	return strings.FieldsFunc(transcript, func(r rune) bool { return r == '\n' })
}

// planGolden compares two transcripts, and edits the lines of the golden that are in the first.
func (r *renaming) planGolden(s *scenario.Scenario, was, now []string) {
	if !slices.EqualFunc(was, now, r.sameLine()) {
		r.refuse("the scenario %s would play differently.", s.Path)
		return
	}
	// The same line may change in one place and not in another, so they are taken in order.
	renamed := map[string][]string{}
	for i := range was {
		key := strings.TrimSpace(was[i])
		renamed[key] = append(renamed[key], strings.TrimSpace(now[i]))
	}
	_, local := r.Project.Owner(s.Path)
	golden := r.file(strings.TrimSuffix(s.Path, local) + (&scenario.Scenario{Path: local}).GoldenPath())
	offset := 0
	for line := range strings.Lines(golden.Text) {
		text := strings.TrimSpace(line)
		if next := renamed[text]; len(next) > 0 {
			renamed[text] = next[1:]
			if next[0] != text {
				start := offset + strings.Index(line, text)
				r.replace(span{golden, start, start + len(text)}, next[0])
			}
		}
		offset += len(line)
	}
}

// sameLine tells whether two lines of transcripts differ only by the name, or the label that is made from it.
// The texts that an event stores have to stay as they are.
func (r *renaming) sameLine() func(was, now string) bool {
	spellings := []string{r.name, r.to, rulebook.Humanize(r.name), rulebook.Humanize(r.to)}
	slices.SortFunc(spellings, func(a, b string) int { return len(b) - len(a) })
	for i := range spellings {
		spellings[i] = regexp.QuoteMeta(spellings[i])
	}
	either := regexp.MustCompile(strings.Join(spellings, "|"))
	return func(was, now string) bool {
		_, wasStored, _ := strings.Cut(was, `"`)
		_, nowStored, _ := strings.Cut(now, `"`)
		isEvent := strings.HasPrefix(was, " ") && !strings.HasPrefix(was, "  log")
		if isEvent && wasStored != nowStored {
			return false
		}
		return was == now || either.ReplaceAllString(was, "") == either.ReplaceAllString(now, "")
	}
}

// play refuses if random games meet a fault at a line where the project as it is meets none.
func (r *renaming) play(after *runtime.Rulebook) {
	faults := func(book *runtime.Rulebook) []fuzz.Finding {
		ctx, cancel := context.WithTimeout(context.Background(), playingTime)
		defer cancel()
		result, err := fuzz.Run(ctx, book, fuzz.Options{Runs: gamesPerFramework * (len(r.Model.Frameworks) + 1)})
		if err != nil {
			r.refuse("%v.", err)
			return nil
		}
		return result.Findings
	}
	now := faults(after)
	if len(now) == 0 {
		return
	}
	was := faults(r.Rulebook)
	for _, found := range now {
		if !slices.ContainsFunc(was, func(old fuzz.Finding) bool { return faultLine(old) == faultLine(found) }) {
			r.refuse("not all of its uses could be followed, and play would meet a fault. %s", found.Fault.Message)
		}
	}
}

func faultLine(f fuzz.Finding) diag.Place {
	if len(f.Fault.Stack) == 0 {
		return diag.Place{Text: string(f.Fault.Code)}
	}
	return diag.Place{Path: f.Fault.Stack[0].Path, Line: f.Fault.Stack[0].Line, Text: string(f.Fault.Code)}
}
