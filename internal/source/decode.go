package source

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
)

// maxFaults is how many mistakes Decode reports in one file.
const maxFaults = 100

// largeItem is the size in bytes past which counting a list's items costs less than growing it.
const largeItem = 128

// MoreMistakes is the Detail of the diagnostic after which the check of a file gave up.
const MoreMistakes = "Any further mistakes in this file are not shown.\n"

// Decode fills the value that into points at (see [Key] for structs), and reports whether
// the file had no mistake. Unlike a library's decoder it goes on after one, so that a
// run shows them all; what it refused stays zero, and [Document.Faulty] knows where.
// An any receives nil, bool, float64, string, []any or ordered.Map[any]. A Go map must be a map[string]any.
func (d *Document) Decode(into any, diags *diag.List) bool {
	r := decoder{doc: d, cursor: cursor{text: d.plain}, diags: diags, path: make([]step, 0, 8)}
	r.value(reflect.ValueOf(into).Elem(), nil)
	return r.faults == 0
}

type decoder struct {
	doc *Document
	cursor
	diags  *diag.List
	path   []step
	faults int
}

// A step is a key, or an index where that is not negative.
type step struct {
	key   string
	index int
}

func (r *decoder) value(v reflect.Value, enum []string) {
	t := v.Type()
	if t.Kind() == reflect.Interface {
		if value := r.untyped(); value != nil {
			v.Set(reflect.ValueOf(value))
		}
		return
	}
	if t.Kind() == reflect.Struct && r.peek() != '{' {
		if words := ShortForm(t); words != nil {
			r.shortForm(v, words)
			return
		}
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if kind, wanted := describe(t); kind != r.peek() {
		if kind == '"' && enum != nil {
			wanted = "one of " + strings.Join(enum, ", ") + ", in double quotes"
		}
		r.refuse(r.skip(), "%s must be %s.", r.name(), wanted)
		return
	}
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(t))
		v = v.Elem()
	}
	switch t.Kind() {
	case reflect.Struct:
		r.structure(v)
	case reflect.Map:
		plain := map[string]any{}
		r.members(func(key string, _ span) { plain[key] = r.untyped() })
		v.Set(reflect.ValueOf(plain))
	case reflect.Slice:
		r.sequence(v, enum)
	case reflect.String:
		text, at := r.quoted()
		if enum != nil && !slices.Contains(enum, text) {
			r.refuse(at, "%s must be one of %s, not %q.", r.name(), strings.Join(enum, ", "), brief(text)).Suggest(text, enum)
			return
		}
		v.SetString(text)
	case reflect.Bool:
		v.SetBool(r.untyped().(bool))
	case reflect.Float64:
		n, _ := r.number()
		v.SetFloat(n)
	default:
		n, at := r.number()
		if n != math.Trunc(n) || math.Abs(n) > 1<<53 || v.CanUint() && n < 0 {
			_, wanted := describe(t)
			r.refuse(at, "%s must be %s.", r.name(), wanted)
			return
		}
		v.Set(reflect.ValueOf(int64(n)).Convert(t))
	}
}

// shortForm reads a struct that is given as one word. After a mistake, it tells of the long form too.
func (r *decoder) shortForm(v reflect.Value, words []string) {
	said := len(*r.diags)
	r.value(v.Field(0), words)
	if len(*r.diags) == said {
		return
	}
	names := strings.Join(keyNames(Keys(v.Type())), ", ")
	(*r.diags)[said].Advise("It may also be an object in { }, with keys among %s.", names)
}

func describe(t reflect.Type) (jsontext.Kind, string) {
	switch t.Kind() {
	case reflect.String:
		return '"', "text in double quotes"
	case reflect.Bool:
		return 't', "true or false, without quotes"
	case reflect.Float64:
		return '0', "a number, without quotes"
	case reflect.Int, reflect.Int64:
		return '0', "a whole number, without quotes"
	case reflect.Uint64:
		return '0', "a whole number of 0 or more, without quotes"
	case reflect.Slice:
		if !IsOrderedMap(t) {
			return '[', "a list in [ ]"
		}
	}
	return '{', "an object in { }"
}

func (r *decoder) untyped() any {
	switch r.peek() {
	case '"':
		text, _ := r.quoted()
		return text
	case '0':
		n, _ := r.number()
		return n
	case '[':
		list := []any{}
		r.items(func() { list = append(list, r.untyped()) })
		return list
	case '{':
		object := ordered.Map[any]{}
		r.members(func(key string, _ span) { object = append(object, ordered.Pair[any]{Key: key, Value: r.untyped()}) })
		return object
	case 't':
		return r.text[r.skip().start] == 't'
	}
	r.skip()
	return nil
}

func (r *decoder) structure(v reflect.Value) {
	keys, start := Keys(v.Type()), r.at
	var given uint64
	r.members(func(name string, at span) {
		i := findKey(keys, name)
		if i >= 0 {
			r.value(v.FieldByIndex(keys[i].Field.Index), keys[i].Enum)
		} else {
			i = findKey(keys, r.unknown(name, at, keys))
		}
		if i >= 0 {
			given |= 1 << i
		}
	})
	for i := range keys {
		if key := &keys[i]; key.Required && given&(1<<i) == 0 {
			r.path = append(r.path, step{key.Name, -1})
			r.fault(CodeMissingKey, span{start, start + 1}, "The key %q is missing from this object.", key.Name).
				Hint = strings.TrimSpace("Add it. " + key.Field.Tag.Get("jsonschema"))
			r.path = r.path[:len(r.path)-1]
		}
	}
}

func findKey(keys []Key, name string) int {
	for i := range keys {
		if keys[i].Name == name {
			return i
		}
	}
	return -1
}

func keyNames(keys []Key) (names []string) {
	for _, key := range keys {
		names = append(names, key.Name)
	}
	return names
}

// unknown reports a key, and returns the one that was probably meant, which then does not count as missing.
func (r *decoder) unknown(name string, at span, keys []Key) string {
	r.skip()
	names := keyNames(keys)
	if r.doc.Lenient {
		if len(*r.diags) < maxFaults {
			r.diags.Warnf(codeUnknownKey, r.doc.place(at), "Unknown key %q is ignored.", brief(name)).Suggest(name, names)
		}
		return ""
	}
	near := diag.Nearest(name, names)
	if near != "" {
		r.path[len(r.path)-1].key = near
	}
	d := r.fault(codeUnknownKey, at, "Unknown key %q.", brief(name))
	d.Near = near
	if near == "" {
		d.Advise("The keys here are %s.", strings.Join(names, ", "))
	}
	return near
}

func (r *decoder) sequence(v reflect.Value, enum []string) {
	v.SetZero()
	room := 2 // so it is never nil
	if v.Type().Elem().Size() > largeItem && r.peek() == '[' {
		room = max(1, r.count())
	}
	v.Grow(room)
	grow := func() reflect.Value {
		v.Grow(1)
		v.SetLen(v.Len() + 1)
		return v.Index(v.Len() - 1)
	}
	if r.peek() == '[' {
		r.items(func() { r.item(grow(), enum) })
		return
	}
	r.members(func(key string, _ span) {
		pair := grow()
		pair.Field(0).SetString(key)
		r.item(pair.Field(1), enum)
	})
}

// item keeps a refused member of a list or map in its place, and never as a nil pointer.
func (r *decoder) item(v reflect.Value, enum []string) {
	r.value(v, enum)
	if v.Kind() == reflect.Pointer && v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
}
