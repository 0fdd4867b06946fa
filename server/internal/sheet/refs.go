package sheet

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
)

// Others gives a Pen the other sheets that refs name. It reports whether the reader knows a sheet and, where a frame
// is asked for and they may read the sheet, gives that frame of it.
type Others func(sheet, frame string) (drawn *Node, known bool)

// DrawFrame draws a sheet for another sheet's refs node.
func (p *Pen) DrawFrame(view *runtime.View, frame string) *Node {
	p.start()
	return p.element(view, frame, true)
}

// DrewRefs reports whether the last drawing has a refs node, and so may change while its own sheet does not.
func (p *Pen) DrewRefs() bool { return p.refsDrawn > 0 }

// refs gives each row only its sheet's id. The page has the name and the health in its roster.
func (p *Pen) refs(n *Node, view *runtime.View, layout *rulebook.Node) bool {
	if p.Others == nil {
		return false
	}
	p.refsDrawn++
	sheets, _ := view.Refs.Get(layout.Refs)
	current, _ := view.Refs.Get(layout.Current)
	for _, id := range sheets {
		frame, known := p.Others(id, layout.Frame)
		if !known {
			continue
		}
		row := &Node{Type: "ref", Key: id, Element: id, Current: slices.Contains(current, id)}
		if frame != nil {
			row.Children = []*Node{frame}
		}
		n.Children = append(n.Children, row)
	}
	return true
}

// DrawGlimpse draws what an onlooker has of a sheet: its name, and the other fields that the view holds.
func (p *Pen) DrawGlimpse(view *runtime.View) *Sheet {
	fields := &rulebook.Node{Type: "grid", Columns: glimpseColumns}
	for name := range view.Fields.All() {
		if name != "name" {
			fields.Children = append(fields.Children, &rulebook.Node{Type: "field", Field: name})
		}
	}
	title := &rulebook.Node{Type: "text", Text: "{name}", Style: "title"}
	layout := &rulebook.Node{Type: "column", Children: []*rulebook.Node{title, fields}}
	p.start()
	p.secrecies = nil // of the last glimpse's nodes
	return p.sheet(view, &Node{Type: "element", Key: "glimpse", Children: p.nodes(view, []*rulebook.Node{layout}, false)})
}

const glimpseColumns = 3
