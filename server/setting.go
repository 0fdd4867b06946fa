package server

import (
	"context"
	"strings"

	"fabled.example/fabledc/campaign/scoring"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
)

// A setter is what a member's write that changes no sheet works with. It holds nothing
// of the request or the server, so that `fabledc dev` can make the write again on another campaign.
type setter struct {
	*campaign.Caller
	ctx     context.Context
	display *display.Service
	keeper  scoring.Keeper
	path    map[string]string // the values of the route's wildcards
}

// routeSetting is route for such a write.
func routeSetting[In, Out any](s *Server, e endpoint, write func(setter, In) (Out, error)) {
	route(s, e, func(c *call, in In) (Out, error) { return set(s, c, in, write) })
}

// set makes the write as a campaign.Move.
func set[In, Out any](s *Server, c *call, in In, write func(setter, In) (Out, error)) (out Out, err error) {
	path := map[string]string{}
	for part := range strings.SplitSeq(c.r.Pattern, "/") {
		if name := strings.Trim(part, "{}"); name != part {
			path[name] = c.r.PathValue(name)
		}
	}
	again := func(ctx context.Context, service *campaign.Service, caller *campaign.Caller) (any, error) {
		return write(setter{caller, ctx, display.New(service), scoring.New(service).Keeper(caller), path}, in)
	}
	move := campaign.Move{Kind: campaign.KindSetting, Setting: campaign.Setting{Name: c.r.URL.Path, Make: again}}
	defer campaign.Observe(c.ctx, c.Caller, move, &out, &err)()
	return write(setter{c.Caller, c.ctx, s.display, s.keeper(c), path}, in)
}
