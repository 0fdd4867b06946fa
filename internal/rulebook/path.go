package rulebook

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/ledger"
)

// A Target is what a path may end at. A collection may hold several Frameworks, so there can be several.
type Target struct {
	Frameworks []*Framework // where it ends at an element
	Types      []*Type      // where it ends at a value

	Abroad bool           // it follows refs, to other sheets
	Secret ledger.Secrecy // the most secret thing on its way
}

// Names lists the fields, slots, collections and refs, which share one name space.
func (f *Framework) Names() []string {
	return slices.Concat(f.Fields.Keys(), f.ChildFrameworks.Keys(), f.Collections.Keys(), f.Refs.Keys())
}

// PathIndex reads a step of a path as a place in a list, counted from 0.
func PathIndex(step string) (int, bool) {
	if step == "" || step[0] > '9' { // most steps are names, and an error costs an allocation
		return 0, false
	}
	i, err := strconv.ParseUint(step, 10, 31)
	return int(i), err == nil
}

// ResolvePath follows a path such as lamp.oil, pack.0.name, pack.length, tags.1 or foes.0.hp
// through the declared types, from an element of f. A step passes if any possible Framework has it.
// A path through a Framework whose fields are unknown gives an empty Target and no error.
func (b *Rulebook) ResolvePath(f *Framework, path string) (Target, *Mistake) {
	at := pathCursor{Target: Target{Frameworks: []*Framework{f}}}
	if path == "" {
		return at.Target, nil
	}
	done := 0
	for step := range strings.SplitSeq(path, ".") {
		if slices.ContainsFunc(at.Frameworks, func(f *Framework) bool { return f == nil || f.Fields == nil || f.Partial }) {
			return Target{}, nil
		}
		next := b.advance(at, step)
		if len(next.Frameworks)+len(next.Types)+len(next.collections) == 0 {
			return Target{}, at.deadEnd(path, done, step)
		}
		at, done = next, done+len(step)+1
	}
	if slices.Contains(at.Frameworks, nil) {
		return Target{}, nil
	}
	if len(at.Frameworks)+len(at.Types) == 0 {
		return Target{}, mistakef(CodeUnknownField,
			"%s is a collection: go on with .length, or with a member's place, as in %[1]s.0.", path)
	}
	return at.Target, nil
}

type pathCursor struct {
	Target
	collections []*Collection
}

func (b *Rulebook) advance(at pathCursor, step string) (next pathCursor) {
	_, isIndex := PathIndex(step)
	next.Abroad, next.Secret = at.Abroad, at.Secret
	for _, f := range at.Frameworks {
		next.Secret = max(next.Secret, f.Secrecy(step))
		if t := f.Field(step); t != nil {
			next.Types = append(next.Types, t)
		} else if id, ok := f.ChildFrameworks.Get(step); ok {
			next.addFramework(b.Framework(id))
		} else if c, ok := f.Collections.Get(step); ok {
			next.collections = append(next.collections, c)
		} else if refs, ok := f.Refs.Get(step); ok {
			next.collections, next.Abroad = append(next.collections, refs), true
		}
	}
	counted := len(at.collections) > 0
	for _, c := range at.collections {
		for _, id := range c.Frameworks {
			if isIndex {
				next.addFramework(b.Framework(id))
			}
		}
	}
	for _, t := range at.Types {
		counted = counted || t.Kind == Array
		if property, ok := t.Properties.Get(step); ok {
			next.Types = append(next.Types, property)
		} else if t.Kind == Record || t.Kind == Array && isIndex {
			next.Types = append(next.Types, t.Item)
		}
	}
	if counted && step == "length" {
		next.Types = append(next.Types, &Type{Kind: Number})
	}
	return next
}

func (c *pathCursor) addFramework(f *Framework) {
	if !slices.Contains(c.Frameworks, f) {
		c.Frameworks = append(c.Frameworks, f)
	}
}

// deadEnd words the failure of the step that starts at an offset of the path.
func (c pathCursor) deadEnd(path string, offset int, step string) *Mistake {
	var known, owners []string
	for _, f := range c.Frameworks {
		known, owners = append(known, f.Names()...), append(owners, f.ID)
	}
	before := path[:max(offset-1, 0)]
	message := fmt.Sprintf("The Framework %s has no field, slot or collection %s.", strings.Join(owners, " or "), Quote(step))
	for _, t := range c.Types {
		known = append(known, t.Properties.Keys()...)
		message = fmt.Sprintf("%s is %s, which has no part %s.", before, t.describe(), Quote(step))
	}
	if len(c.collections) > 0 || slices.ContainsFunc(c.Types, func(t *Type) bool { return t.Kind == Array }) {
		known = append(known, "length")
		message = fmt.Sprintf("After %s comes length or a place counted from 0, not %s.", before, Quote(step))
	}
	e := &Mistake{Code: CodeUnknownField, Message: message}
	if near := diag.Nearest(step, known); near != "" {
		e.Near = path[:offset] + near + path[offset+len(step):]
	}
	return e
}
