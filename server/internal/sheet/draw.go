package sheet

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/skin"
)

// A meter with more parts than these could not be counted by eye, and is drawn as a bar.
const (
	maxPips     = 40
	maxSegments = 24
)

// A Pen draws one tree for one reader, again and again. It redraws only the elements
// that changed, so take a new Pen when one of its fields would differ. It is not safe for concurrent use.
type Pen struct {
	Book  *rulebook.Rulebook
	Words *rulebook.Translator
	// Clearance is the reader's on the tree. From ledger.Owner up they may act on it.
	Clearance ledger.Secrecy
	// Explains is false for one who sees the drawn sheet alone, as an onlooker or through a share link.
	Explains bool
	// ID gives the id that the API knows an element of the tree by. Only actions and explanations need it.
	ID func(ledger.ID) string

	Look skin.Resolved
	// Address says where a browser finds an upload, or a file that ships with the skin.
	Address func(skin.Asset) string

	// Others may be changed between drawings. Without it, refs nodes are left out.
	Others Others

	earlier, drawn map[drawing]*Node
	refsDrawn      int
	hasSecrets     bool
	secrecies      map[*rulebook.Node]ledger.Secrecy
}

type drawing struct {
	view  *runtime.View
	frame string
}

// Draw draws an element with its default frame.
func (p *Pen) Draw(view *runtime.View) *Sheet {
	p.start()
	return p.sheet(view, p.element(view, "", true))
}

func (p *Pen) start() {
	p.earlier, p.drawn = p.drawn, make(map[drawing]*Node, len(p.drawn))
	p.refsDrawn = 0
}

func (p *Pen) sheet(view *runtime.View, root *Node) *Sheet {
	name, _ := view.Fields.Get("name")
	s := &Sheet{Name: Name(p.Words, p.Book.Framework(view.Framework), name), Language: p.Words.Language(), Look: p.properties()}
	s.Root = root
	if s.Look["--surface"] != "" || s.Look["--text"] != "" {
		s.Theme = string(p.Look.Theme)
	}
	return s
}

// Name is what a reader calls an element, given its name field.
func Name(words *rulebook.Translator, f *rulebook.Framework, name any) string {
	return cmp.Or(strings.TrimSpace(rulebook.Show(words.FieldValue(f, "name", name))), words.Framework(f).Name)
}

// element always redraws the top, so that its members stay remembered. One with a refs node is not remembered.
func (p *Pen) element(view *runtime.View, frame string, top bool) *Node {
	key := drawing{view, frame}
	n, refsBefore := p.earlier[key], p.refsDrawn
	if n == nil || top {
		layout := p.Words.Layout(p.Book.Framework(view.Framework), frame)
		n = &Node{Type: "element", Key: strconv.Itoa(int(view.ID)), Children: p.nodes(view, []*rulebook.Node{layout}, false)}
	}
	if p.refsDrawn == refsBefore {
		p.drawn[key] = n
	}
	return n
}

func (p *Pen) nodes(view *runtime.View, layouts []*rulebook.Node, areTabs bool) []*Node {
	var nodes []*Node
	for i, layout := range layouts {
		secrecy := p.secrecy(view, layout)
		if secrecy > p.Clearance || !p.holds(view, layout) {
			continue
		}
		n := &Node{Type: layout.Type, Key: strconv.Itoa(i), Look: p.nodeLook(layout), Secret: secrecy}
		if areTabs {
			n.Tab = layout.Title
		} else {
			n.Label = layout.Title
		}
		if p.fill(n, view, layout) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (p *Pen) holds(view *runtime.View, layout *rulebook.Node) bool {
	condition, _ := layout.Condition()
	if condition == nil {
		return true
	}
	if condition.Field == "" {
		return condition.Holds(p.Look.Values[condition.Slot])
	}
	return condition.Holds(p.place(view, condition.Field).value)
}

// fill reports whether the node has anything to show.
func (p *Pen) fill(n *Node, view *runtime.View, layout *rulebook.Node) bool {
	switch layout.Type {
	case "text":
		p.text(n, view, layout)
	case "field":
		p.field(n, view, layout)
	case "meter":
		p.meter(n, view, layout)
	case "button":
		f := p.Book.Framework(view.Framework)
		action := f.Action(layout.Action)
		n.Label = cmp.Or(layout.Label, p.Words.Action(f, action).Name)
		return p.offer(n, view, action)
	case "child":
		if child, ok := view.Children.Get(layout.Slot); ok {
			n.Children = []*Node{p.element(child, layout.Frame, false)}
		}
		return n.Children != nil
	case "collection":
		members, _ := view.Collections.Get(layout.Collection)
		for _, member := range members {
			n.Children = append(n.Children, p.element(member, layout.Frame, false))
		}
	case "refs":
		return p.refs(n, view, layout)
	case "media":
		return p.media(n, layout)
	default:
		n.Columns, n.Children = layout.Columns, p.nodes(view, layout.Children, layout.Type == "tabs")
		return n.Children != nil
	}
	return true
}

// text can edit a field if it shows just one that is editable, as a title does the name.
func (p *Pen) text(n *Node, view *runtime.View, layout *rulebook.Node) {
	var editable []place
	n.Style = layout.Style
	parts := rulebook.Parts(layout.Text, func(path string) (any, string) {
		at := p.place(view, path)
		if at.editor() != nil {
			editable = append(editable, at)
		}
		value := p.Words.FieldValue(at.framework, at.field, at.value)
		return value, showText(value)
	})
	n.Value = filled(parts)
	if len(editable) == 1 && p.offer(n, editable[0].owner, editable[0].editor()) {
		n.Label = p.Words.Field(editable[0].framework, editable[0].field)
	}
}

func (p *Pen) field(n *Node, view *runtime.View, layout *rulebook.Node) place {
	at := p.place(view, layout.Field)
	n.Label = cmp.Or(layout.Label, p.Words.Field(at.framework, at.field))
	n.Value = Show(p.Words, at.framework, at.field, at.value)
	if number, ok := at.value.(float64); ok && layout.Signed && number >= 0 {
		n.Value.Text = "+" + n.Value.Text
	}
	p.offer(n, at.owner, at.editor())
	if p.Explains && at.framework.Derives(at.field) {
		n.Element, n.Derived = p.ID(at.owner.ID), at.field
	}
	return at
}

func (p *Pen) meter(n *Node, view *runtime.View, layout *rulebook.Node) {
	amount, _ := p.field(n, view, layout).value.(float64)
	top := layout.Max
	if path, ok := top.(string); ok {
		top = p.place(view, path).value
	}
	most, _ := top.(float64)
	n.Meter, n.Style = &Meter{Amount: amount, Max: most, Of: showText(top)}, "bar"
	countable := most >= 1 && most == math.Trunc(most)
	if countable && (layout.Style == "pips" && most <= maxPips || layout.Style == "clock" && most <= maxSegments) {
		n.Style = layout.Style
	}
}

// offer gives the node an action, if there is one and the reader may use it.
func (p *Pen) offer(n *Node, view *runtime.View, action *rulebook.Action) bool {
	f := p.Book.Framework(view.Framework)
	if action == nil || p.Clearance < ledger.Owner || !campaign.MayUse(f, action, p.Clearance) {
		return false
	}
	n.Element, n.Action, n.Asks = p.ID(view.ID), action.ID, action.Description != ""
	for name, in := range action.Inputs.All() {
		n.Asks = n.Asks || !in.Hidden && f.InputSecrecy(action, name) <= p.Clearance
	}
	return true
}

// A place is where a path ends: in a field of the last element that it passes.
type place struct {
	owner     *runtime.View
	framework *rulebook.Framework
	field     string // the rest of the path
	value     any    // nil if nothing is there now
}

func (p *Pen) place(view *runtime.View, path string) place {
	owner, field := view.Split(path)
	value, _ := owner.Get(field)
	return place{owner, p.Book.Framework(owner.Framework), field, value}
}

func (at place) editor() *rulebook.Action {
	if i := slices.IndexFunc(at.framework.Actions, func(a *rulebook.Action) bool { return a.Sets == at.field }); i >= 0 {
		return at.framework.Actions[i]
	}
	return nil
}
