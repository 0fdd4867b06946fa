package server

import (
	"errors"
	"net/http"
	"slices"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/server/internal/sheet"
)

// A stage is the sheet that a table page has in view, with the frames of other sheets that its refs nodes draw.
type stage struct {
	pen    *sheet.Pen
	drawn  *sheet.Sheet
	frames map[frameOf]drawnFrame
}

type frameOf struct{ sheet, frame string }

type drawnFrame struct {
	pen  *sheet.Pen
	node *sheet.Node
}

// isStale reports whether changes to these sheets may show on the one in view.
func (lp *livePage) isStale(changed []string) bool {
	followsOthers := lp.stage.pen != nil && lp.stage.pen.DrewRefs()
	return slices.Contains(changed, lp.element) || followsOthers && len(changed) > 0
}

// known gives nil for a sheet that the member does not know, or no longer.
func (lp *livePage) known(root string) (*campaign.View, error) {
	view, err := lp.View(lp.ctx, root)
	if p, ok := errors.AsType[*campaign.Problem](err); ok && p.Status == http.StatusNotFound {
		return nil, nil
	}
	return view, err
}

// draw adds what has changed on the sheet. It adds nothing for one that is not known, which the roster lacks too.
func (lp *livePage) draw(u *update) error {
	view, err := lp.known(lp.element)
	if view == nil {
		return err
	}
	st := &lp.stage
	earlier := st.frames
	st.frames = map[frameOf]drawnFrame{}
	st.pen = lp.penFor(view, st.pen)
	st.pen.Others = func(id, frame string) (*sheet.Node, bool) {
		if frame == "" || !lp.roster.has(id) || err != nil {
			return lp.plainRow(id, frame)
		}
		key := frameOf{id, frame}
		drawn, done := st.frames[key]
		if !done {
			drawn, err = lp.drawFrame(key, earlier[key], slices.Contains(u.Changed, id))
			st.frames[key] = drawn
		}
		return drawn.node, true
	}
	draw := st.pen.Draw
	if view.Onlooker {
		draw = st.pen.DrawGlimpse
	}
	drawn := draw(view.Tree)
	u.Sheet, st.drawn = drawn.Since(st.drawn), drawn
	return err
}

// plainRow draws no frame. Within another sheet's frame no row has one, as sheets may refer to each other.
func (lp *livePage) plainRow(id, _ string) (*sheet.Node, bool) { return nil, lp.roster.has(id) }

func (lp *livePage) drawFrame(of frameOf, earlier drawnFrame, changed bool) (drawnFrame, error) {
	if earlier.pen != nil && !changed && !earlier.pen.DrewRefs() {
		return earlier, nil
	}
	view, err := lp.known(of.sheet)
	if view == nil || view.Onlooker {
		return drawnFrame{}, err
	}
	pen := lp.penFor(view, earlier.pen)
	pen.Others = lp.plainRow
	return drawnFrame{pen, pen.DrawFrame(view.Tree, of.frame)}, nil
}

// penFor keeps the sheet's last Pen if that still suits it.
func (lp *livePage) penFor(view *campaign.View, last *sheet.Pen) *sheet.Pen {
	explains := !view.Onlooker
	if last != nil && last.Book == view.Rulebook && last.Clearance == view.Clearance && last.Explains == explains {
		return last
	}
	root := view.Root
	return &sheet.Pen{
		Book: view.Rulebook, Words: lp.translator(view.Rulebook), Clearance: view.Clearance, Explains: explains,
		Look: lp.look, Address: skinAddress(lp.model),
		ID: func(id ledger.ID) string { return campaign.ElementID(root, id) },
	}
}
