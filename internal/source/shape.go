package source

import (
	"reflect"
	"strings"
	"sync"
)

// A Key is one that a file may give for a struct. The struct's tags describe it:
//
//	json:"name"           the key, required unless marked omitzero or omitempty
//	enum:"a,b"            the words that it may hold
//	compiled:"true"       the compiler works it out, and no file may give it
//	short:"true"          on the first field: a file may give the whole struct as this one text
type Key struct {
	Name     string
	Required bool
	Enum     []string
	Field    reflect.StructField
}

var keysByType sync.Map

// Keys lists the keys of a struct type, those of embedded structs included.
func Keys(t reflect.Type) []Key {
	if known, ok := keysByType.Load(t); ok {
		return known.([]Key)
	}
	var keys []Key
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" || field.Tag.Get("compiled") != "" {
			continue
		}
		key := Key{Name: name, Required: !strings.Contains(options, "omit"), Field: field}
		if enum := field.Tag.Get("enum"); enum != "" {
			key.Enum = strings.Split(enum, ",")
		}
		keys = append(keys, key)
	}
	keysByType.Store(t, keys)
	return keys
}

// ShortForm returns the words that a file may give in place of a whole struct, or nil if it has no such form.
func ShortForm(t reflect.Type) []string {
	if t.Kind() != reflect.Struct || t.NumField() == 0 || t.Field(0).Tag.Get("short") == "" {
		return nil
	}
	return strings.Split(t.Field(0).Tag.Get("enum"), ",")
}

// IsOrderedMap reports whether t is an ordered.Map.
func IsOrderedMap(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct && strings.HasSuffix(t.Elem().PkgPath(), "/internal/ordered")
}
