package server

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign"
)

type (
	logPage struct {
		Lines []*campaign.Line `json:"lines"`
		More  bool             `json:"more"`
		Seq   int64            `json:"seq" doc:"A stream that starts after this misses nothing later than this answer."`
	}
	trayRoll struct {
		Dice string `json:"dice" doc:"An expression such as 2d6+1."`
	}
)

func (s *Server) routeLog() {
	route(s, endpoint{
		id: "getLog", method: "GET", path: campaignPath + "/log", paged: true,
		summary: "List the log's lines that the caller may read",
	}, func(c *call, _ none) (page logPage, err error) {
		page.Seq = c.Seq()
		page.Lines, page.More, err = c.Log(c.ctx, c.window)
		return page, err
	})
	routeSetting(s, endpoint{
		id: "rollTray", method: "POST", path: campaignPath + "/rolls", summary: "Roll any dice into the log",
	}, rollTray)
	s.handle(endpoint{
		id: "followEvents", method: "GET", path: campaignPath + "/events",
		produces: "text/event-stream", out: reflect.TypeFor[campaign.Event](),
		summary: "Follow the campaign from now, or from after the seq in Last-Event-ID or ?after=",
	}, s.follow)
}

func (s *Server) follow(c *call) (err error) {
	after := c.Seq()
	if given := cmp.Or(c.r.Header.Get("Last-Event-ID"), c.r.URL.Query().Get("after")); given != "" {
		if after, err = count("Last-Event-ID", given); err != nil {
			return err
		}
	}
	return s.stream(c, c.ID(), func(ctx context.Context, send func([]byte) error) error {
		// With an id from the start, a browser resumes even if it loses the stream before any event.
		text := fmt.Appendf(nil, "retry: 1000\nid: %d\n\n", min(after, c.Seq()))
		return c.Follow(ctx, after, func(events []campaign.Event) error {
			for _, e := range events {
				data, err := json.Marshal(e)
				if err != nil {
					return err
				}
				text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", e.Seq, data)
			}
			defer func() { text = nil }()
			return send(text)
		})
	})
}

// A notedRoll is the answer to a roll from the tray.
type notedRoll struct {
	dice.Roll
	Note string `json:"note,omitempty" doc:"In English: how these dice may differ from what their writer meant."`
}

func rollTray(c setter, in trayRoll) (notedRoll, error) {
	roll, err := c.RollTray(c.ctx, in.Dice)
	if err != nil {
		return notedRoll{}, err
	}
	expr, err := dice.ParseTyped(in.Dice)
	if err != nil {
		return notedRoll{}, err
	}
	return notedRoll{roll, cmp.Or(expr.Doubt(), expr.Caution())}, nil
}
