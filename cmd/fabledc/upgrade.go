package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/migration"
	"fabled.example/fabledc/internal/prose"
)

type upgrading struct {
	only    string
	options migration.UpgradeOptions
}

var upgradeCommand = command{
	name:      "upgrade",
	arguments: "BUNDLE",
	summary:   "Move campaigns to a new bundle, and migrate their elements",
	help: `Each campaign moves whole or not at all. It is refused if 'fabledc diff' finds
that data would be lost, if an element would break a type or an invariant, or if
one holds a key that a table has lost. A bundle with one more supplement adds it;
one that lacks a supplement is refused, with what would be lost, until --drop.
Open rolls are cancelled, and undo stops at an upgrade. Servers may stay running.

  fabledc upgrade dist/keeper.fabled --dry-run
  fabledc upgrade dist/keeper.fabled --campaign "The Long Night"`,
	define: func(flags *pflag.FlagSet) runner {
		u, store := &upgrading{}, storeFlag(flags)
		flags.StringVar(&u.only, "campaign", "", "only the campaign with this `ID` or name")
		flags.BoolVar(&u.options.DryRun, "dry-run", false, "say what would happen, and change nothing")
		flags.BoolVar(&u.options.Downgrade, "downgrade", false, "allow a bundle of a lower version")
		flags.StringArrayVar(&u.options.Drop, "drop", nil, "discard the fields and elements of the supplement with this `ID`")
		flags.StringArrayVar(&u.options.NotKeys, "not-a-key", nil,
			"this `VALUE`, or what this FRAMEWORK.FIELD holds, only happens to equal a removed key")
		return func(out *console, args []string) error { return u.run(out, *store, args[0]) }
	},
}

func (u *upgrading) run(out *console, store, bundle string) error {
	data, err := readBundle(bundle)
	if err != nil {
		return err
	}
	options := campaign.Options{Store: store, Bundle: data}
	err = withStore(options, func(ctx context.Context, service *campaign.Service) error {
		return eachCampaign(ctx, out, service, u.only, u.upgrade)
	})
	return aboutBundle(err, bundle)
}

func (u *upgrading) upgrade(ctx context.Context, service *campaign.Service, c campaign.Campaign) (verdict, error) {
	result, err := service.Upgrade(ctx, c.ID, u.options)
	moved := fmt.Sprintf("to %s, with %s.", title(service.Rulebook()), prose.Count(result.Elements, "element"))
	warnings := prefixed("warning: this removed sheet cannot follow, and so cannot be restored afterwards: ", result.Warnings)
	losses := prefixed("discarded: ", result.Discards)
	if u.options.DryRun || result.Refusals != nil {
		losses = prefixed("would discard: ", result.Discards)
	}
	warnings = append(warnings, losses...)
	if result.Backup != "" {
		u.options.BackedUp = true
		warnings = append(warnings, "The store was first backed up to "+result.Backup+".")
	}
	switch {
	case err != nil:
		return verdict{}, err
	case !result.Needed:
		return verdict{summary: "already on this bundle."}, nil
	case result.Foreign && u.only == "":
		return verdict{summary: "passed over, as " + result.Refusals[0] + "."}, nil
	case result.Refusals != nil:
		return verdict{"refused, and left as it was.", slices.Concat(result.Refusals, losses, remedies(result))}, errReported
	case u.options.DryRun:
		return verdict{"would be upgraded " + moved, warnings}, nil
	}
	return verdict{"upgraded " + moved, warnings}, nil
}

// remedies names the flags that answer a refusal.
func remedies(result migration.Upgrade) (lines []string) {
	if result.Lower {
		return []string{"To go back to it all the same, add --downgrade."}
	}
	if result.ToDrop != nil {
		drops := strings.Join(prefixed("--drop ", result.ToDrop), " ")
		lines = append(lines, "Build with --with to keep it or, to discard that, add "+drops+".")
	}
	if result.LostIn != nil {
		lines = append(lines,
			`Put the row back, change the value in play, or add a migration whose "source" replaces it.`,
			"If no rule looks it up in that table, add --not-a-key with the value or the field.")
	}
	return lines
}
