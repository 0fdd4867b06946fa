package report

import (
	"fmt"
	"math"
	"strings"

	"fabled.example/fabledc/cmd/fabledc/internal/chart"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/scenario/simulate"
)

// Simulation charts how a field ended: as a histogram if it was always a number, and else value by value.
func Simulation(field string, r *simulate.Result) string {
	series := chart.Series{Name: field, Samples: r.Runs}
	var categories []chart.Category
	for _, o := range r.Outcomes {
		if n, ok := o.Value.(float64); ok {
			series.Points = append(series.Points, chart.Point{Value: n, Chance: float64(o.Count) / float64(r.Runs)})
		}
		categories = append(categories, chart.Category{Label: rulebook.Literal(o.Value), Count: o.Count})
	}
	if r.Absent > 0 {
		categories = append(categories, chart.Category{Label: "(not there)", Count: r.Absent})
	}
	var text strings.Builder
	if len(series.Points) == len(categories) {
		text.WriteString(chart.Histogram(series))
	} else {
		text.WriteString(chart.Categories(field, categories) + inWords(field, r))
	}
	if r.Skipped > 0 {
		fmt.Fprintf(&text, "\nIn %d of %s, something was refused and passed over:\n", r.Skipped, prose.Count(r.Runs, "run"))
		for _, refusal := range r.Refusals {
			text.WriteString("  " + diag.Printable(describeRefusal(refusal)) + "\n")
		}
	}
	for _, repeat := range r.Unfinished {
		fmt.Fprintf(&text, "\nIn %d of %s, %s ran out of rounds before its \"until\" held.\n",
			repeat.Count, prose.Count(r.Runs, "run"), repeat.At)
	}
	if !r.Rolled {
		text.WriteString("\nThis scenario rolls no dice, so every run ends alike.\n")
	}
	return text.String()
}

// inWords says how often a boolean ends true, or a text with its commonest value. Other values get nothing.
func inWords(field string, r *simulate.Result) string {
	const longestText = 60
	if len(r.Outcomes) == 0 {
		return ""
	}
	answer := r.Outcomes[0]
	switch value := answer.Value.(type) {
	case bool:
		answer = simulate.Outcome{Value: true}
		for _, o := range r.Outcomes {
			if o.Value == true {
				answer.Count = o.Count
			}
		}
	case string:
		answer.Value = prose.Cut(value, longestText)
	default:
		return ""
	}
	sentence := fmt.Sprintf("%s ends %s %s.", field, rulebook.Literal(answer.Value), howOften(answer.Count, r.Runs))
	return "\n" + diag.Printable(sentence) + "\n"
}

// howOften rounds to whole runs in a hundred, but never to all or to none.
func howOften(count, runs int) string {
	percent := math.Round(100 * float64(count) / float64(runs))
	switch {
	case count == 0:
		return "in no run"
	case count == runs:
		return "in every run"
	case percent == 0:
		return fmt.Sprintf("in only %d of %d runs", count, runs)
	case percent == 100:
		return fmt.Sprintf("in all but %d of %d runs", runs-count, runs)
	}
	return fmt.Sprintf("in about %.0f of every 100 runs", percent)
}

func describeRefusal(r simulate.Refusal) string {
	what := r.At.String()
	if r.Action != "" {
		what += " (" + r.Action + ")"
	}
	what += ", in " + prose.Count(r.Count, "run")
	if r.Varies {
		what += ", for example"
	}
	return what + ": " + r.Reason
}
