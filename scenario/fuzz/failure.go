package fuzz

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// A failure is a scenario that ends in a fault.
type failure struct {
	*scenario.Scenario
	fault     *runtime.Fault
	signature signature
}

// A signature tells failures apart: faults that share one are taken to need the same fix.
type signature struct {
	path   string
	line   int
	code   diag.Code
	action string // only where the line does not say which rule is to blame
}

func (m signature) compare(o signature) int {
	return cmp.Or(cmp.Compare(m.path, o.path), cmp.Compare(m.line, o.line),
		cmp.Compare(m.code, o.code), cmp.Compare(m.action, o.action))
}

func newFailure(s scenario.Scenario, fault *runtime.Fault) *failure {
	m := signature{code: fault.Code}
	if len(fault.Stack) > 0 {
		m.path, m.line = fault.Stack[0].Path, fault.Stack[0].Line
	}
	// Where in its loop a rule runs out of budget is chance.
	if fault.Code == runtime.CodeOverBudget {
		m.line = 0
	}
	if n := len(s.Steps); n > 0 && (fault.Code == runtime.CodeBrokenInvariant || fault.Code == runtime.CodeOverBudget) {
		m.action = s.Steps[n-1].Action
	}
	return &failure{Scenario: &s, fault: fault, signature: m}
}

// replay plays a candidate up to its first fault, passing over the steps that are not
// open. It returns what was really played, with its dice, or nil if there was no fault.
func (z *fuzzer) replay(candidate scenario.Scenario) *failure {
	played, rest := candidate, dice.Seeded(0)
	played.Cast, played.Steps = nil, nil
	play := scenario.NewPlay(z.book, candidate.Seed)
	var err error
	for at, sheet := range candidate.Sheets() {
		faces := &looseScript{script: sheet.Dice, rest: rest}
		_, err = play.Create(at.Sheet(), sheet, faces)
		sheet.Dice = faces.faces
		played.SetSheet(at.Sheet(), sheet)
		if err != nil {
			break
		}
	}
	for i := 0; err == nil && i < len(candidate.Steps); i++ {
		step := candidate.Steps[i]
		faces := &looseScript{script: step.Dice, rest: rest}
		if _, err = play.Take(&step, faces); scenario.Declined(err) {
			err = nil
			continue
		}
		step.Dice = faces.faces
		played.Steps = append(played.Steps, step)
	}
	if fault, ok := errors.AsType[*runtime.Fault](err); ok {
		return newFailure(played, fault)
	}
	return nil
}

// simpler orders scenarios by their steps, then by their cast, and then by how much there is to read in them.
func simpler(a, b *scenario.Scenario) bool {
	return cmp.Or(len(a.Steps)-len(b.Steps), len(a.Cast)-len(b.Cast), cmp.Compare(complexity(a), complexity(b))) < 0
}

// What a preset and an input add to a scenario's complexity, where a die or a seed adds 1.
const (
	presetComplexity = 50
	inputComplexity  = 100
)

func complexity(s *scenario.Scenario) int {
	sum := int(min(s.Seed, 1))
	for _, sheet := range s.Sheets() {
		sum += inputsComplexity(sheet.Parameters) + len(sheet.Dice)
		if sheet.Preset != "" {
			sum += presetComplexity
		}
	}
	for _, step := range s.Steps {
		sum += inputsComplexity(step.Inputs) + len(step.Dice) + len(step.On)
	}
	return sum
}

func inputsComplexity(inputs map[string]any) (sum int) {
	for _, value := range inputs {
		sum += inputComplexity + valueComplexity(value)
	}
	return sum
}

// plainText is the text that a reader will take for unimportant.
const plainText = "Ash"

// valueComplexity ranks numbers by size, then sign, then by how far they are from a whole or a half.
func valueComplexity(value any) int {
	switch v := value.(type) {
	case float64:
		const perUnit, largest, negative, fraction, mostForDecimals = 4, 1e12, 2, 5, 2
		rank := perUnit * int(min(math.Abs(v), largest))
		if v < 0 {
			rank += negative
		}
		if v != math.Trunc(v) {
			rank += fraction + min(mostForDecimals, int(100*math.Abs(2*v-math.Round(2*v))))
		}
		return rank
	case string:
		if v != plainText {
			return 1 + len(v)
		}
	case bool:
		if v {
			return 1
		}
	case []any:
		return len(v)
	}
	return 0
}

// simplerValues lists what to try in place of a value, the simplest first. The runtime declines those that do not fit.
func simplerValues(value any) (values []any) {
	const mostValues, longText = 70, 20
	switch v := value.(type) {
	case float64:
		values = []any{0.0, 1.0, -1.0, 0.5, -v, math.Trunc(v), math.Trunc(v) + 0.5, math.Trunc(v) - 0.5}
		for cut := math.Trunc(v / 2); cut != 0 && len(values) < mostValues; cut = math.Trunc(cut / 2) {
			values = append(values, v-cut)
		}
	case string:
		if strings.HasPrefix(v, "@") {
			return nil // a path, for which the empty text would be an obscure way to write @self
		}
		values = []any{plainText, ""}
		if letters := []rune(v); len(letters) > longText {
			values = append(values, string(letters[:len(letters)/2]))
		}
	case bool:
		values = []any{false}
	case []any:
		for i := range v {
			values = append(values, slices.Delete(slices.Clone(v), i, i+1))
		}
	}
	return slices.DeleteFunc(values, func(other any) bool { return valueComplexity(other) >= valueComplexity(value) })
}
