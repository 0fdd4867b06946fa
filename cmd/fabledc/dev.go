package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/dev"
	"fabled.example/fabledc/cmd/fabledc/internal/trial"
	"fabled.example/fabledc/cmd/fabledc/internal/worker"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/heap"
)

var devCommand = command{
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
		with := withFlag(flags)
		return func(out *console, args []string) error { return runDev(out, args, *with, *addr) }
	},
}

func runDev(out *console, args, with []string, addr string) error {
	if err := dev.CheckAddress(addr); err != nil {
		return usagef("%w.", err)
	}
	dir, err := findProject(args)
	if err != nil {
		return err
	}
	ctx, stop := untilStopped()
	defer stop()
	listener, err := listen("--addr", addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	defer runtime.KeepAlive(make([]byte, garbageRoom))
	fmt.Fprintf(out.stdout, "Play at http://%s\n", listener.Addr())
	return dev.Serve(ctx, dir, listener, dev.Options{
		With:  with,
		Child: func() *exec.Cmd { return out.child(append([]string{"dev-build", "--", dir}, with...)...) },
		Tell: func(news string, diags diag.List) {
			_ = out.report(diags) // dev goes on whatever they say
			fmt.Fprintln(out.stderr, diag.Printable(news))
		},
	})
}

// devBuildCommand is the child process of dev.
var devBuildCommand = command{
	name:      "dev-build",
	arguments: "DIR...",
	summary:   "Build a project, with the others, each time that dev asks",
	hidden:    true,
	run:       runDevBuild,
}

func runDevBuild(out *console, dirs []string) error {
	signal.Ignore(os.Interrupt) // the parent ends this process
	heap.Hold()
	builder := dev.Builder{Dir: dirs[0], Compile: func() (result *compiler.Result, err error) {
		exceeded := trial.Within(func() error {
			result, err = compiler.Compile(dirs[0], dirs[1:]...)
			return nil
		})
		if exceeded != nil {
			os.Exit(out.exit("fabledc dev", exceeded))
		}
		return result, err
	}}
	worker.Serve(os.Stdin, out.stdout, builder.Build)
	return nil
}
