package flow

import (
	"strings"

	"fabled.example/fabledc/internal/rulebook"
)

// A typeSet is some of the types that a rule's value may have. Null and undefined are not among them.
type typeSet uint8

const (
	numberType typeSet = 1 << iota
	textType
	booleanType
	listType
	objectType
	elementType
	functionType

	scalarTypes = numberType | textType | booleanType
	allTypes    = scalarTypes | listType | objectType | elementType | functionType
)

func (t typeSet) String() string {
	var words []string
	for i, word := range [...]string{"a number", "a text", "true or false", "a list", "an object", "an element", "a function"} {
		if t&(1<<i) != 0 {
			words = append(words, word)
		}
	}
	return strings.Join(words, " or ")
}

// excludes reports whether a value of these types can have none of the wanted ones.
func (t typeSet) excludes(wanted typeSet) bool { return t != 0 && t&wanted == 0 }

// some is a value of which only the type is known.
func some(t typeSet) value { return value{unknown: true, notOf: allTypes &^ t} }

// types is empty for a value that can only be null or undefined.
func (v value) types() (t typeSet) {
	if v.unknown {
		t = allTypes &^ v.notOf
	}
	for _, a := range v.atoms {
		t |= a.types()
	}
	return t
}

// kindTypes are those of the atoms that are no literals.
var kindTypes = [...]typeSet{
	refAtom: elementType, functionAtom: functionType, globalAtom: allTypes, arrayAtom: listType, objectAtom: objectType,
}

func (a *atom) types() typeSet {
	switch a.literal.(type) {
	case float64:
		return numberType
	case string:
		return textType
	case bool:
		return booleanType
	}
	return kindTypes[a.kind]
}

func declaredTypes(t *rulebook.Type) typeSet {
	switch t.Kind {
	case rulebook.Number:
		return numberType
	case rulebook.String, rulebook.FrameworkRef:
		return textType
	case rulebook.Boolean:
		return booleanType
	case rulebook.Mixed:
		return scalarTypes
	case rulebook.Array:
		return listType
	case rulebook.Object, rulebook.Record:
		return objectType
	case rulebook.ElementRef:
		return elementType
	}
	return allTypes
}

// An origin is the field or input that an array or an object was read from.
type origin struct {
	name    string
	isField bool
	of      *rulebook.Type // the array's or the object's own
	each    value          // of a Record
	// made and used are the walk's steps so far when it was read, and when a variable that holds it was last used.
	made, used int
	sorted     bool
}

// typed is any value of a declared type. Its texts belong to d, unless the type lists them.
func (w *walk) typed(t *rulebook.Type, name string, isField bool, d *domain) value {
	w.left--
	if t == nil || w.left <= 0 {
		return anything
	}
	types := declaredTypes(t)
	if types != listType && types != objectType {
		v := some(types)
		if t.Literals != nil && (d == nil || !d.closed) {
			d = &domain{of: "A value in " + name, literals: t.Literals, closed: true}
		}
		if types&(textType|booleanType) != 0 {
			v.domain = d
		}
		return v
	}
	a := &atom{kind: objectAtom, origin: &origin{name: name, isField: isField, of: t, made: w.clock()}}
	switch t.Kind {
	case rulebook.Array:
		a.kind, a.inexact, a.items = arrayAtom, true, []value{w.typed(t.Item, name, isField, d)}
		markItems(a.items[0])
	case rulebook.Record:
		a.inexact, a.origin.each = true, orAbsent(w.typed(t.Item, name, isField, nil), undefined{})
		markItems(a.origin.each)
	default:
		for key, property := range t.Properties.All() {
			v := w.typed(property, name, isField, nil)
			if property.Optional {
				v = orAbsent(v, undefined{})
			}
			a.set(key, v)
		}
	}
	if t.Nullable {
		return orAbsent(one(a), nil)
	}
	return one(a)
}

func markItems(v value) {
	for _, a := range v.atoms {
		a.isItem = true
	}
}

// orAbsent is a value that may be null or undefined instead.
func orAbsent(v value, absent any) value {
	return join(v, constant(absent)).loosened()
}

// fieldValue is what element.var gives, where the ref may be of those Frameworks.
func (u *use) fieldValue(owners []*rulebook.Framework) value {
	names := u.args.at(1)
	if names.unknown || u.mayNotArrive(names) || len(names.atoms)*len(owners) > maxAtoms {
		return anything
	}
	var v value
	for _, a := range names.atoms {
		name, _ := a.literal.(string)
		if owners == nil {
			v = join(v, u.fieldOfAny(name))
			continue
		}
		var d *domain
		for _, f := range owners {
			t := f.Field(name)
			if t == nil {
				continue
			}
			if d == nil && t.Kind != rulebook.Number {
				d = u.fieldDomain(name, owners)
			}
			v = join(v, u.typed(t, name, true, d))
		}
	}
	if len(v.atoms) == 0 && !v.unknown {
		return anything
	}
	v.loose = v.loose || names.only() == nil
	return v
}

// fieldOfAny is a field of an element whose Framework is not known.
func (c *checker) fieldOfAny(name string) value {
	v, known := c.anyFields[name]
	if known {
		return v
	}
	var types typeSet
	listed := &domain{of: "The field " + name, closed: true}
	for _, f := range c.book.Frameworks {
		t := f.Field(name)
		if t != nil {
			types |= declaredTypes(t)
			if t.Kind == rulebook.Array {
				t = t.Item
			}
			listed.literals = append(listed.literals, t.Literals...)
		}
		if f.Fields == nil {
			types = allTypes
		}
		listed.closed = listed.closed && f.Fields != nil && (t == nil || t.Literals != nil)
	}
	v = anything
	if types != 0 {
		v = some(types)
	}
	if types != 0 && listed.closed {
		v.domain = listed
	}
	c.anyFields[name] = v
	return v
}
