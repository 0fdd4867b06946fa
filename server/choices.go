package server

import "fabled.example/fabledc/internal/campaign"

type (
	// choicesSoFar is a creation of the Framework that the path names.
	choicesSoFar struct {
		Preset     string            `json:"preset,omitempty"`
		Parameters map[string]any    `json:"parameters,omitempty"`
		Rolls      map[string]string `json:"rolls,omitempty"`
	}
	openRolls struct {
		Rolls map[string]campaign.Rolled `json:"rolls" doc:"By the input that each was rolled for."`
	}
)

func (c *call) framework() string { return c.r.PathValue("framework") }

func (s *Server) routeChoices() {
	const frameworkPath = campaignPath + "/frameworks/{framework}"
	route(s, endpoint{
		id: "getActionOptions", method: "POST", path: elementPath + "/actions/{action}/options",
		summary: "List an action's computed options, given some of its inputs. It changes nothing",
	}, func(c *call, in campaign.Arguments) (campaign.Offer, error) {
		return c.OfferAction(c.ctx, c.element(), c.r.PathValue("action"), in)
	})
	route(s, endpoint{
		id: "getCreationOptions", method: "POST", path: frameworkPath + "/options",
		summary: "List a constructor's computed options and summaries, given some of its inputs. It changes nothing",
	}, func(c *call, in choicesSoFar) (campaign.Offer, error) {
		creation := campaign.Creation{Framework: c.framework(), Preset: in.Preset, Parameters: in.Parameters, Rolls: in.Rolls}
		return c.OfferCreation(c.ctx, creation)
	})
	route(s, endpoint{id: "rollParameter", method: "POST", path: frameworkPath + "/rolls", summary: "Roll an input of a constructor"},
		func(c *call, in inputRoll) (campaign.Rolled, error) {
			return c.RollParameter(c.ctx, c.framework(), in.Input)
		})
	route(s, endpoint{
		id: "listOpenRolls", method: "GET", path: frameworkPath + "/rolls",
		summary: "List the caller's unspent rolls for a constructor",
	}, func(c *call, _ none) (open openRolls, err error) {
		open.Rolls, err = c.OpenRolls(c.ctx, c.framework())
		return open, err
	})
}
