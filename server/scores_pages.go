package server

import (
	"net/http"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/icons"
)

// genericIcon stands in for a name that Lucide lacks.
const genericIcon = "Dices"

// scoreHome says where the operator's tiles are. A member's are in their own campaigns.
type scoreHome struct {
	Alone  bool                `json:"alone"` // there is no bundle, so keeping score is what the server is for
	Hosted []campaign.Campaign `json:"hosted"`
}

func (s *Server) routeScorePages() {
	s.mux.HandleFunc("GET /scores", func(w http.ResponseWriter, _ *http.Request) {
		s.writePage(w, page{script: "scores.js", styles: []string{"scores-tiles.css", "scores.css"}})
	})
	s.mux.HandleFunc("GET /icons/{name}", func(w http.ResponseWriter, r *http.Request) {
		svg, ok := icons.SVG(r.PathValue("name"))
		if !ok {
			svg, _ = icons.SVG(genericIcon)
		}
		s.sendFile(w, "image/svg+xml", "max-age=86400", []byte(svg))
	})
	route(s, endpoint{method: "GET", path: "/pages/scores", open: true}, func(c *call, _ none) (home scoreHome, err error) {
		home.Alone = s.service.Rulebook() == nil
		who, err := s.identify(c.r)
		if err == nil && who.Operator {
			home.Hosted, err = s.scores.OperatorsCampaigns(c.ctx)
		}
		return home, err
	})
	route(s, endpoint{method: "POST", path: "/pages/scores"}, func(c *call, in naming) (campaign.Campaign, error) {
		return s.keeper(c).EnsureCampaign(c.ctx, in.Name)
	})
}
