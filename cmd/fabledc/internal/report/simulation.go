package report

import (
	"fmt"
	"io"
	"strings"

	"fabled.example/fabledc/cmd/fabledc/internal/chart"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/scenario"
	"fabled.example/fabledc/scenario/simulate"
)

// Simulation charts how a field ended: as a histogram if it was always a number, and else value by value.
func Simulation(w io.Writer, field string, r *simulate.Result) error {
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
	var text strings.Builder // which never fails
	if len(series.Points) == len(categories) {
		_ = chart.Histogram(&text, series)
	} else {
		_ = chart.Categories(&text, field, categories)
	}
	if r.Skipped > 0 {
		fmt.Fprintf(&text, "\nIn %d of %s, something was refused and passed over:\n", r.Skipped, prose.Count(r.Runs, "run"))
		for _, refusal := range r.Refusals {
			text.WriteString("  " + diag.Printable(describeRefusal(refusal)) + "\n")
		}
	}
	if !r.Rolled {
		text.WriteString("\nThis scenario rolls no dice, so every run ends alike.\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func describeRefusal(r simulate.Refusal) string {
	what := "the creation"
	if r.Step != scenario.Creation {
		what = fmt.Sprintf("step %d (%s)", r.Step+1, r.Action)
	}
	what += ", in " + prose.Count(r.Count, "run")
	if r.Varies {
		what += ", for example"
	}
	return what + ": " + r.Reason
}
