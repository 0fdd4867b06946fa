package transpile

import (
	"strings"
	"unicode/utf16"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/source"
)

// An origin is a file, as a stretch of the lines of one of esbuild's modules.
type origin struct {
	source    int          // its place among the map's sources
	firstLine int          // from 0
	wide      *source.File // the file, if it has a character of two UTF-16 units
}

func newOrigin(f *source.File, place, firstLine int) origin {
	o := origin{source: place, firstLine: firstLine}
	if strings.ContainsFunc(f.Text, func(r rune) bool { return utf16.RuneLen(r) > 1 }) {
		o.wide = f
	}
	return o
}

// A position is what a segment of a source map points at. All three count from 0.
type position struct{ source, line, column int }

// locate turns a position in a module into one in the file, whose column counts code points.
func (o origin) locate(inModule position) position {
	at := position{o.source, inModule.line - o.firstLine, inModule.column}
	if o.wide != nil {
		at.column = o.wide.ColumnOf(at.line+1, at.column+1) - 1
	}
	return at
}

// sourceMap turns esbuild's map, whose sources are modules, into one whose sources are the project's files.
func (r *run) sourceMap(ofModules []byte) string {
	var m struct {
		Version  int            `json:"version"`
		Sources  []string       `json:"sources"`
		Mappings string         `json:"mappings"`
		Names    jsontext.Value `json:"names"`
	}
	if err := json.Unmarshal(ofModules, &m); err != nil {
		panic(err)
	}
	var paths []string
	origins := make([][]origin, len(m.Sources))
	for i, name := range m.Sources {
		g := r.module(name)
		if g == nil {
			origins[i], paths = []origin{{source: len(paths)}}, append(paths, "")
			continue
		}
		line := 0
		for _, f := range g.Files {
			origins[i] = append(origins[i], newOrigin(f.Source, len(paths), line))
			paths = append(paths, f.Source.Path)
			line += strings.Count(f.Source.Text, "\n") + 2
		}
	}
	m.Sources, m.Mappings = paths, remap(m.Mappings, origins)
	ofFiles, err := json.Marshal(m, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err)
	}
	return string(ofFiles)
}

// remap rewrites the second to fourth numbers of each segment, which are its steps in source, line and column.
// Most stay as they are: a segment differs where it enters a file, or follows a wide character.
func remap(mappings string, origins [][]origin) string {
	out := make([]byte, 0, len(mappings)+len(mappings)/16)
	var inModule, inFile position
	var file, copied int
	for at := 0; at < len(mappings); at++ {
		if mappings[at] == ';' || mappings[at] == ',' {
			continue
		}
		var step position
		_, start := readVLQ(mappings, at)
		step.source, at = readVLQ(mappings, start)
		step.line, at = readVLQ(mappings, at)
		step.column, at = readVLQ(mappings, at)
		inModule = position{inModule.source + step.source, inModule.line + step.line, inModule.column + step.column}
		if step.source != 0 || step.line < 0 {
			file = 0
		}
		files := origins[inModule.source]
		for file+1 < len(files) && files[file+1].firstLine <= inModule.line {
			file++
		}
		next := files[file].locate(inModule)
		if moved := (position{next.source - inFile.source, next.line - inFile.line, next.column - inFile.column}); moved != step {
			out = append(out, mappings[copied:start]...)
			out = appendVLQ(appendVLQ(appendVLQ(out, moved.source), moved.line), moved.column)
			copied = at
		}
		inFile = next
		for at < len(mappings) && mappings[at] != ';' && mappings[at] != ',' {
			at++
		}
	}
	return string(append(out, mappings[copied:]...))
}

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// readVLQ reads a number of a source map: five bits a digit, the lowest being the sign.
func readVLQ(text string, at int) (n, end int) {
	for shift, more := 0, true; more; shift, at = shift+5, at+1 {
		digit := int(text[at] - 'A')
		if digit >= 26 {
			digit = strings.IndexByte(base64Digits, text[at])
		}
		n, more = n|digit&31<<shift, digit >= 32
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
	for ; bits >= 32; bits >>= 5 {
		out = append(out, base64Digits[bits&31|32])
	}
	return append(out, base64Digits[bits])
}
