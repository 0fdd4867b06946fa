package transpile

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// An origin is a file, as a stretch of the lines of one of esbuild's modules.
type origin struct {
	source    int // its place among the map's sources
	firstLine int // from 0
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
			origins[i], paths = append(origins[i], origin{len(paths), line}), append(paths, f.Source.Path)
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

// remap rewrites the second and third numbers of each segment, which are the
// changes of source and of line. Only a segment that enters a file differs.
func remap(mappings string, origins [][]origin) string {
	out := make([]byte, 0, len(mappings)+len(mappings)/16)
	var module, moduleLine, source, line, file, copied int
	for at := 0; at < len(mappings); at++ {
		if mappings[at] == ';' || mappings[at] == ',' {
			continue
		}
		_, start := readVLQ(mappings, at)
		moduleStep, middle := readVLQ(mappings, start)
		lineStep, end := readVLQ(mappings, middle)
		if module, moduleLine = module+moduleStep, moduleLine+lineStep; moduleStep != 0 || lineStep < 0 {
			file = 0
		}
		files := origins[module]
		for file+1 < len(files) && files[file+1].firstLine <= moduleLine {
			file++
		}
		sourceStep, fileLineStep := files[file].source-source, moduleLine-files[file].firstLine-line
		if source, line = source+sourceStep, line+fileLineStep; sourceStep != moduleStep || fileLineStep != lineStep {
			out = appendVLQ(appendVLQ(append(out, mappings[copied:start]...), sourceStep), fileLineStep)
			copied = end
		}
		for at = end; at < len(mappings) && mappings[at] != ';' && mappings[at] != ','; {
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
