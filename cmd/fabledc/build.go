package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
)

var buildCommand = command{
	name:      "build",
	arguments: "[DIR]",
	summary:   "Check and test a project, then write its bundle",
	help: `The bundle is the one file that a server needs, and the same sources always give
the same bytes. A build that fails leaves the previous bundle as it was.
DIR defaults to the project that holds the working directory.

  fabledc build
  fabledc build games/keeper -o keeper.fabled`,
	define: func(flags *pflag.FlagSet) runner {
		output := flags.StringP("output", "o", "", "write the bundle to `FILE` (default DIR/dist/<id>.fabled)")
		p := new(passFlags)
		p.Replay = true
		p.Output = func(usual string) (string, error) {
			name := cmp.Or(*output, shortPath(usual))
			return name, replaceable(name)
		}
		return p.define(flags)
	},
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
