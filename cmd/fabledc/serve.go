package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/server"
)

const operatorVariable = "FABLED_ADMIN_TOKEN"

// garbageRoom is held and never touched, so that the collector lets that much more garbage gather.
// A server's live heap is a few megabytes, which it would otherwise mark every few hundred requests.
const garbageRoom = 16 << 20

type serving struct {
	addr             string
	store, logFormat *string
	newToken         bool
	verbose          bool
	limits           server.Limits
}

func serveCommand() command {
	return command{
		name:      "serve",
		arguments: "[BUNDLE]",
		summary:   "Run campaigns on a bundle",
		help: `The first start prints the operator's link, once: open it to make a campaign and
invite its members. Set ` + operatorVariable + ` to choose that token yourself.
Campaigns keep the bundle that they began with, until 'fabledc upgrade'.
With no bundle it is a score keeper, and --addr :7777 lets phones reach it.

  fabledc serve dist/keeper.fabled
  fabledc serve keeper.fabled --addr :7777 --store postgres://fabled@db/fabled`,
		define: func(flags *pflag.FlagSet) runner {
			s := &serving{}
			flags.StringVar(&s.addr, "addr", "127.0.0.1:7777", "listen on `HOST:PORT`")
			s.store = storeFlag(flags)
			flags.BoolVar(&s.newToken, "new-token", false, "revoke the operator's token, and print another")
			flags.Float64Var(&s.limits.Rate, "rate", server.DefaultRate, "let one member make `N` requests a second")
			s.logFormat = choiceFlag(flags, "log", "the form of the log on standard error", "text", "json")
			flags.BoolVarP(&s.verbose, "verbose", "v", false, "log every request")
			return s.run
		},
	}
}

func (s *serving) run(out *console, args []string) (err error) {
	options := campaign.Options{Store: *s.store, OperatorToken: os.Getenv(operatorVariable), Trial: tryBundle, Log: s.logger(out)}
	if s.newToken && options.OperatorToken != "" {
		return usagef("--new-token has no effect while %s is set. Change that instead.", operatorVariable)
	} else if !(s.limits.Rate > 0) {
		return usagef("--rate must be above 0.")
	}
	if len(args) > 0 {
		if options.Bundle, err = readBundle(args[0]); err != nil {
			return err
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once
	listener, err := listen(s.addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	service, err := campaign.Open(ctx, options)
	if err != nil {
		return aboutBundle(err, args...)
	}
	defer service.Close()
	if err := s.greet(ctx, out, service, options, listener.Addr().(*net.TCPAddr)); err != nil {
		return err
	}
	defer runtime.KeepAlive(make([]byte, garbageRoom))
	err = server.New(service, server.Options{Limits: s.limits, Log: options.Log}).Serve(ctx, listener)
	options.Log.Info("stopped")
	return err
}

func listen(addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w\nChoose another address with --addr.", addr, err)
	}
	return listener, nil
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
func (s *serving) greet(
	ctx context.Context, out *console, service *campaign.Service, options campaign.Options, addr *net.TCPAddr,
) (err error) {
	base := "http://" + addr.String()
	if addr.IP.IsUnspecified() {
		base = fmt.Sprintf("http://localhost:%d", addr.Port)
	}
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
	if service.Rulebook() == nil {
		phones = out.forPhones(addr, token, options.OperatorToken != "")
	}
	options.Log.Info("listening", "addr", addr.String())
	_, err = fmt.Fprintf(out.stdout, "Serving %s at %s\n%s\n%s", what, base, signIn, phones)
	return err
}
