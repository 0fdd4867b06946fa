package main

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"runtime"

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"fabled.example/fabledc/cmd/fabledc/internal/certs"
	"fabled.example/fabledc/cmd/fabledc/internal/trial"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/server"
)

const operatorVariable = "FABLED_ADMIN_TOKEN"

const defaultBackups = 5

// garbageRoom is held and never touched, so that the collector lets that much more garbage gather.
// A server's live heap is a few megabytes, which it would otherwise mark every few hundred requests.
const garbageRoom = 16 << 20

type serving struct {
	front
	store, logFormat *string
	newToken         bool
	verbose          bool
	backups          int
	limits           server.Limits
}

var serveCommand = command{
	name:      "serve",
	arguments: "[BUNDLE]",
	summary:   "Run campaigns on a bundle",
	help: `The first start prints the operator's link, once: open it to make a campaign and
invite its members. Set ` + operatorVariable + ` to choose that token yourself.
Campaigns keep the bundle that they began with, until 'fabledc upgrade'.
With no bundle it is a score keeper, and --addr :7777 lets phones reach it.

  fabledc serve dist/keeper.fabled
  fabledc serve keeper.fabled --domain table.example.org
  fabledc serve keeper.fabled --addr :7777 --store postgres://fabled@db/fabled`,
	define: func(flags *pflag.FlagSet) runner {
		s := &serving{}
		s.front.define(flags)
		s.store = storeFlag(flags)
		flags.IntVar(&s.backups, "backups", defaultBackups, "keep `N` daily backups beside an SQLite store")
		flags.BoolVar(&s.newToken, "new-token", false, "revoke the operator's token, and print another")
		flags.Float64Var(&s.limits.Rate, "rate", server.DefaultRate, "let one member make `N` requests a second")
		s.logFormat = choiceFlag(flags, "log", "the form of the log on standard error", "text", "json")
		flags.BoolVarP(&s.verbose, "verbose", "v", false, "log every request")
		return s.run
	},
}

func (s *serving) run(out *console, args []string) (err error) {
	options := campaign.Options{
		Store: *s.store, OperatorToken: os.Getenv(operatorVariable), Backups: s.backups,
		Trial: trial.Try, Log: s.logger(out),
	}
	if s.newToken && options.OperatorToken != "" {
		return usagef("--new-token has no effect while %s is set. Change that instead.", operatorVariable)
	} else if !(s.limits.Rate > 0) {
		return usagef("--rate must be above 0.")
	} else if s.backups < 0 {
		return usagef("--backups must be 0 or more.")
	}
	if err := s.check(options.Log); err != nil {
		return err
	}
	if len(args) > 0 {
		if options.Bundle, err = readBundle(args[0]); err != nil {
			return err
		}
	}
	ctx, stop := untilStopped()
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once
	defer s.close()
	if err := s.open(); err != nil {
		return err
	}
	service, err := campaign.Open(ctx, options)
	if err != nil {
		return aboutBundle(err, args...)
	}
	defer service.Close()
	defer runtime.KeepAlive(make([]byte, garbageRoom))
	err = s.serve(ctx, out, service, options)
	options.Log.Info("stopped")
	return err
}

// serve answers until the context ends. It greets the operator once their link would work.
func (s *serving) serve(ctx context.Context, out *console, service *campaign.Service, options campaign.Options) error {
	handler := server.New(service, server.Options{Limits: s.limits, Log: options.Log, Proxies: s.proxies})
	listener, plain := s.listener, http.Handler(http.HandlerFunc(s.redirect))
	var acme *certs.ACME
	if s.files != nil {
		listener = tls.NewListener(listener, s.files.Config())
	} else if s.isSecure() {
		acme = certs.NewACME(s.domain, s.directory, service.Annex().Store)
		listener = tls.NewListener(listener, acme.Config())
	}
	all, serving := errgroup.WithContext(ctx)
	all.Go(func() error { return handler.Serve(serving, listener) })
	if s.plain != nil {
		if acme != nil {
			plain = acme.Answering(plain)
		}
		all.Go(func() error { return handler.ServeBeside(serving, s.plain, plain) })
	}
	all.Go(func() error {
		if acme != nil {
			options.Log.Info("getting the certificate", "name", s.domain)
			if err := acme.Obtain(serving); err != nil {
				return err
			}
			go acme.Watch(serving, options.Log)
		}
		return s.greet(serving, out, service, options)
	})
	if err := all.Wait(); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func (s *serving) logger(out *console) *slog.Logger {
	options := &slog.HandlerOptions{}
	if s.verbose {
		options.Level = slog.LevelDebug
	}
	if *s.logFormat == "json" {
		return slog.New(slog.NewJSONHandler(out.stderr, options))
	}
	return slog.New(slog.NewTextHandler(out.stderr, options))
}

// greet says where the server is, how to sign in, and which campaigns are on another bundle.
func (s *serving) greet(ctx context.Context, out *console, service *campaign.Service, options campaign.Options) (err error) {
	base, addr := s.base(), s.tcpAddr()
	what := "score sheets"
	if book := service.Rulebook(); book != nil {
		what = title(book)
		campaigns, err := service.Campaigns(ctx)
		if err != nil {
			return err
		}
		for _, c := range campaigns {
			if c.Bundle != book.Hash {
				options.Log.Warn("this campaign stays on another bundle until `fabledc upgrade`", "campaign", c.ID, "name", c.Name)
			}
		}
	}
	var token string
	if options.OperatorToken == "" {
		if token, err = service.MakeOperatorToken(s.newToken); err != nil {
			return err
		}
	}
	signIn := "The operator's link was shown at the first start. If it is lost, use --new-token."
	if options.OperatorToken != "" {
		signIn = "The operator's token is that of " + operatorVariable + "."
	} else if token != "" {
		signIn = "Operator's token: " + token +
			"\nOpen this link to sign in, and keep it, as it is not shown again:\n  " + base + server.Link(token)
	}
	phones := ""
	if service.Rulebook() == nil && !s.isSecure() {
		phones = out.forPhones(addr, token, options.OperatorToken != "")
	}
	options.Log.Info("listening", "addr", addr.String())
	return out.printf("Serving %s at %s\n%s\n%s", what, base, signIn, phones)
}
