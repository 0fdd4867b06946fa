package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/trial"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
)

func storeFlag(flags *pflag.FlagSet) *string {
	return flags.String("store", "fabled.db", "the `STORE` of campaigns: an SQLite file, or a postgres:// URL")
}

type storeWork func(context.Context, *campaign.Service) error

// withStore runs an operator's command on a store that exists.
func withStore(options campaign.Options, work storeWork) error {
	if _, err := os.Stat(options.Store); store.IsFile(options.Store) && errors.Is(err, fs.ErrNotExist) {
		return usagef("there is no store %s. Name the server's with --store.", options.Store)
	}
	return withAnyStore(options, work)
}

// withAnyStore makes the store if there is none.
func withAnyStore(options campaign.Options, work storeWork) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	options.Trial = trial.Try
	service, err := campaign.Open(ctx, options)
	if err != nil {
		return err
	}
	return errors.Join(work(ctx, service), service.Close())
}

// chooseCampaigns finds the campaign with an id or a name, or all of them for "".
func chooseCampaigns(ctx context.Context, service *campaign.Service, wanted string) ([]campaign.Campaign, error) {
	all, err := service.Campaigns(ctx)
	if err != nil || wanted == "" {
		return all, err
	}
	var named []campaign.Campaign
	for _, c := range all {
		if c.ID == wanted {
			return []campaign.Campaign{c}, nil
		} else if c.Name == wanted {
			named = append(named, c)
		}
	}
	switch len(named) {
	case 0:
		return nil, fmt.Errorf("the store has no campaign %q.%s", wanted, listCampaigns(all))
	case 1:
		return named, nil
	}
	return nil, usagef("several campaigns are named %q. Give the id of one.%s", wanted, listCampaigns(named))
}

func listCampaigns(campaigns []campaign.Campaign) string {
	var b strings.Builder
	for _, c := range campaigns {
		b.WriteString("\n  " + showCampaign(c))
	}
	return b.String()
}

func showCampaign(c campaign.Campaign) string { return diag.Printable(c.Name + " (" + c.ID + ")") }

// A verdict is what a command says of one campaign.
type verdict struct {
	summary string
	details []string
}

func prefixed(prefix string, lines []string) (all []string) {
	for _, line := range lines {
		all = append(all, prefix+line)
	}
	return all
}

type campaignWork func(context.Context, *campaign.Service, campaign.Campaign) (verdict, error)

// eachCampaign prints the verdict on each chosen campaign. It goes on after one has failed, and then fails itself.
func eachCampaign(ctx context.Context, out *console, service *campaign.Service, wanted string, work campaignWork) error {
	chosen, failure := chooseCampaigns(ctx, service, wanted)
	if failure == nil && len(chosen) == 0 {
		fmt.Fprintln(out.stdout, "The store has no campaigns.")
	}
	for _, c := range chosen {
		v, err := work(ctx, service, c)
		if err != nil && !errors.Is(err, errReported) {
			v = verdict{summary: "failed: " + err.Error()}
		}
		fmt.Fprintf(out.stdout, "%s: %s\n", showCampaign(c), diag.Printable(v.summary))
		for _, detail := range v.details {
			fmt.Fprintln(out.stdout, "  "+diag.Printable(detail))
		}
		if err != nil {
			failure = errReported
		}
	}
	return failure
}
