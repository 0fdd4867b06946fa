package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/cmd/fabledc/internal/editor"
	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/heap"
)

var typesCommand = command{
	name:      "types",
	arguments: "[DIR]",
	summary:   "Write the files that let an editor complete and check a project",
	help: `Writes TypeScript declarations and JSON Schemas into .fabled/, with this project's
names. It adds tsconfig.json and .vscode/settings.json where there are none, and
never changes yours. Run it after a clone, and after you add a Framework, a slot,
a collection or a table. It works on a project that has errors.`,
	define: func(flags *pflag.FlagSet) runner {
		with := withFlag(flags)
		return func(out *console, args []string) error { return runTypes(out, args, *with) }
	},
}

func runTypes(out *console, args, with []string) error {
	dir, err := findProject(args)
	if err != nil {
		return err
	}
	heap.Postpone()
	compiled, err := compiler.Compile(dir, with...)
	if err != nil {
		return err
	}
	if err := writeEditorFiles(out, compiled); err != nil {
		return err
	}
	fmt.Fprintf(out.stdout, "Wrote declarations and schemas to %s.\n",
		diag.Printable(shortPath(filepath.Join(compiled.Project.Dir, editor.Folder))))
	if compiled.Diagnostics.HasErrors() {
		fmt.Fprintln(out.stdout, "The project has errors, so some names may be missing. 'fabledc check' lists them.")
	}
	return nil
}

func writeEditorFiles(out *console, compiled *compiler.Result) error {
	project, err := os.OpenRoot(compiled.Project.Dir)
	if err != nil {
		return err
	}
	defer project.Close()
	if err := editor.Refresh(project, compiled); err != nil {
		return err
	}
	advice, err := editor.Connect(project)
	for _, line := range advice {
		fmt.Fprintln(out.stdout, line)
	}
	return err
}
