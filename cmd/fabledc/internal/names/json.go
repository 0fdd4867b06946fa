package names

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/source"
)

// A node is a JSON value in a text that may be half typed. The methods of a nil one find nothing.
type node struct {
	span        // of a text, without its quotes
	opener byte // a bracket or a quote, or 0 for any other value
	key    *node
	items  []*node // of an object or an array
}

// missing is the opener of the value that a key does not have yet.
const missing = '?'

// textNode stands for a text that lies outside JSON, or for a part of one.
func textNode(at span) *node { return &node{span: at, opener: '"'} }

func (n *node) isText() bool { return n != nil && n.opener == '"' }

// get follows keys through objects.
func (n *node) get(keys ...string) *node {
	if n == nil || len(keys) == 0 {
		return n
	}
	for _, item := range n.items {
		if item.key != nil && item.key.text() == keys[0] {
			return item.get(keys[1:]...)
		}
	}
	return nil
}

// word is the text under a key, or "".
func (n *node) word(key string) string {
	if value := n.get(key); value.isText() {
		return value.text()
	}
	return ""
}

// each lists the items of an array.
func (n *node) each() []*node { return n.within('[') }

// entries lists the values of an object, which have their keys.
func (n *node) entries() []*node { return n.within('{') }

func (n *node) within(opener byte) []*node {
	if n == nil || n.opener != opener {
		return nil
	}
	return n.items
}

// texts lists the node if it is a text, or else the texts in its array.
func (n *node) texts() []*node {
	if n.isText() {
		return []*node{n}
	}
	return those(n.each(), (*node).isText)
}

// A jsonReader reads on through any mistake, unlike the compiler's, which has to refuse them.
type jsonReader struct {
	file *source.File
	at   int
}

func parseJSON(file *source.File) *node {
	r := jsonReader{file: file}
	return r.value(0)
}

// peek passes over space, comments and commas. It gives 0 at the end.
func (r *jsonReader) peek() byte {
	for r.at < len(r.file.Text) {
		rest := r.file.Text[r.at:]
		switch {
		case strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			_, rest, _ = strings.Cut(rest[2:], "*/")
		case rest[0] == ',' || rest[0] <= ' ':
			rest = rest[1:]
		default:
			return rest[0]
		}
		r.at = len(r.file.Text) - len(rest)
	}
	return 0
}

func (r *jsonReader) value(depth int) *node {
	first := r.peek()
	n := &node{span: span{r.file, r.at, r.at}, opener: first}
	switch {
	case first == 0, first == '}', first == ']':
		n.opener = missing
	case first == '"':
		r.quoted(n)
	case (first == '{' || first == '[') && depth < source.MaxNesting:
		r.at++
		r.items(n, depth)
		n.end = r.at
	default:
		r.at++
		for r.at < len(r.file.Text) && !strings.ContainsRune(" \t\n,:\"{}[]/", rune(r.file.Text[r.at])) {
			r.at++
		}
		n.opener, n.end = 0, r.at
	}
	return n
}

// quoted ends a text with its line at the latest.
func (r *jsonReader) quoted(n *node) {
	text := r.file.Text
	n.start++
	for r.at++; r.at < len(text) && text[r.at] != '"' && text[r.at] != '\n'; r.at++ {
		if text[r.at] == '\\' && r.at+1 < len(text) {
			r.at++
		}
	}
	n.end = r.at
	r.at = min(r.at+1, len(text))
}

func (r *jsonReader) items(n *node, depth int) {
	isObject := n.opener == '{'
	for {
		switch next := r.peek(); {
		case next == 0, isObject && (next == '{' || next == ']'): // the object has lost its end
			return
		case next == '}' || next == ']':
			r.at++
			return
		}
		item := r.value(depth + 1)
		if isObject && !item.isText() {
			continue
		}
		if isObject {
			item = r.entry(item, depth)
		}
		n.items = append(n.items, item)
	}
}

func (r *jsonReader) entry(key *node, depth int) *node {
	value := &node{span: key.span, opener: missing}
	if r.peek() == ':' {
		r.at++
		value = r.value(depth + 1)
	}
	value.key = key
	return value
}

// mended writes the node as well-formed JSON, without what cannot be read. It gives "" if that is all of it.
func (n *node) mended() string {
	var parts []string
	for _, item := range n.items {
		value := item.mended()
		if value != "" && item.key == nil {
			parts = append(parts, value)
		} else if value != "" && item.key.mended() != "" {
			parts = append(parts, item.key.mended()+":"+value)
		}
	}
	text := n.text()
	switch n.opener {
	case '{':
		return "{" + strings.Join(parts, ",") + "}"
	case '[':
		return "[" + strings.Join(parts, ",") + "]"
	case '"':
		text = `"` + text + `"`
	}
	if n.opener == missing || !jsontext.Value(text).IsValid() {
		return ""
	}
	return text
}
