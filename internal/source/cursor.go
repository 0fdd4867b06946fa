package source

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

type span struct{ start, end int }

// A cursor steps through JSON that is known to be well formed, and so checks nothing.
type cursor struct {
	text string
	at   int
}

// peek moves to the next token and gives its kind, with '0' for any number and 't' for either boolean.
func (c *cursor) peek() jsontext.Kind {
	for ; c.at < len(c.text); c.at++ {
		switch b := c.text[c.at]; b {
		case ' ', '\t', '\n', ',', ':':
		case '{', '}', '[', ']', '"', 'n', 't':
			return jsontext.Kind(b)
		case 'f':
			return 't'
		default:
			return '0'
		}
	}
	return 0
}

// enter passes an opening bracket. It must come straight after peek.
func (c *cursor) enter() { c.at++ }

// more reports whether an object or array goes on, and otherwise passes its closing bracket.
func (c *cursor) more() bool {
	if kind := c.peek(); kind != '}' && kind != ']' {
		return true
	}
	c.at++
	return false
}

// skip passes one whole value or key.
func (c *cursor) skip() span {
	kind, text := c.peek(), c.text
	start, end := c.at, c.at+1
	switch kind {
	case '{', '[':
		for c.enter(); c.more(); {
			c.skip()
		}
		end = c.at
	case '"':
		for ; text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		end++
	default:
		for end < len(text) && text[end] > ' ' && text[end] != ',' && text[end] != '}' && text[end] != ']' {
			end++
		}
	}
	c.at = end
	return span{start, end}
}

// quoted reads a string or a key.
func (c *cursor) quoted() (string, span) {
	at := c.skip()
	if inner := c.text[at.start+1 : at.end-1]; strings.IndexByte(inner, '\\') < 0 {
		return inner, at
	}
	text, _ := jsontext.AppendUnquote(nil, c.text[at.start:at.end])
	return string(text), at
}

// count gives the number of items in the array that comes next, and stays before it.
func (c *cursor) count() (items int) {
	ahead := *c
	for ahead.enter(); ahead.more(); items++ {
		ahead.skip()
	}
	return items
}
