// Package ordered has a JSON object that keeps its keys in the order they were written.
package ordered

import (
	"fmt"
	"iter"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Pair is one member of a Map.
type Pair[T any] struct {
	Key   string
	Value T
}

// A Map is a JSON object in order. Looking a key up scans it, which suits the
// few keys of most objects; index a large one. Objects inside a Map[any] are Map[any] too.
type Map[T any] []Pair[T]

// Index returns the place of a key, or -1.
func (m Map[T]) Index(key string) int {
	for i := range m {
		if m[i].Key == key {
			return i
		}
	}
	return -1
}

// Has reports whether there is such a key.
func (m Map[T]) Has(key string) bool { return m.Index(key) >= 0 }

// Get returns the value of a key.
func (m Map[T]) Get(key string) (value T, ok bool) {
	if i := m.Index(key); i >= 0 {
		return m[i].Value, true
	}
	return value, false
}

// Set replaces the value of a key, or adds the key at the end.
func (m *Map[T]) Set(key string, value T) {
	if i := m.Index(key); i >= 0 {
		(*m)[i].Value = value
	} else {
		*m = append(*m, Pair[T]{key, value})
	}
}

// Keys lists the keys in order.
func (m Map[T]) Keys() []string {
	keys := make([]string, len(m))
	for i := range m {
		keys[i] = m[i].Key
	}
	return keys
}

// All yields the members in order.
func (m Map[T]) All() iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for i := range m {
			if !yield(m[i].Key, m[i].Value) {
				return
			}
		}
	}
}

// MarshalJSONTo writes the members in order.
func (m Map[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := enc.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for i := range m {
		if err := enc.WriteToken(jsontext.String(m[i].Key)); err != nil {
			return err
		}
		if err := json.MarshalEncode(enc, &m[i].Value); err != nil {
			return err
		}
	}
	return enc.WriteToken(jsontext.EndObject)
}

// UnmarshalJSONFrom reads an object, or null as no object.
func (m *Map[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	open, err := dec.ReadToken()
	if err != nil || open.Kind() == 'n' {
		return err
	}
	if open.Kind() != '{' {
		return fmt.Errorf("found %s where an object belongs", open.Kind())
	}
	*m = Map[T]{}
	for dec.PeekKind() != '}' {
		key, err := dec.ReadToken()
		if err != nil {
			return err
		}
		*m = append(*m, Pair[T]{Key: key.String()})
		value := &(*m)[len(*m)-1].Value
		if untyped, ok := any(value).(*any); ok {
			*untyped, err = ReadValue(dec)
		} else {
			err = json.UnmarshalDecode(dec, value)
		}
		if err != nil {
			return err
		}
	}
	_, err = dec.ReadToken()
	return err
}

// MarshalJSON serves encoding/json.
func (m Map[T]) MarshalJSON() ([]byte, error) { return json.Marshal(m) }

// UnmarshalJSON serves encoding/json.
func (m *Map[T]) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, m) }

// ReadValue reads any JSON value as nil, bool, float64, string, []any or Map[any].
func ReadValue(dec *jsontext.Decoder) (any, error) {
	switch dec.PeekKind() {
	case '{':
		var object Map[any]
		err := object.UnmarshalJSONFrom(dec)
		return object, err
	case '[':
		return readList(dec)
	}
	token, err := dec.ReadToken()
	switch token.Kind() {
	case '"':
		return token.String(), nil
	case '0':
		return strconv.ParseFloat(token.String(), 64)
	case 't', 'f':
		return token.Bool(), nil
	}
	return nil, err
}

func readList(dec *jsontext.Decoder) ([]any, error) {
	list := []any{}
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() != ']' {
		var item any
		item, err = ReadValue(dec)
		list = append(list, item)
	}
	if err == nil {
		_, err = dec.ReadToken()
	}
	return list, err
}
