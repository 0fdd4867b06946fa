package rulebook

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Layout returns the root node of a frame, or nil if there is no such frame. The id "" stands for the
// default frame or, in a Framework with none, a generated sheet. Either has the tabs of the Framework's traits.
func (f *Framework) Layout(frame string) *Node {
	if !f.isDefault(frame) {
		return f.ownLayout(frame)
	}
	f.assemble.Do(func() { f.sheet = withTabs(f.ownLayout(""), mapped(f.Tabs, (*Frame).tab)) })
	return f.sheet
}

func (f *Framework) isDefault(frame string) bool {
	return frame == "" || f.frame(frame) != nil && f.frame(frame) == f.frame("")
}

func (f *Framework) frame(id string) *Frame {
	for _, candidate := range f.Frames {
		if candidate.ID == id || id == "" && (candidate.Default || len(f.Frames) == 1) {
			return candidate
		}
	}
	return nil
}

// ownLayout is Layout without the tabs of traits.
func (f *Framework) ownLayout(id string) *Node {
	if frame := f.frame(id); frame != nil {
		return frame.Layout
	}
	if id != "" {
		return nil
	}
	return f.generatedSheet()
}

// generatedSheet leaves out what a hidden input feeds, as the log does.
func (f *Framework) generatedSheet() *Node {
	sheet := &Node{Type: "column", Children: []*Node{{Type: "text", Text: "{name}", Style: "title"}}}
	add := func(node *Node) {
		if node.Children != nil {
			sheet.Children = append(sheet.Children, node)
		}
	}
	meter := f.healthMeter()
	if meter != nil {
		sheet.Children = append(sheet.Children, meter)
	}
	short, long := &Node{Type: "grid", Columns: 3}, &Node{Type: "column"}
	for name, t := range f.Fields.All() {
		in := f.feeder(name)
		leftOut := in != nil && in.Hidden || meter != nil && (name == meter.Field || name == meter.Max)
		if name == "name" || leftOut && !f.Editable.Has(name) { // the title has the name, and its pencil
			continue
		}
		holder := short
		if t.Kind == Array || t.Kind == Object || t.Kind == Record {
			holder = long
		}
		holder.Children = append(holder.Children, &Node{Type: "field", Field: name, Label: f.fieldLabel(name)})
	}
	buttons := &Node{Type: "row"}
	for _, a := range f.Actions {
		if a.Sets == "" {
			buttons.Children = append(buttons.Children, &Node{Type: "button", Action: a.ID})
		}
	}
	add(short)
	add(long)
	add(buttons)
	for slot := range f.ChildFrameworks.All() {
		add(&Node{Type: "group", Title: Humanize(slot), Children: []*Node{{Type: "child", Slot: slot}}})
	}
	for name := range f.Collections.All() {
		add(&Node{Type: "group", Title: Humanize(name), Children: []*Node{{Type: "collection", Collection: name}}})
	}
	for name := range f.Refs.All() {
		add(&Node{Type: "group", Title: Humanize(name), Children: []*Node{{Type: "refs", Refs: name}}})
	}
	return sheet
}

func (f *Framework) healthMeter() *Node {
	isNumber := func(name string) bool { t := f.Field(name); return t != nil && t.Kind == Number }
	if f.Combat == nil || !isNumber(f.Combat.Health) || !isNumber(f.Combat.MaxHealth) {
		return nil
	}
	return &Node{Type: "meter", Field: f.Combat.Health, Max: f.Combat.MaxHealth, Label: Humanize(f.Combat.Health)}
}

// Humanize makes a label of a name: "Max HP" of max_hp, "Hit points" of hitPoints.
func Humanize(name string) string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if r == '_' || r == '-' {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	words := strings.Fields(spaced.String())
	for i, word := range words {
		if lower := strings.ToLower(word); slices.Contains([]string{"hp", "xp", "ac", "dc", "mp", "gp", "gm"}, lower) {
			words[i] = strings.ToUpper(word)
		} else if word != strings.ToUpper(word) {
			words[i] = lower
		}
	}
	label := strings.Join(words, " ")
	first, size := utf8.DecodeRuneInString(label)
	if size == 0 {
		return name
	}
	return string(unicode.ToUpper(first)) + label[size:]
}
