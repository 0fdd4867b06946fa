package rulebook

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/testkit/seeded"
)

// A build plays the rows that it wrote and a server those that it reads, so they must be the same to the bit.
func TestRowsSurviveTheBundle(t *testing.T) {
	empty := rapid.Just[any](nil)
	numbers := rapid.OneOf(empty, rapid.Float64().AsAny(),
		rapid.SampledFrom([]any{math.Copysign(0, -1), 0.1, -1e21, 1e-7, float64(1<<53 + 2), math.MaxFloat64, math.SmallestNonzeroFloat64}))
	texts := rapid.OneOf(empty, rapid.String().AsAny(),
		rapid.SampledFrom([]any{"", "null", "-0", "NaN", "É\"\\\r\n", "e\u0301", "\x00\u2028\ufeff\ufffd", "</script>", "🎲"}))
	flags := rapid.OneOf(empty, rapid.Bool().AsAny())
	seeded.Check(t, func(t *rapid.T) {
		table := &Table{ID: "odd", Key: "n", Columns: ordered.Map[ColumnType]{
			{Key: "n", Value: ColumnType{Name: "range"}}, {Key: "number", Value: ColumnType{Name: "number?"}},
			{Key: "tags", Value: ColumnType{OneOf: []string{"hot", "wet"}, Several: true}},
			{Key: "text", Value: ColumnType{Name: "string?"}}, {Key: "flag", Value: ColumnType{Name: "boolean?"}},
		}}
		for i := range rapid.IntRange(1, 20).Draw(t, "rows") {
			table.Rows = append(table.Rows, []any{FormatRange(2*i, 2*i+1), numbers.Draw(t, "number"),
				append([]any{}, rapid.SliceOf(rapid.SampledFrom([]any{"hot", "wet"})).Draw(t, "tags")...), texts.Draw(t, "text"), flags.Draw(t, "flag")})
		}
		model := &Rulebook{
			Manifest: Manifest{ID: "odd", Name: "Odd", Version: "1.0.0", Kind: "supplement", Locale: "en"},
			Tables:   []*Table{table}, Code: &Code{},
		}
		draft, err := model.Draft()
		if err != nil {
			t.Fatal(err)
		}
		file, built, finishErr := draft.Finish(model.Code)
		served, decodeErr := Decode(file)
		if err := errors.Join(finishErr, decodeErr); err != nil {
			t.Fatal(err)
		}
		// As text, since -0 == 0.
		if want, got := fmt.Sprintf("%#v", built.Tables[0].Rows), fmt.Sprintf("%#v", served.Tables[0].Rows); got != want {
			t.Errorf("%s\ncame back as %s", want, got)
		}
		if again, _ := served.Encode(); built.Hash != served.Hash || !bytes.Equal(again, file) {
			t.Error("the two models differ")
		}
	})
}
