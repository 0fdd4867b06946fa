package rulebook

import (
	"maps"
	"strings"

	"fabled.example/fabledc/ledger"
)

// A Condition is a node's When: it compares a field, or else a slot of the skin, with a value.
type Condition struct {
	Field   string // a path from the element that is drawn
	Slot    string
	Value   any // true, where When is only a name
	Negated bool
}

// Holds reports whether the node is drawn, given the value of the field or slot.
func (c *Condition) Holds(value any) bool {
	same := ledger.Equal(c.Value, value)
	if n, ok := value.(float64); ok {
		_, wanted := c.Value.(float64)
		same = wanted && Show(n) == Show(c.Value)
	}
	return same != c.Negated
}

// Condition reads When. It gives nil for a node that is always drawn, and
// false for a When of no known form, which Check refuses.
func (n *Node) Condition() (*Condition, bool) {
	c := &Condition{}
	var members map[string]any
	switch when := n.When.(type) {
	case nil:
		return nil, true
	case string:
		members = map[string]any{"field": when, "is": true}
	case map[string]any:
		members = when
	case ledger.Object:
		members = maps.Collect(when.All())
	}
	name, _ := members["field"].(string)
	value, compares := members["is"]
	if !compares {
		value, compares = members["not"]
		c.Negated = true
	}
	if name == "" || !compares || len(members) != 2 {
		return nil, false
	}
	c.Value = value
	if slot, ok := SkinSlot(name); ok {
		c.Slot = slot
	} else {
		c.Field = name
	}
	return c, true
}

// SkinSlot reads a reference of the form skin.<slot>. Anything else comes back as it is.
func SkinSlot(reference string) (slot string, ok bool) { return strings.CutPrefix(reference, "skin.") }
