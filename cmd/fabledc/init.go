package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/starter"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
)

func initCommand() command {
	return command{
		name:      "init",
		arguments: "DIR",
		summary:   "Start a project: a small game that works, with its tests",
		help: `Writes a game with scenarios and goldens, a .gitignore, files for editors and a
workflow for GitHub Actions. The game is named after DIR, which is made if need be.
No file is ever overwritten.

  fabledc init my-game
  fabledc init .`,
		define: func(*pflag.FlagSet) runner { return runInit },
	}
}

func runInit(out *console, args []string) error {
	if args[0] == "" {
		return usagef("DIR is empty. Write . for this folder.")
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
	kept, err := starter.Write(folder, filepath.Base(dir))
	if err != nil {
		return fmt.Errorf("no project can be started in %s: %w. Choose a new or empty folder.", args[0], err)
	}
	for _, name := range kept {
		fmt.Fprintf(out.stdout, "Your %s is kept as it is.\n", name)
	}
	compiled, err := compiler.Compile(dir)
	if err == nil {
		err = writeEditorFiles(out, compiled)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out.stdout, `Started the game %s in %s. In that folder:

  fabledc test --watch    replays its scenarios each time you save
  fabledc dev             plays it in your browser
  fabledc fuzz            looks for broken rules
`, compiled.Model.ID, diag.Printable(args[0]))
	return err
}
