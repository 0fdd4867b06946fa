package rulebook

import (
	"errors"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Rows hold a cell for each column: nil, a string, a float64 or a bool. A range is a string, "3" or "1-3".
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
func (rows Rows) MarshalJSONTo(enc *jsontext.Encoder) (err error) {
	write := func(token jsontext.Token) {
		if err == nil {
			err = enc.WriteToken(token)
		}
	}
	write(jsontext.BeginArray)
	for _, row := range rows {
		write(jsontext.BeginArray)
		for _, cell := range row {
			switch v := cell.(type) {
			case nil:
				write(jsontext.Null)
			case string:
				write(jsontext.String(v))
			case float64:
				write(jsontext.Float(v))
			case bool:
				write(jsontext.Bool(v))
			default:
				return errNotRows
			}
		}
		write(jsontext.EndArray)
	}
	write(jsontext.EndArray)
	return err
}

// UnmarshalJSONFrom reads what MarshalJSONTo writes.
func (rows *Rows) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*rows = Rows{}
	var row []any
	for depth := 0; ; {
		token, err := dec.ReadToken()
		if err != nil {
			return err
		}
		switch kind := token.Kind(); {
		case kind == '[' && depth < 2:
			depth, row = depth+1, row[:0]
		case kind == ']' && depth == 1:
			return nil
		case kind == ']':
			if len(*rows) == cap(*rows) {
				*rows = slices.Grow(*rows, len(*rows)) // append's smaller steps would copy a long table five times
			}
			depth, *rows = 1, append(*rows, slices.Clone(row))
		case depth < 2 || kind == '[' || kind == '{':
			return errNotRows
		case kind == '"':
			row = append(row, token.String())
		case kind == '0':
			n, _ := strconv.ParseFloat(token.String(), 64) // one out of range is infinite, which Check refuses
			row = append(row, n)
		case kind == 'n':
			row = append(row, nil)
		default:
			row = append(row, token.Bool())
		}
	}
}
