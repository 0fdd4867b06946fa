// Package sheet draws an element for one reader: a tree that holds
// what is on the page, in the reader's language, and nothing else.
package sheet

import (
	"reflect"

	"fabled.example/fabledc/ledger"
)

// A Sheet is a drawn element. It must not be changed.
type Sheet struct {
	Name     string            `json:"name"`
	Language string            `json:"language"`
	Theme    string            `json:"theme,omitempty"` // light or dark, where a skin sets the colours
	Look     map[string]string `json:"look,omitempty"`  // CSS custom properties, by name
	Root     *Node             `json:"root"`
}

// A Node is a layout's node with its values filled in. Its types are those
// of a layout, "element" for the sheet's top, a child and a member, and "ref" for a row of a refs node.
type Node struct {
	// Key tells a node from its siblings, and stays the same from one drawing to the next.
	Key      string  `json:"key"`
	Type     string  `json:"type,omitempty"` // empty in a change, for a node that is as it was
	Children []*Node `json:"children,omitempty"`
	Columns  int     `json:"columns,omitzero"`
	Tab      string  `json:"tab,omitempty"`
	Label    string  `json:"label,omitempty"` // also a group's title, and a media node's alt
	Style    string  `json:"style,omitempty"` // also a media node's kind
	Value    *Value  `json:"value,omitempty"`
	Meter    *Meter  `json:"meter,omitempty"`
	Source   string  `json:"source,omitempty"`
	Current  bool    `json:"current,omitzero"` // marks a ref

	Secret ledger.Secrecy `json:"secret,omitzero"` // of what the node names

	Element string `json:"element,omitempty"` // what Action and Derived belong to, or a ref's sheet
	Action  string `json:"action,omitempty"`  // a button's, or the one that edits a field
	Asks    bool   `json:"asks,omitzero"`     // the action has a dialog
	Derived string `json:"derived,omitempty"` // the field to explain

	Look map[string]string `json:"look,omitempty"` // CSS properties, by name
}

// A Meter is a number out of another.
type Meter struct {
	Amount float64 `json:"amount"`
	Max    float64 `json:"max"`
	Of     string  `json:"of"` // Max, as it is shown
}

// Since returns what a reader who has the earlier sheet lacks: s with each
// unchanged node cut down to its key. It returns nil if nothing has changed.
func (s *Sheet) Since(earlier *Sheet) *Sheet {
	if earlier == nil {
		return s
	}
	if reflect.DeepEqual(s, earlier) {
		return nil
	}
	change := *s
	change.Root = s.Root.since(earlier.Root)
	return &change
}

func (n *Node) since(earlier *Node) *Node {
	if earlier == nil || earlier.Key != n.Key {
		return n
	}
	if n == earlier || reflect.DeepEqual(n, earlier) {
		return &Node{Key: n.Key}
	}
	known := make(map[string]*Node, len(earlier.Children))
	for _, child := range earlier.Children {
		known[child.Key] = child
	}
	change := *n
	change.Children = make([]*Node, len(n.Children))
	for i, child := range n.Children {
		change.Children[i] = child.since(known[child.Key])
	}
	return &change
}
