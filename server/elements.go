package server

import "fabled.example/fabledc/internal/campaign"

type (
	elementPage struct {
		Elements []campaign.Listed `json:"elements"`
		More     bool              `json:"more"`
	}
	historyPage struct {
		Entries []campaign.Entry `json:"entries"`
		More    bool             `json:"more"`
	}
	inputRoll struct {
		Input string `json:"input"`
	}
	undoing struct {
		Seq int64 `json:"seq,omitzero" doc:"Undo only if the last action is still the one with this seq in the history."`
	}
)

func (c *call) element() string { return c.r.PathValue("element") }

func (s *Server) routeElements() {
	const actionPath = elementPath + "/actions/{action}"
	s.routeChoices()
	route(s, endpoint{id: "createElement", method: "POST", path: campaignPath + "/elements", summary: "Create an element"},
		func(c *call, in campaign.Creation) (*campaign.Sheet, error) { return c.Create(c.ctx, in) })
	route(s, endpoint{
		id: "listElements", method: "GET", path: campaignPath + "/elements", paged: true,
		summary: "List the root elements that the caller may read",
		flags:   []queryFlag{{"removed", "List the removed ones instead (GM)."}},
	}, func(c *call, _ none) (page elementPage, err error) {
		page.Elements, page.More, err = c.Elements(c.ctx, isSet(c.r.URL.Query(), "removed"), c.window)
		return page, err
	})
	route(s, endpoint{id: "getElement", method: "GET", path: elementPath, summary: "Get an element, with all that it holds"},
		func(c *call, _ none) (*campaign.Sheet, error) { return c.Element(c.ctx, c.element()) })
	route(s, endpoint{
		id: "share", method: "PATCH", path: elementPath,
		summary: "Change the owners or readers of a root element",
	}, func(c *call, in campaign.Sharing) (*campaign.Sheet, error) { return c.Share(c.ctx, c.element(), in) })
	route(s, endpoint{
		id: "removeElement", method: "DELETE", path: elementPath,
		summary: "Take a root element out of play (owner or GM)",
	}, func(c *call, _ none) (campaign.Named, error) { return c.Remove(c.ctx, c.element()) })
	route(s, endpoint{
		id: "restoreElement", method: "POST", path: elementPath + "/restore",
		summary: "Bring a removed element back (GM)",
	}, func(c *call, _ none) (*campaign.Sheet, error) { return c.Restore(c.ctx, c.element()) })
	route(s, endpoint{id: "rollInput", method: "POST", path: actionPath + "/rolls", plays: true, summary: "Roll an input of an action"},
		func(c *call, in inputRoll) (campaign.Rolled, error) {
			return c.Roll(c.ctx, c.element(), c.r.PathValue("action"), in.Input)
		})
	route(s, endpoint{id: "act", method: "POST", path: actionPath, plays: true, summary: "Run an action"},
		func(c *call, in campaign.Arguments) (campaign.Outcome, error) {
			return c.Act(c.ctx, c.element(), c.r.PathValue("action"), in)
		})
	route(s, endpoint{
		id: "undo", method: "POST", path: elementPath + "/undo", plays: true,
		summary: "Revert the last action of an element's tree",
	}, func(c *call, in undoing) (campaign.Outcome, error) { return c.Undo(c.ctx, c.element(), in.Seq) })
	route(s, endpoint{
		id: "getHistory", method: "GET", path: elementPath + "/history", paged: true,
		summary: "List what has happened to an element's tree",
	}, func(c *call, _ none) (page historyPage, err error) {
		page.Entries, page.More, err = c.History(c.ctx, c.element(), c.window)
		return page, err
	})
	route(s, endpoint{
		id: "explain", method: "GET", path: elementPath + "/fields/{field}/explain",
		summary: "Show how a field's value was reached",
	}, func(c *call, _ none) (*campaign.Explanation, error) {
		return c.Explain(c.ctx, c.element(), c.r.PathValue("field"))
	})
}
