package rulebook

// A Frame is one way to draw an element.
type Frame struct {
	ID      string `json:"id" jsonschema:"An id, unique among the Framework's frames."`
	Source  string `json:"source" jsonschema:"The layout file."`
	Default bool   `json:"default,omitzero" jsonschema:"Of several frames, exactly one is the default."`

	Layout *Node  `json:"layout" compiled:"true"`
	Title  string `json:"title,omitempty" compiled:"true"` // of a trait's tab
}

// A Node is one part of a layout. Which keys it may have depends on its type.
// Wherever it names a field, a path such as lamp.oil or pack.length will do.
type Node struct {
	Type       string  `json:"type" enum:"column,row,grid,group,tabs,text,field,meter,button,child,collection,refs,media" jsonschema:"What this node draws."`
	Children   []*Node `json:"children,omitempty" jsonschema:"The nodes inside a column, row, grid, group or tabs."`
	Columns    int     `json:"columns,omitzero" jsonschema:"How many columns a grid has."`
	Title      string  `json:"title,omitempty" jsonschema:"The heading of a group, or the name of a tab."`
	Text       string  `json:"text,omitempty" jsonschema:"Text with {field} placeholders."`
	Style      string  `json:"style,omitempty" enum:"title,body,muted,bar,pips,clock" jsonschema:"For text: title, body or muted. For a meter: bar, pips or clock."`
	Field      string  `json:"field,omitempty" jsonschema:"The field to show."`
	Label      string  `json:"label,omitempty" jsonschema:"The words beside a field or meter, or on a button."`
	Signed     bool    `json:"signed,omitzero" jsonschema:"Show a plus sign on a number that is not negative."`
	Max        any     `json:"max,omitzero" jsonschema:"A meter's top: a field or a number."`
	Action     string  `json:"action,omitempty" jsonschema:"The id of a button's action."`
	Slot       string  `json:"slot,omitempty" jsonschema:"A child's slot, or the skin slot of a media node."`
	Collection string  `json:"collection,omitempty" jsonschema:"The collection whose members to draw."`
	Refs       string  `json:"refs,omitempty" jsonschema:"The refs whose sheets to draw."`
	Current    string  `json:"current,omitempty" jsonschema:"Other refs, whose sheets a refs node marks."`
	Frame      string  `json:"frame,omitempty" jsonschema:"The frame to draw a child, the members or the sheets with."`
	Alt        string  `json:"alt,omitempty" jsonschema:"What a media node shows, in words."`
	When       any     `json:"when,omitzero" jsonschema:"Draw only when this boolean field is true, or when {field, is} or {field, not} holds. skin.<slot> may stand for a field."`
	Color      string  `json:"color,omitempty" jsonschema:"The skin slot that gives the text's colour."`
	Background string  `json:"background,omitempty" jsonschema:"The skin slot that gives the background."`
	Size       string  `json:"size,omitempty" jsonschema:"The skin slot that gives the size."`
}

// Paths lists the paths that the node itself names, in its When too. Some may be empty.
func (n *Node) Paths() []string {
	paths, _ := Placeholders(n.Text)
	top, _ := n.Max.(string)
	paths = append(paths, n.Field, top)
	if condition, _ := n.Condition(); condition != nil {
		paths = append(paths, condition.Field)
	}
	return paths
}
