package main

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
)

type upgrading struct {
	only   string
	dryRun bool
}

func upgradeCommand() command {
	return command{
		name:      "upgrade",
		arguments: "BUNDLE",
		summary:   "Move campaigns to a new bundle, and migrate their elements",
		help: `Each campaign moves whole or not at all. It is refused if 'fabledc diff' finds
that data would be lost, or if an element would break a type or an invariant.
Open rolls are cancelled, and undo stops at an upgrade. Servers may stay running.

  fabledc upgrade dist/keeper.fabled --dry-run
  fabledc upgrade dist/keeper.fabled --campaign "The Long Night"`,
		define: func(flags *pflag.FlagSet) runner {
			u, store := &upgrading{}, storeFlag(flags)
			flags.StringVar(&u.only, "campaign", "", "only the campaign with this `ID` or name")
			flags.BoolVar(&u.dryRun, "dry-run", false, "say what would happen, and change nothing")
			return func(out *console, args []string) error {
				data, err := readBundle(args[0])
				if err != nil {
					return err
				}
				return aboutBundle(withStore(campaign.Options{Store: *store, Bundle: data}, false, func(ctx context.Context, service *campaign.Service) error {
					return eachCampaign(ctx, out, service, u.only, func(c campaign.Campaign) (string, []string, error) { return u.upgrade(ctx, service, c) })
				}), args[0])
			}
		},
	}
}

func (u *upgrading) upgrade(ctx context.Context, service *campaign.Service, c campaign.Campaign) (verdict string, details []string, err error) {
	result, err := service.Upgrade(ctx, c.ID, u.dryRun)
	for _, warning := range result.Warnings {
		details = append(details, "warning: "+warning)
	}
	moved := fmt.Sprintf("to %s, with %s.", title(service.Rulebook()), prose.Count(result.Elements, "element"))
	switch {
	case err != nil:
		return "", nil, err
	case !result.Needed:
		return "already on this bundle.", nil, nil
	case result.Foreign && u.only == "":
		return "passed over, as " + diag.Printable(result.Refusals[0]) + ".", nil, nil
	case result.Refusals != nil:
		return "refused, and left as it was.", result.Refusals, errReported
	case u.dryRun:
		return "would be upgraded " + moved, details, nil
	}
	return "upgraded " + moved, details, nil
}
