package chart

import (
	"encoding/xml"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func uniform(name string, values ...float64) Series {
	s := Series{Name: name}
	for _, v := range values {
		s.Points = append(s.Points, Point{v, 1 / float64(len(values))})
	}
	return s
}

func TestSampledSeriesShowsMargins(t *testing.T) {
	got := Histogram(Series{Name: "hp", Samples: 400, Points: []Point{{2, 0.75}, {0.5, 0.25}}})
	want := `hp: mean 1.63 ± 0.06, deviation 0.65, from 0.5 to 2 (400 samples; ± is a 95% margin)

total    chance      ± at least
  0.5    25.00%   4.24  100.00% █████████████▍
    2    75.00%   4.24   75.00% ████████████████████████████████████████
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestNearCertaintyIsNotRounded(t *testing.T) {
	got := Histogram(Series{Points: []Point{{0, 0}, {1, 1}}})
	if !strings.Contains(got, "<0.01%  100.00%") || !strings.Contains(got, ">99.99%  >99.99%") {
		t.Error(got)
	}
}

func TestNamesStayText(t *testing.T) {
	s := uniform("</text><script>&\x1b[2J\uffff", 1, 2)
	if got := Histogram(s, s); strings.Contains(got, "\x1b") {
		t.Errorf("an escape reached the terminal: %q", got)
	}
	var parsed struct {
		Title string `xml:"title"`
	}
	if err := xml.Unmarshal([]byte(SVG(s)), &parsed); err != nil || !strings.Contains(parsed.Title, "</text><script>&") {
		t.Errorf("the title is %q (%v)", parsed.Title, err)
	}
}

func TestRowsAreFewAndLoseNothing(t *testing.T) {
	value := rapid.OneOf(rapid.Float64Range(-1e20, 1e20), rapid.Map(rapid.IntRange(-500, 500), func(n int) float64 { return float64(n) }))
	for seed := range 200 {
		s := uniform("any", rapid.SliceOfN(value, 1+seed%2*60, 200).Example(seed)...)
		l := arrange([]Series{s}, histogramRows, true)
		if len(l.rows) > histogramRows+3 || math.Abs(l.shares[0][0].atLeast-1) > 1e-9 {
			t.Fatalf("seed %d: %d rows hold a chance of %g", seed, len(l.rows), l.shares[0][0].atLeast)
		}
		if figure := SVG(s); strings.Contains(figure, "NaN") || strings.Contains(figure, "Inf") {
			t.Fatalf("seed %d: %s", seed, figure)
		}
	}
}
