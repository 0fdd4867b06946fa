package rulebook

import (
	"errors"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Rows hold a cell for each column: nil, a string, a float64, a bool, or a []any of those. A range is a string, "3" or "1-3".
// They are most of a large bundle, so they are written and read by tokens, without reflection.
type Rows [][]any

var errNotRows = errors.New("a table's rows are lists of text, numbers and booleans")

// roughBytes is a little more than most rows take as JSON.
func (rows Rows) roughBytes() (n int) {
	for _, row := range rows {
		for _, cell := range row {
			text, _ := cell.(string)
			n += 8 + len(text)
		}
	}
	return n
}

// MarshalJSONTo writes a list of lists.
func (rows Rows) MarshalJSONTo(enc *jsontext.Encoder) error {
	return writeList(enc, rows, func(enc *jsontext.Encoder, row []any) error { return writeList(enc, row, writeCell) })
}

func writeList[T any](enc *jsontext.Encoder, items []T, write func(*jsontext.Encoder, T) error) error {
	if err := enc.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	for _, item := range items {
		if err := write(enc, item); err != nil {
			return err
		}
	}
	return enc.WriteToken(jsontext.EndArray)
}

func writeCell(enc *jsontext.Encoder, cell any) error {
	switch v := cell.(type) {
	case nil:
		return enc.WriteToken(jsontext.Null)
	case string:
		return enc.WriteToken(jsontext.String(v))
	case float64:
		return enc.WriteToken(jsontext.Float(v))
	case bool:
		return enc.WriteToken(jsontext.Bool(v))
	case []any:
		return writeList(enc, v, writeCell)
	}
	return errNotRows
}

// UnmarshalJSONFrom reads what MarshalJSONTo writes.
func (rows *Rows) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	const inTable, inRow, inList = 1, 2, 3
	*rows = Rows{}
	var cells []any // those of the row, and then those of a list in it
	var listStart int
	for depth := 0; ; {
		token, err := dec.ReadToken()
		if err != nil {
			return err
		}
		switch kind := token.Kind(); {
		case kind == '[' && depth < inList:
			depth++
			listStart = len(cells)
		case kind == ']' && depth == inTable:
			return nil
		case kind == ']' && depth == inList:
			depth--
			cells = append(cells[:listStart], append([]any{}, cells[listStart:]...))
		case kind == ']':
			depth--
			if len(*rows) == cap(*rows) {
				*rows = slices.Grow(*rows, len(*rows)) // append's smaller steps would copy a long table five times
			}
			*rows = append(*rows, slices.Clone(cells))
			cells = cells[:0]
		case depth < inRow || kind == '[' || kind == '{':
			return errNotRows
		case kind == '"':
			cells = append(cells, token.String())
		case kind == '0':
			n, _ := strconv.ParseFloat(token.String(), 64) // one out of range is infinite, which Check refuses
			cells = append(cells, n)
		case kind == 'n':
			cells = append(cells, nil)
		default:
			cells = append(cells, token.Bool())
		}
	}
}
