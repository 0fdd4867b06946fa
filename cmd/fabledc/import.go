package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/archive"
)

var importCommand = command{
	name:      "import",
	arguments: "FILE",
	summary:   "Add an exported campaign to a store",
	help: `The campaign arrives whole or not at all, and its members' links still work.
A store that does not exist yet is made.

  fabledc import night.campaign --store postgres://fabled@db/fabled`,
	define: func(flags *pflag.FlagSet) runner {
		store := storeFlag(flags)
		return func(out *console, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return usagef("%w.", err)
			}
			defer file.Close()
			return withAnyStore(campaign.Options{Store: *store}, func(ctx context.Context, service *campaign.Service) error {
				c, err := archive.Import(ctx, service, file)
				if err != nil {
					return fmt.Errorf("%s: %w", args[0], err)
				}
				return out.printf("Imported %s.\n", showCampaign(c))
			})
		}
	},
}
