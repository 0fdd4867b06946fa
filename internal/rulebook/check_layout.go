package rulebook

import (
	"slices"
	"strings"

	"fabled.example/fabledc/internal/ordered"
)

const (
	maxColumns = 24
	// maxProblems is where the checks of layouts give up, as each wrong name costs a search for the right one.
	maxProblems = 1000
)

func (c *checker) frames(f *Framework, at Spot) {
	ids := map[string]Spot{}
	var chosen *Spot
	for i, frame := range f.Frames {
		at := at.in(i)
		c.unique(ids, frame.ID, at.in("id"), "Two frames have the id %s. Give each its own.")
		if mark := at.in("default"); frame.Default && chosen != nil {
			c.fail(codeFrame, mark, "%s has more than one default frame.", f.ID).
				also(*chosen, "This one is the default too.").advise("Keep one.")
		} else if frame.Default {
			chosen = &mark
		}
		if frame.Layout == nil {
			c.incomplete("a frame with no layout")
		} else {
			c.node(frame.Layout, Spot{Framework: f, Frame: frame}, false)
		}
	}
	if len(f.Frames) > 1 && chosen == nil {
		c.fail(codeFrame, at.key(), "%s has several frames, and none is the default.", f.ID).
			advise(`Add "default": true to one of them.`)
	}
}

// nodeKeys has the keys of each type of node, besides those that any node may have.
var nodeKeys = map[string]struct {
	keys   []string
	needed int // so many of the first must be given
}{
	"column":     {[]string{"children"}, 0},
	"row":        {[]string{"children"}, 0},
	"tabs":       {[]string{"children"}, 0},
	"grid":       {[]string{"children", "columns"}, 0},
	"group":      {[]string{"children", "title"}, 0},
	"text":       {[]string{"text", "style"}, 1},
	"field":      {[]string{"field", "label", "signed"}, 1},
	"meter":      {[]string{"field", "max", "label", "style"}, 2},
	"button":     {[]string{"action", "label"}, 1},
	"child":      {[]string{"slot", "frame"}, 1},
	"collection": {[]string{"collection", "frame"}, 1},
	"refs":       {[]string{"refs", "frame", "current"}, 1},
	"media":      {[]string{"slot", "alt"}, 1},
}

func (c *checker) node(n *Node, at Spot, isTab bool) {
	if len(c.problems) >= maxProblems {
		return
	}
	if c.nodeKeys(n, at, isTab) {
		c.nodeReferences(n, at)
	}
	c.when(n, at.in("when"))
	c.skinStyles(n, at)
	for i, child := range n.Children {
		c.node(child, at.in("children", i), n.Type == "tabs")
	}
}

func (c *checker) nodeKeys(n *Node, at Spot, isTab bool) (complete bool) {
	own, known := nodeKeys[n.Type]
	if !known {
		c.incomplete("a layout node of an unknown type")
		return false
	}
	var stray, missing []string
	for _, key := range [...]struct {
		name  string
		given bool
	}{
		{"children", n.Children != nil}, {"columns", n.Columns != 0}, {"title", n.Title != "" && !isTab},
		{"text", n.Text != ""}, {"style", n.Style != ""}, {"field", n.Field != ""}, {"label", n.Label != ""},
		{"signed", n.Signed}, {"max", n.Max != nil}, {"action", n.Action != ""}, {"slot", n.Slot != ""},
		{"collection", n.Collection != ""}, {"frame", n.Frame != ""}, {"alt", n.Alt != ""},
		{"refs", n.Refs != ""}, {"current", n.Current != ""},
	} {
		if place := slices.Index(own.keys, key.name); key.given && place < 0 {
			stray = append(stray, key.name)
		} else if !key.given && place >= 0 && place < own.needed {
			missing = append(missing, key.name)
		}
	}
	for _, key := range stray {
		c.fail(codeLayout, at.key(key), "A %s node cannot have the key %q.", n.Type, key).
			advise("Its keys are %s, when, color, background and size.", strings.Join(own.keys, ", "))
	}
	// A stray key is most likely the missing one under another name.
	for _, key := range missing[min(len(stray), len(missing)):] {
		c.fail(codeLayout, at.in(key), "A %s node needs the key %q.", n.Type, key).
			advise("Add it, with a value that is not empty.")
	}
	if isTab && strings.TrimSpace(n.Title) == "" {
		c.fail(codeLayout, at.in("title"), "Each child of tabs needs a title.").
			advise(`Add "title" with the words for its tab.`)
	}
	return missing == nil
}

func (c *checker) nodeReferences(n *Node, at Spot) {
	f := at.Framework
	switch n.Type {
	case "grid":
		if n.Columns < 0 || n.Columns > maxColumns {
			c.fail(codeLayout, at.in("columns"), "A grid has from 1 to %d columns, not %d.", maxColumns, n.Columns)
		}
	case "text":
		c.style(n, at, "title", "body", "muted")
		c.placeholders(n.Text, at.in("text"))
	case "field":
		if n.Signed {
			c.value(n.Field, at.in("field"), "A signed field shows a number", isKind(Number))
		} else {
			c.value(n.Field, at.in("field"), "", func(*Type) bool { return true })
		}
	case "meter":
		c.meter(n, at)
	case "button":
		if f.Action(n.Action) == nil && !f.Partial {
			c.fail(CodeUnknownAction, at.in("action"), "%s has no action %s.", f.ID, Quote(n.Action)).
				advise("Write the id of one of the actions in its schema.").suggest(n.Action, f.ActionIDs())
		}
	case "child":
		id := declared(c, f, f.ChildFrameworks, "slot", "childFrameworks", n.Slot, at.in("slot"))
		c.frame(n.Frame, []string{id}, at.in("frame"))
	case "collection":
		if collection := c.collection(f, n.Collection, at.in("collection")); collection != nil {
			c.frame(n.Frame, collection.Frameworks, at.in("frame"))
		}
	case "refs":
		if refs := c.refs(f, n.Refs, at.in("refs")); refs != nil {
			c.frame(n.Frame, refs.Frameworks, at.in("frame"))
		}
		if n.Current != "" {
			c.refs(f, n.Current, at.in("current"))
		}
	case "media":
		c.skinSlot(n.Slot, at.in("slot"), "image", "audio", "video")
	}
}

func (c *checker) collection(f *Framework, name string, at Spot) *Collection {
	return declared(c, f, f.Collections, "collection", "collections", name, at)
}

func (c *checker) refs(f *Framework, name string, at Spot) *Collection {
	return declared(c, f, f.Refs, "refs", "refs", name, at)
}

// declared finds a slot, a collection or refs among those under a key of the schema, and says so if there is none.
func declared[T any](c *checker, f *Framework, all ordered.Map[T], what, key, name string, at Spot) T {
	found, ok := all.Get(name)
	if !ok && !f.Partial {
		c.fail(CodeUnknownSlot, at, "%s has no %s %s.", f.ID, what, Quote(name)).
			advise("Write one of the names under %s in its schema.", key).suggest(name, all.Keys())
	}
	return found
}

func (c *checker) frame(id string, frameworks []string, at Spot) {
	for _, framework := range frameworks {
		f := c.Framework(framework)
		if id == "" || f == nil || f.Partial {
			continue
		}
		if known := mapped(f.Frames, func(frame *Frame) string { return frame.ID }); !slices.Contains(known, id) {
			c.fail(codeFrame, at, "%s has no frame %s.", f.ID, Quote(id)).
				advise("Add that frame to its schema, or leave the key out to draw the default one.").suggest(id, known)
		}
	}
}

func (c *checker) style(n *Node, at Spot, styles ...string) {
	if n.Style != "" && !slices.Contains(styles, n.Style) {
		c.fail(codeLayout, at.in("style"), "A %s node cannot have the style %s.", n.Type, Quote(n.Style)).
			advise("Write one of %s.", strings.Join(styles, ", "))
	}
}

func (c *checker) meter(n *Node, at Spot) {
	c.style(n, at, "bar", "pips", "clock")
	c.value(n.Field, at.in("field"), "A meter shows a number", isKind(Number))
	if path, ok := n.Max.(string); ok {
		c.value(path, at.in("max"), "A meter's max is a number", isKind(Number))
	} else if top, _ := n.Max.(float64); top <= 0 {
		c.fail(codeLayout, at.in("max"), "A meter's max is a field or a number above 0, not %s.", Quote(n.Max))
	}
}

func (c *checker) placeholders(text string, at Spot) {
	paths, paired := Placeholders(text)
	if !paired {
		c.fail(codeLayout, at, "This text has a stray brace.").advise("Braces only mark placeholders, as in {name}.")
	}
	for _, path := range paths {
		c.value(path, at, "A placeholder shows a number, a text or true/false", isSingle)
	}
}

func isSingle(t *Type) bool { return t.Item == nil && t.Kind != Object }

func isKind(kind Kind) func(*Type) bool { return func(t *Type) bool { return t.Kind == kind } }

// value resolves a path that must end at a value which suits the node. It returns
// the types that the value may have, or none after a problem or while they are unknown.
func (c *checker) value(path string, at Spot, rule string, suits func(*Type) bool) []*Type {
	target, err := c.ResolvePath(at.Framework, path)
	switch {
	case err != nil:
		c.fail(err.Code, at, "%s", err.Message).Near = err.Near
	case target.Abroad:
		c.fail(codeLayout, at, "%s follows refs, and a layout's paths stay within their sheet.", Quote(path)).
			advise("Draw the other sheets with a refs node, or have an action store what you need in a field.")
	case len(target.Types) > 0 && !slices.ContainsFunc(target.Types, suits):
		c.fail(codeLayout, at, "%s, and the type of %s is %s.", rule, path, target.Types[0]).advise("Name another field.")
	case len(target.Types) == 0 && len(target.Frameworks) > 0:
		c.fail(codeLayout, at, "%s is an element, and not a value.", Quote(path)).
			advise("Draw it with a child or collection node, or name one of its fields after a dot.")
	default:
		return target.Types
	}
	return nil
}

func (c *checker) when(n *Node, at Spot) {
	condition, ok := n.Condition()
	if !ok {
		c.fail(codeLayout, at, "This when has no known form.").
			advise(`Write the name of a true/false field, {"field": …, "is": …} or {"field": …, "not": …}.`)
	}
	if condition == nil {
		return
	}
	_, isName := n.When.(string)
	var types []*Type
	switch {
	case condition.Field == "" && isName:
		c.skinSlot(condition.Slot, at, "boolean")
	case condition.Field == "":
		types = c.skinSlot(condition.Slot, at.in("field"), "boolean", "list", "number", "range", "color")
	case isName:
		c.value(condition.Field, at, "A when that is only a name takes a true/false field", isKind(Boolean))
	default:
		types = c.value(condition.Field, at.in("field"), "A when compares a number, a text or true/false", isSingle)
	}
	if len(types) > 0 && !slices.ContainsFunc(types, func(t *Type) bool { return t.Check(condition.Value) == nil }) {
		m, key := types[0].Check(condition.Value), "is"
		if condition.Negated {
			key = "not"
		}
		c.fail(codeLayout, at.in(key), "The value that this when compares with %s.", m.Message).Near = m.Near
	}
}
