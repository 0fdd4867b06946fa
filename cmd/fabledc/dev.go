package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/dev"
	"fabled.example/fabledc/cmd/fabledc/internal/trial"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/heap"
)

func devCommand() command {
	return command{
		name:      "dev",
		arguments: "[DIR]",
		summary:   "Play a project in the browser while you write it",
		help: `Serves the project from source, with a throw-away campaign and no sign-in. Each
save rebuilds it and replays what you have played. The page shows any errors, lets
you view as GM or as a player, and saves a play as a scenario.
DIR defaults to the project that holds the working directory.

  fabledc dev
  fabledc dev examples/delver --addr localhost:8000`,
		define: func(flags *pflag.FlagSet) runner {
			addr := flags.String("addr", "127.0.0.1:7777", "listen on `HOST:PORT`, which must be loopback")
			var with []string
			withFlag(flags, &with)
			return func(out *console, args []string) error { return runDev(out, args, with, *addr) }
		},
	}
}

func runDev(out *console, args, with []string, addr string) error {
	if err := dev.CheckAddress(addr); err != nil {
		return usagef("%w.", err)
	}
	dir, err := findProject(args)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := listen(addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	fmt.Fprintf(out.stdout, "Play at http://%s\n", listener.Addr())
	return dev.Serve(ctx, dir, listener, dev.Options{
		With: with,
		Child: func() *exec.Cmd {
			child := exec.Command(self, append([]string{"dev-build", "--", dir}, with...)...)
			child.Stderr = out.stderr
			return child
		},
		Tell: func(news string, diags diag.List) {
			_ = out.report(diags) // dev goes on whatever they say
			fmt.Fprintln(out.stderr, diag.Printable(news))
		},
	})
}

// devBuildCommand is the child process of dev.
func devBuildCommand() command {
	return command{
		name:      "dev-build",
		arguments: "DIR...",
		summary:   "Build a project, with the others, each time that dev asks",
		hidden:    true,
		define: func(*pflag.FlagSet) runner {
			return func(out *console, args []string) error {
				signal.Ignore(os.Interrupt) // the parent ends this process
				heap.Hold()
				dev.Build(args[0], func(dir string) (*compiler.Result, error) {
					return trial.Compile(dir, func(err error) { os.Exit(out.exit("fabledc dev", err)) }, args[1:]...)
				}, os.Stdin, out.stdout)
				return nil
			}
		},
	}
}
