package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/whole"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/archive"
)

var exportCommand = command{
	name:    "export",
	summary: "Write a campaign to one file",
	help: `The file holds the whole ledger, every bundle that it names, and all that is
hidden from players, so keep it private. 'fabledc import' reads it into either
kind of store. Servers may stay running.

  fabledc export --campaign "The Long Night" -o night.campaign`,
	define: func(flags *pflag.FlagSet) runner {
		store := storeFlag(flags)
		wanted := flags.String("campaign", "", "the campaign's `ID` or name, if the store has several")
		output := flags.StringP("output", "o", "", "write to `FILE`, or with - to standard output (default <id>.campaign)")
		return func(out *console, _ []string) error {
			return readStore(*store, func(ctx context.Context, service *campaign.Service) error {
				return exportCampaign(ctx, out, service, *wanted, *output)
			})
		}
	},
}

func exportCampaign(ctx context.Context, out *console, service *campaign.Service, wanted, output string) error {
	chosen, err := chooseCampaigns(ctx, service, wanted)
	if err != nil {
		return err
	} else if len(chosen) != 1 {
		return usagef("the store has %d campaigns. Choose one with --campaign.%s", len(chosen), listCampaigns(chosen))
	}
	write := func(w io.Writer) error { return archive.Export(ctx, service, chosen[0].ID, w) }
	if output == "-" {
		return write(out.stdout)
	}
	name := cmp.Or(output, chosen[0].ID+".campaign")
	if err := writeExport(name, write); err != nil {
		return err
	}
	return out.printf("Exported %s to %s.\n", showCampaign(chosen[0]), name)
}

// writeExport leaves a file that only its owner may read, whole and on disk, and replaces nothing but another export.
func writeExport(name string, write func(io.Writer) error) error {
	if info, err := os.Stat(name); err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !isExport(name)) {
		return usagef("the export would replace %s, which is not one. Give -o another name.", name)
	}
	err := whole.Write(name, 0o600, func(draft *os.File) error { return errors.Join(write(draft), draft.Sync()) })
	if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Op == "open" {
		return fmt.Errorf("%s cannot be written: %w", name, cause.Err)
	}
	return err
}

func isExport(name string) bool {
	start, _ := readStart(name, len(archive.Prefix))
	return string(start) == archive.Prefix
}
