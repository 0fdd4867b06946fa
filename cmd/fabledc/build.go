package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/report"
	"fabled.example/fabledc/internal/whole"
)

func buildCommand() command {
	return command{
		name:      "build",
		arguments: "[DIR]",
		summary:   "Check and test a project, then write its bundle",
		help: `The bundle is the one file that a server needs, and the same sources always give
the same bytes. A build that fails leaves the previous bundle as it was.
DIR defaults to the project that holds the working directory.

  fabledc build
  fabledc build games/keeper -o keeper.fabled`,
		define: func(flags *pflag.FlagSet) runner {
			p := &pass{replays: true, builds: true}
			flags.StringVarP(&p.output, "output", "o", "", "write the bundle to `FILE` (default DIR/dist/<id>.fabled)")
			return p.define(flags)
		},
	}
}

func writeBundle(compiled *compiler.Result, output string) (*report.Bundle, error) {
	model := compiled.Rulebook.Model()
	if output == "" {
		output = shortPath(compiled.Project.Abs("dist/" + model.ID + ".fabled"))
	}
	if err := replaceable(output); err != nil {
		return nil, err
	}
	if err := whole.WriteFile(output, compiled.Bundle); err != nil {
		return nil, fmt.Errorf("the bundle cannot be written to %s: %w", output, err)
	}
	return &report.Bundle{Path: output, Bytes: len(compiled.Bundle), Hash: model.Hash}, nil
}

// replaceable keeps a slip of the keyboard from putting a bundle in place of a device or of the author's work.
func replaceable(name string) error {
	info, err := os.Stat(name)
	if os.IsPathSeparator(name[len(name)-1]) || err == nil && !info.Mode().IsRegular() {
		return usagef("%s is not an ordinary file. Give -o a file's name, such as dist/game.fabled.", name)
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json", ".ts", ".csv", ".txt", ".md":
		if err == nil {
			return usagef("the bundle would replace %s. Give -o a name that ends in .fabled.", name)
		}
	}
	return nil
}
