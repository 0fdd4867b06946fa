package rulebook

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"fabled.example/fabledc/internal/testkit/seeded"
)

func TestFindAgreesWithAScan(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		table := &Table{ID: "t", Key: "roll"}
		table.Columns.Set("roll", ColumnType{Name: "range"})
		next := rapid.IntRange(-50, 50).Draw(t, "start")
		for _, gap := range rapid.SliceOfN(rapid.SampledFrom([]int{0, 0, 0, 1, 7, 200}), 1, 20).Draw(t, "gaps") {
			low := next + gap
			next = low + rapid.IntRange(1, 30).Draw(t, "width")
			table.Rows = append(table.Rows, []any{FormatRange(low, next-1)})
		}
		table.Rows = rapid.Permutation(table.Rows).Draw(t, "order")
		if problems := table.Check(); len(problems) > 0 {
			t.Fatal(problems)
		}
		for n := -51; n <= next; n++ {
			want := slices.IndexFunc(table.Rows, func(row []any) bool {
				low, high, _ := ParseRange(row[0].(string))
				return low <= n && n <= high
			})
			if got := table.Find(float64(n)); got != want {
				t.Fatalf("%d is in row %d, not %d", n, want, got)
			}
		}
	})
}

func TestTamperedTableIsRefused(t *testing.T) {
	for _, text := range []string{
		`{"id": "t", "key": "k", "columns": {"k": "string"}, "rows": [[]]}`,
		`{"id": "t", "key": "k", "columns": {"k": "string"}, "rows": [["a", "b"]]}`,
		`{"id": "t", "key": "k", "columns": {"k": "string"}, "rows": [[["a"]], [{}]]}`,
		`{"id": "t", "key": "k", "columns": {"k": "string"}, "rows": [["a"], ["a"]]}`,
		`{"id": "t", "key": "k", "columns": {"k": "range"}, "rows": [["1-900"], ["2"], [null]]}`,
		`{"id": "t", "key": "k", "columns": {"k": "number"}, "rows": [[1e999]]}`,
		`{"id": "t", "key": "k", "columns": {"k": "number"}, "rows": [1]}`,
		`{"id": "t", "key": "k", "columns": {"k": "list"}, "rows": [["a"]]}`,
		`{"id": "t", "key": "x", "roll": "1d2", "columns": {"k": "number"}, "rows": [[1]]}`,
		`{"id": "t", "key": "k", "roll": "1d2", "columns": {"k": "number"}, "rows": [[1]]}`,
	} {
		var table Table
		if err := json.Unmarshal([]byte(text), &table); !errors.Is(err, errNotRows) && len(table.Check()) == 0 {
			t.Errorf("%s passed", text)
		}
	}
}
