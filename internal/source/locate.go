package source

import (
	"slices"
	"strings"

	"fabled.example/fabledc/diag"
)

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

// Refuse makes a path Faulty, after a mistake there that Decode could not see.
func (d *Document) Refuse(path ...any) { d.faults = append(d.faults, path) }

func (d *Document) place(s span) diag.Place { return d.Place(s.start, s.end-s.start) }

func (d *Document) find(path []any) (member, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	start := len(d.plain) - len(strings.TrimLeft(d.plain, " \t\n"))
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
	text := cursor{d.plain, start}
	kind := text.peek()
	for text.enter(); (kind == '{' || kind == '[') && text.more(); {
		var m member
		if kind == '{' {
			var key string
			key, m.key = text.quoted()
			if _, repeated := c.keys[key]; !repeated {
				c.keys[key] = len(c.items)
			}
		}
		m.value = text.skip()
		if kind == '[' {
			m.key = m.value
		}
		c.items = append(c.items, m)
	}
	if d.members == nil {
		d.members = map[int]*container{}
	}
	d.members[start] = c
	return c
}
