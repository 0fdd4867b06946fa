package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/starter"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/heap"
)

var initCommand = command{
	name:      "init",
	arguments: "DIR",
	summary:   "Start a project: a small game or supplement that works, with its tests",
	help: `Writes a game with scenarios and goldens, a .gitignore, files for editors and a
workflow for GitHub Actions. The game is named after DIR, which is made if need be.
No file is ever overwritten. With --with, it writes a supplement to that game.

  fabledc init my-game
  fabledc init frost --with my-game
  fabledc init .`,
	define: func(flags *pflag.FlagSet) runner {
		with := withFlag(flags)
		flags.Lookup("with").Usage = "start a supplement to the game in `DIR`"
		return func(out *console, args []string) error { return runInit(out, args, *with) }
	},
}

func runInit(out *console, args, with []string) error {
	if args[0] == "" {
		return usagef("DIR is empty. Write . for this folder.")
	}
	heap.Postpone()
	write, err := chooseStarter(out, with)
	if err != nil {
		return err
	}
	dir, err := filepath.Abs(args[0])
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return err
	}
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	kept, err := write(folder, filepath.Base(dir))
	if err != nil {
		return fmt.Errorf("no project can be started in %s: %w. Choose a new or empty folder.", args[0], err)
	}
	for _, name := range kept {
		fmt.Fprintf(out.stdout, "Your %s is kept as it is.\n", name)
	}
	compiled, err := compiler.Compile(dir, with...)
	if err == nil {
		err = writeEditorFiles(out, compiled)
	}
	if err != nil {
		return err
	}
	if len(with) > 0 {
		return announceSupplement(out, compiled, args[0])
	}
	return out.printf(`Started the game %s in %s. In that folder:

  fabledc test --watch    replays its scenarios each time you save
  fabledc dev             plays it in your browser
  fabledc fuzz            looks for broken rules
`, compiled.Model.ID, diag.Printable(args[0]))
}

// chooseStarter gives what writes a game or, if one is named, a supplement to it.
func chooseStarter(out *console, with []string) (func(folder *os.Root, title string) ([]string, error), error) {
	if len(with) == 0 {
		return starter.Write, nil
	}
	if len(with) > 1 {
		return nil, usagef("a supplement starts from one game. Afterwards, list any others under \"requires\" in its manifest.")
	}
	game, err := out.compile(with[0], nil)
	if err != nil {
		return nil, err
	}
	if game.Model.Entry == "" || game.Model.ID != game.Built().ID {
		return nil, usagef("%s is a supplement. Start from its game, and then add it under \"requires\".", with[0])
	}
	return func(folder *os.Root, title string) ([]string, error) {
		return starter.WriteSupplement(folder, title, game.Model, game.Scenarios)
	}, nil
}

func announceSupplement(out *console, compiled *compiler.Result, dir string) error {
	game := strings.TrimSuffix(compiled.Project.With[0].Root.Shown, "/")
	if strings.ContainsAny(game, " \t") {
		game = `"` + game + `"`
	}
	return out.printf(`Started the supplement %s to %s in %s. In that folder:

  fabledc test --with %[4]s     replays its scenarios, and the game's
  fabledc dev --with %[4]s      plays both in your browser
  fabledc build --with %[4]s    makes one bundle of both

With a copy or a Git submodule of the game in packages/%[2]s, none needs --with.
`, compiled.Built().ID, compiled.Model.ID, diag.Printable(dir), diag.Printable(game))
}
