package transpile

import (
	"strings"
	"unicode/utf16"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/source"
)

// sourceMap gives esbuild's map the files' paths as its sources, and columns that count code points.
func (r *run) sourceMap(fromEsbuild []byte) string {
	var m struct {
		Version  int            `json:"version"`
		Sources  []string       `json:"sources"`
		Mappings string         `json:"mappings"`
		Names    jsontext.Value `json:"names"`
	}
	if err := json.Unmarshal(fromEsbuild, &m); err != nil {
		panic(err)
	}
	wide := map[int]*source.File{} // the sources that have a character of two UTF-16 units
	for i, name := range m.Sources {
		m.Sources[i] = ""
		if f := r.file(name); f != nil {
			m.Sources[i] = f.Source.Bundled()
			if strings.ContainsFunc(f.Source.Text, func(r rune) bool { return utf16.RuneLen(r) > 1 }) {
				wide[i] = f.Source
			}
		}
	}
	if len(wide) > 0 {
		m.Mappings = countCodePoints(m.Mappings, wide)
	}
	text, err := json.Marshal(m, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err)
	}
	return string(text)
}

// countCodePoints rewrites the source column of each segment. A segment starts with four
// numbers, each relative to the segment before: generated column, source, line and column.
func countCodePoints(mappings string, wide map[int]*source.File) string {
	out := make([]byte, 0, len(mappings))
	var sums [4]int
	field, previous := 0, 0
	for at := 0; at < len(mappings); {
		if mappings[at] == ';' || mappings[at] == ',' {
			out = append(out, mappings[at])
			field, at = 0, at+1
			continue
		}
		n, end := readVLQ(mappings, at)
		if field < len(sums) {
			sums[field] += n
		}
		if field == len(sums)-1 {
			file, line, column := wide[sums[1]], sums[2], sums[3]
			if file != nil {
				column = file.ColumnOf(line+1, column+1) - 1
			}
			n, previous = column-previous, column
		}
		out = appendVLQ(out, n)
		field, at = field+1, end
	}
	return string(out)
}

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// A number of a source map has five bits in each digit, and a sixth that says more follow. Its lowest bit is the sign.
const (
	digitBits = 5
	moreFlag  = 1 << digitBits
)

func readVLQ(text string, at int) (n, end int) {
	for shift, digit := 0, moreFlag; digit >= moreFlag; shift, at = shift+digitBits, at+1 {
		digit = strings.IndexByte(base64Digits, text[at])
		n |= (digit % moreFlag) << shift
	}
	if n&1 == 1 {
		return -(n >> 1), at
	}
	return n >> 1, at
}

func appendVLQ(out []byte, n int) []byte {
	bits := n << 1
	if n < 0 {
		bits = -n<<1 | 1
	}
	for ; bits >= moreFlag; bits >>= digitBits {
		out = append(out, base64Digits[bits%moreFlag+moreFlag])
	}
	return append(out, base64Digits[bits])
}
