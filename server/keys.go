package server

import "fabled.example/fabledc/internal/campaign"

func (s *Server) routeKeys() {
	const summary = "Cancel the write that has an Idempotency-Key, or learn how it ended"
	cancel := func(c *call, _ none) (campaign.Ending, error) { return c.Cancel(c.ctx, c.r.PathValue("key")) }
	route(s, endpoint{id: "cancelWrite", method: "DELETE", path: campaignPath + "/keys/{key}", summary: summary}, cancel)
	route(s, endpoint{
		id: "cancelOperatorWrite", method: "DELETE", path: "/api/keys/{key}", summary: summary + ", outside any campaign",
	}, cancel)
}
