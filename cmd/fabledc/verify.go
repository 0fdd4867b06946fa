package main

import (
	"context"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/archive"
	"fabled.example/fabledc/internal/prose"
)

var verifyCommand = command{
	name:    "verify",
	summary: "Replay a store's ledgers, and compare them with what is stored",
	help: `Every entry is run again with its recorded dice, on the bundle that it names.
The exit status is 1 if anything differs, bar what an earlier release worked out
otherwise, which gets a note. Servers may stay running.

  fabledc verify --store fabled.db`,
	define: func(flags *pflag.FlagSet) runner {
		store := storeFlag(flags)
		only := flags.String("campaign", "", "only the campaign with this `ID` or name")
		return func(out *console, _ []string) error {
			return readStore(*store, func(ctx context.Context, service *campaign.Service) error {
				return eachCampaign(ctx, out, service, *only, verifyCampaign)
			})
		}
	},
}

func verifyCampaign(ctx context.Context, service *campaign.Service, c campaign.Campaign) (verdict, error) {
	v, err := archive.Verify(ctx, service, c.ID)
	notes := prefixed("note: ", v.Notes)
	if err == nil && v.Differences != nil {
		return verdict{"what is stored differs from its ledger.", append(v.Differences, notes...)}, errReported
	}
	entries, elements := prose.CountAs(v.Entries, "entry", "entries"), prose.CountAs(v.Elements, "element", "elements")
	return verdict{entries + " and " + elements + " agree.", notes}, err
}
