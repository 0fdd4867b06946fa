package source

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/diag"
)

type span struct{ start, end int }

type member struct{ key, value span }

// A container indexes one object or array. It is built when a diagnostic first needs it.
type container struct {
	items []member
	keys  map[string]int
}

// At locates the value at a path, or the nearest value above it that exists.
func (d *Document) At(path ...any) diag.Place {
	m, _ := d.find(path)
	return d.place(m.value)
}

// KeyAt is At for the key of the value.
func (d *Document) KeyAt(path ...any) diag.Place {
	m, _ := d.find(path)
	return d.place(m.key)
}

// Has reports whether the file holds a value at a path.
func (d *Document) Has(path ...any) bool {
	_, ok := d.find(path)
	return ok
}

// Faulty reports whether Decode refused or missed something at, above or below
// a path. What was decoded there is incomplete, and is not worth a second diagnostic.
func (d *Document) Faulty(path ...any) bool {
	return slices.ContainsFunc(d.faults, func(fault []any) bool {
		n := min(len(fault), len(path))
		return slices.Equal(fault[:n], path[:n])
	})
}

func (d *Document) place(s span) diag.Place { return d.Place(s.start, s.end-s.start) }

func (d *Document) find(path []any) (member, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	start := skipSpace(d.plain, 0)
	at := member{key: span{start, start + 1}, value: span{start, start + 1}}
	for _, step := range path {
		c := d.container(at.value.start)
		i, ok := step.(int)
		if key, named := step.(string); named {
			i, ok = c.keys[key]
		}
		if !ok || i < 0 || i >= len(c.items) {
			return at, false
		}
		at = c.items[i]
	}
	return at, true
}

func (d *Document) container(start int) *container {
	if c, ok := d.members[start]; ok {
		return c
	}
	c := &container{keys: map[string]int{}}
	dec := jsontext.NewDecoder(bytes.NewBuffer(d.plain[start:]), jsontext.AllowDuplicateNames(true))
	next := func() (span, jsontext.Value) {
		value, _ := dec.ReadValue()
		end := start + int(dec.InputOffset())
		return span{end - len(value), end}, value
	}
	open, _ := dec.ReadToken()
	kind := open.Kind()
	for (kind == '{' || kind == '[') && dec.PeekKind() != '}' && dec.PeekKind() != ']' {
		first, text := next()
		m := member{key: first, value: first}
		if kind == '{' {
			key, _ := jsontext.AppendUnquote(nil, text)
			if _, repeated := c.keys[string(key)]; !repeated {
				c.keys[string(key)] = len(c.items)
			}
			m.value, _ = next()
		}
		c.items = append(c.items, m)
	}
	if d.members == nil {
		d.members = map[int]*container{}
	}
	d.members[start] = c
	return c
}
