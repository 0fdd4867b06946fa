package main

import (
	"os"
	"os/exec"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/lsp"
)

var lspCommand = command{
	name:    "lsp",
	summary: "Serve an editor: mistakes as you type, completion, hover and rename",
	help: `Speaks the Language Server Protocol on standard input and output. An editor starts
it, and it finds the project of each file that the editor opens.

  fabledc lsp
  fabledc lsp --with ../keeper`,
	define: func(flags *pflag.FlagSet) runner {
		with := withFlag(flags)
		flags.Bool("stdio", true, "changes nothing; some editors pass it")
		_ = flags.MarkHidden("stdio") // it exists
		return func(out *console, _ []string) error {
			home, _ := findProject(nil) // an editor may start it anywhere
			child := func() *exec.Cmd { return out.child("lsp-work") }
			options := lsp.Options{Version: version, With: *with, Home: home, Worker: child}
			return lsp.Serve(os.Stdin, out.stdout, options)
		}
	},
}

// lspWorkCommand is a child process of lsp.
var lspWorkCommand = command{
	name:    "lsp-work",
	summary: "Compile what lsp asks for",
	hidden:  true,
	run: func(out *console, _ []string) error {
		lsp.Work(os.Stdin, out.stdout)
		return nil
	},
}
