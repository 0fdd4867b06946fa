package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
	"fabled.example/fabledc/server/internal/sheet"
	"fabled.example/fabledc/skin"
)

type (
	linkList struct {
		Links []display.Link `json:"links"`
	}
	madeLink struct {
		display.Link
		Address string `json:"link" doc:"Below the server's address. It is the src of a fabled-sheet element."`
	}
	// A glance is all that a share link yields.
	glance struct {
		Sheet    *sheet.Sheet `json:"sheet,omitzero"` // in a stream, what has changed of it
		Theme    skin.Mode    `json:"theme"`
		Origins  []string     `json:"origins"`
		Warnings []string     `json:"warnings,omitempty"` // about the skin attribute
	}
)

func (s *Server) routeLinks() {
	route(s, endpoint{
		id: "listLinks", method: "GET", path: elementPath + "/links",
		summary: "List the share links to an element's tree (owner or GM)",
	},
		func(c *call, _ none) (list linkList, err error) {
			list.Links, err = c.display.Links(c.ctx, c.Caller, c.element())
			return list, err
		})
	routeSetting(s, endpoint{
		id: "makeLink", method: "POST", path: elementPath + "/links",
		summary: "Let anyone who has a link see the sheet (owner or GM)",
	},
		func(c setter, _ none) (madeLink, error) {
			link, err := c.display.MakeLink(c.ctx, c.Caller, c.path["element"])
			return madeLink{link, "/shared?link=" + link.Token}, err
		})
	routeSetting(s, endpoint{
		id: "revokeLink", method: "DELETE", path: elementPath + "/links/{link}",
		summary: "End a share link (owner or GM)",
	},
		func(c setter, _ none) (display.Link, error) {
			return c.display.RevokeLink(c.ctx, c.Caller, c.path["element"], c.path["link"])
		})
	s.mux.HandleFunc("GET /shared", s.serveSharedPage)
	s.handleShared("GET /shared/sheet", func(v *visitor) error {
		g, err := v.draw()
		if err != nil {
			return err
		}
		return s.send(v.w, http.StatusOK, "application/json", g)
	})
	s.handleShared("GET /shared/live", s.followShared)
}

// A visitor is a request that holds a share link. Its call has no Caller: cookies and tokens count for nothing.
type visitor struct {
	*call
	visit *display.Visit
	skin  *display.Skin
	pen   *sheet.Pen
	look  glance // without the sheet
}

func (s *Server) visitor(w http.ResponseWriter, r *http.Request) (*visitor, error) {
	v := &visitor{call: &call{ctx: r.Context(), w: w, r: r}}
	if err := v.check(s); err != nil {
		return nil, err
	}
	return v, s.chargeCaller(r, "link "+v.visit.Link)
}

func (v *visitor) check(s *Server) (err error) {
	v.visit, err = s.display.Visit(v.ctx, v.r.URL.Query().Get("link"))
	return err
}

func (s *Server) handleShared(pattern string, serve func(*visitor) error) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*") // the frame that asks has no origin
		v, err := s.visitor(w, r)
		if err == nil {
			err = serve(v)
		}
		if err != nil {
			s.fail(w, r, err)
		}
	})
}

// resolveSkin resolves a skin for the visitor's attribute and colour scheme.
func (v *visitor) resolveSkin(merged *display.Skin) {
	query := v.r.URL.Query()
	look, warnings := merged.Resolve(query.Get("skin"), skin.Mode(query.Get("mode")))
	v.skin, v.pen = merged, v.glancePen(merged, look)
	v.look = glance{Theme: look.Theme, Origins: look.Origins}
	for _, warning := range warnings {
		v.look.Warnings = append(v.look.Warnings, strings.ToValidUTF8(warning.Message, "\uFFFD"))
	}
}

func (c *call) glancePen(merged *display.Skin, look skin.Resolved) *sheet.Pen {
	book := merged.Rulebook
	return &sheet.Pen{Book: book, Words: c.translator(book), Look: look, Address: skinAddress(book)}
}

func (v *visitor) draw() (glance, error) {
	view, merged, err := v.visit.View(v.ctx)
	if err != nil {
		return glance{}, err
	}
	if merged != v.skin {
		v.resolveSkin(merged)
	}
	g := v.look
	g.Sheet = v.pen.Draw(view)
	g.Sheet.Name = "" // the layout may not draw it
	return g, nil
}

// redraw fails if the link has ended, and otherwise draws the sheet if it may have changed.
func (v *visitor) redraw(s *Server, last glance, changed bool) (glance, error) {
	if err := v.check(s); err != nil || !changed {
		return last, err
	}
	next, err := v.draw()
	if err != nil {
		return last, err
	}
	return next, v.check(s) // what was drawn may be later than the link's end
}

// followShared sends the sheet as it changes, and ends with the link. A change that is not drawn sends nothing.
// All the links of a campaign share one member's quota of streams, so strangers cannot crowd the players out.
func (s *Server) followShared(v *visitor) error {
	return s.stream(v.call, "links "+v.visit.Campaign, func(ctx context.Context, send func([]byte) error) error {
		var last glance
		var sent time.Time
		err := v.visit.Follow(ctx, func(changed bool) error {
			next, err := v.redraw(s, last, changed)
			if err != nil {
				return err
			}
			news := next
			news.Sheet = next.Sheet.Since(last.Sheet)
			sameLook := next.Theme == last.Theme && slices.Equal(next.Origins, last.Origins)
			if news.Sheet == nil && sameLook && time.Since(sent) < heartbeat {
				return nil
			}
			last, sent = next, time.Now()
			return sendJSON(send, news)
		})
		if !sent.IsZero() && errors.As(err, new(*campaign.Problem)) {
			return nil
		}
		return err
	})
}
