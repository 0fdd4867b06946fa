package rulebook

import (
	"cmp"
	"slices"
	"strings"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
)

// A Trait is a file of traits/: rules and fields that several Frameworks share, or that a supplement gives to one.
// The compiler copies it into each Framework that has it, so a bundle keeps only its id.
type Trait struct {
	ID      string        `json:"id" jsonschema:"The id that Frameworks list under traits. In a list of Frameworks, it stands for all that have it."`
	Extends string        `json:"extends,omitempty" jsonschema:"A Framework that then has this trait, after its others. A trait's id stands for all that have it."`
	Fields  ledger.Object `json:"fields,omitempty" jsonschema:"New fields, each with the number, text or true/false that it starts as. No constructor returns them."`

	Collections     ordered.Map[*Collection] `json:"collections,omitempty" jsonschema:"Children that come and go, by name."`
	Refs            ordered.Map[*Collection] `json:"refs,omitempty" jsonschema:"Ordered lists of other sheets, by name."`
	Actions         []*Action                `json:"actions,omitempty" jsonschema:"What players can do."`
	LedgerFunctions []*LedgerFunction        `json:"ledgerFunctions,omitempty" jsonschema:"The functions that derive fields. Each adjusts what the Framework's own gave."`
	Invariants      []*Invariant             `json:"invariants,omitempty" jsonschema:"What must hold after every action."`
	Editable        Inputs                   `json:"editable,omitempty" jsonschema:"Fields that players may type over, each with its input's keys."`
	Combat          *Combat                  `json:"combat,omitempty" jsonschema:"What the pages show of a fight. Its keys join the Framework's."`
	Seen            any                      `json:"seen,omitzero" jsonschema:"Every member sees the name and public fields of its sheets: always with true, or while the boolean field of this name is true."`
	Public          []string                 `json:"public,omitempty" jsonschema:"The scalar fields that onlookers see beside the name."`
	Secret          ordered.Map[string]      `json:"secret,omitempty" enum:"owner,gm,nobody" jsonschema:"Who may read a field, slot or collection."`
	Content         []*Preset                `json:"content,omitempty" jsonschema:"More presets: named sets of the constructor's inputs."`
	Tab             *Tab                     `json:"tab,omitzero" jsonschema:"A layout that joins the first tabs node of the default frame, or else follows its root."`
}

// A Tab is the layout that a trait adds to a sheet.
type Tab struct {
	Title  string `json:"title" jsonschema:"The name of the tab."`
	Source string `json:"source" jsonschema:"The layout file."`
}

// Lender is the id of the trait that gave a field, a collection or refs, or "". A path counts by its first step.
func (f *Framework) Lender(path string) string {
	name, _, _ := strings.Cut(path, ".")
	trait, _ := f.Lent.Get(name)
	return trait
}

// Owner is the id under which something of f is translated and counted: that of the trait which gave it, if any did.
func (f *Framework) Owner(trait string) string { return cmp.Or(trait, f.ID) }

// Drawn lists all that has a layout of its own: the frames, then the tabs of traits.
func (f *Framework) Drawn() []*Frame { return slices.Concat(f.Frames, f.Tabs) }

// ListableIDs lists what an author may write in a list of Frameworks: their ids, and those of their traits.
func (b *Rulebook) ListableIDs() []string {
	all := b.FrameworkIDs()
	for _, f := range b.Frameworks {
		all = append(all, f.Traits...)
	}
	return all
}

// withTabs copies as much of a layout as it takes to add the tabs, each of which has a title.
func withTabs(root *Node, tabs []*Node) *Node {
	if len(tabs) == 0 {
		return root
	}
	if joined := joinTabs(root, tabs); joined != nil {
		return joined
	}
	column := &Node{Type: "column", Children: []*Node{root}}
	for _, tab := range tabs {
		column.Children = append(column.Children, &Node{Type: "group", Title: tab.Title, When: tab.When, Children: tab.Children})
	}
	return column
}

// joinTabs returns nil if the layout has no tabs node.
func joinTabs(n *Node, tabs []*Node) *Node {
	joined := *n
	if n.Type == "tabs" {
		joined.Children = slices.Concat(n.Children, tabs)
		return &joined
	}
	for i, child := range n.Children {
		if found := joinTabs(child, tabs); found != nil {
			joined.Children = slices.Clone(n.Children)
			joined.Children[i] = found
			return &joined
		}
	}
	return nil
}

// tab is the node for a trait's tab. It is drawn only where the root of its layout is.
func (frame *Frame) tab() *Node {
	return &Node{Type: "column", Title: frame.Title, When: frame.Layout.When, Children: []*Node{frame.Layout}}
}

// traits checks what the compiler works out from a Framework's traits.
func (c *checker) traits(f *Framework) {
	for name, value := range f.Starts.All() {
		if t := f.Field(name); t == nil || t.Check(value) != nil {
			c.incomplete("a starting value that suits no field")
		}
	}
	for _, tab := range f.Tabs {
		if tab.Layout == nil {
			c.incomplete("a tab with no layout")
		} else {
			c.node(tab.Layout, Spot{Framework: f, Frame: tab}, false)
		}
	}
}
