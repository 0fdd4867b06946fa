package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/dev"
	"fabled.example/fabledc/diag"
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
			return func(out *console, args []string) error { return runDev(out, args, *addr) }
		},
	}
}

func runDev(out *console, args []string, addr string) error {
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
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("cannot listen on %s: %w\nChoose another address with --addr.", addr, err)
	}
	defer listener.Close()
	fmt.Fprintf(out.stdout, "Play at http://%s\n", listener.Addr())
	return dev.Serve(ctx, dir, listener, dev.Options{
		Child: func() *exec.Cmd {
			child := exec.Command(self, "dev-build", "--", dir)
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
		arguments: "DIR",
		summary:   "Build a project each time that dev asks",
		hidden:    true,
		define: func(*pflag.FlagSet) runner {
			return func(out *console, args []string) error {
				signal.Ignore(os.Interrupt) // the parent ends this process
				debug.SetGCPercent(-1)      // it collects between builds
				debug.SetMemoryLimit(2 * mostHeadroom)
				dev.Build(args[0], out.compileOrExit, os.Stdin, out.stdout)
				return nil
			}
		},
	}
}

// compileOrExit ends the process when a compilation passes the limits, as nothing else can stop it.
func (c *console) compileOrExit(dir string) (result *compiler.Result, err error) {
	excess := withinLimits(trialTime, trialMemory, func() error {
		result, err = compiler.Compile(dir)
		return nil
	})
	if excess != nil {
		os.Exit(c.exit("fabledc dev", fmt.Errorf("compiling took more than the limit of %v, or of %d MiB", trialTime, trialMemory>>20)))
	}
	return result, err
}
