package compiler

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// meansEmpty is true for the dash that books print for "none", where the column can be empty and is not text.
func meansEmpty(kind rulebook.ColumnType, cell string) bool {
	return source.IsDash(cell) && !kind.IsText() && (kind.Optional() || kind.IsList()) && !slices.Contains(kind.OneOf, cell)
}

// tidy gives the cells one form, however they were written. What it cannot read stays, for the table's check to refuse.
func (r *tableReader) tidy() {
	for c, column := range r.table.Columns {
		if column.Value.IsList() {
			r.splitLists(c)
		}
		if column.Value.OneOf != nil {
			r.respell(c, newVocabulary(column.Value.OneOf), func(int, any) {})
		}
	}
	r.tidyKeys()
	r.tidyRanges()
}

func (r *tableReader) splitLists(column int) {
	split := map[string]any{} // cells repeat, and equal ones can share a list
	empty := any([]any{})
	for _, row := range r.table.Rows {
		switch cell := row[column].(type) {
		case nil:
			row[column] = empty
		case []any:
		case string:
			if split[cell] == nil {
				split[cell] = splitList(cell)
			}
			row[column] = split[cell]
		default:
			row[column] = []any{cell}
		}
	}
}

// splitList reads a JSON array, or else items between commas or semicolons.
func splitList(cell string) []any {
	items := []any{}
	if strings.HasPrefix(cell, "[") && json.Unmarshal([]byte(cell), &items) == nil {
		return items
	}
	items = items[:0]
	for item := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == ',' || r == ';' }) {
		if item := strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (r *tableReader) tidyKeys() {
	key := slices.Index(r.table.Columns.Keys(), r.table.Key)
	if key < 0 {
		return
	}
	for _, row := range r.table.Rows {
		if text, ok := row[key].(string); ok {
			if plain := rulebook.PlainKey(text); plain != text {
				row[key] = plain
			}
		}
	}
}

// tidyRanges spells every range one way. As on percentile dice, 00 stands for 100
// at the end of a range, and alone in a table that is rolled from 1 to 100.
func (r *tableReader) tidyRanges() {
	roll, err := dice.Parse(r.table.Roll)
	percentile := err == nil && roll.Min() == 1 && roll.Max() == 100
	for c, column := range r.table.Columns {
		if column.Value.Base() != "range" {
			continue
		}
		for _, row := range r.table.Rows {
			text, _ := row[c].(string)
			low, high, ok := rulebook.ParseRange(text)
			if start, cut := strings.CutSuffix(text, "00"); cut && high == 0 && (!ok || percentile && start == "") {
				low, high, ok = rulebook.ParseRange(start + "100")
			}
			if tidy := rulebook.FormatRange(low, high); ok && tidy != text {
				row[c] = tidy
			}
		}
	}
}
