package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// findProject gives the folder that an optional DIR argument names or, without
// one, the project that holds the working directory.
func findProject(args []string) (string, error) {
	if len(args) > 0 {
		if !source.IsProject(args[0]) {
			return "", usagef("there is no project in %s: it has no %s.", args[0], source.ManifestPath)
		}
		return args[0], nil
	}
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	if root, ok := source.ProjectAbove(dir); ok {
		return root, nil
	}
	return "", usagef("there is no project here: neither this folder nor one above it has %s.\n"+
		"Name the project's folder, or start one with 'fabledc init DIR'.", source.ManifestPath)
}

// withFlag declares --with, and collects its folders.
func withFlag(flags *pflag.FlagSet) *[]string {
	dirs := new([]string)
	flags.Func("with", "add the supplement, or the required rulebook, in `DIR`; may be repeated", func(dir string) error {
		if !source.IsProject(dir) {
			return fmt.Errorf("there is no project there: it has no %s", source.ManifestPath)
		}
		*dirs = append(*dirs, dir)
		return nil
	})
	return dirs
}

// compile checks a project for a command that goes on to play it, and so fails on any error.
// Such a command shows no translated text, so it keeps quiet about what locales lack.
func (c *console) compile(dir string, with []string) (*compiler.Result, error) {
	_, stop := c.progress("Checking")
	result, err := compiler.Compile(dir, with...)
	stop()
	if err != nil {
		return nil, err
	}
	return result, c.report(slices.DeleteFunc(slices.Clone(result.Diagnostics), func(d *diag.Diagnostic) bool {
		return d.Code == compiler.CodeMissingTranslation
	}))
}

// below gives a path from a folder that holds it, with forward slashes.
func below(folder, name string) (string, bool) {
	if real, err := filepath.EvalSymlinks(folder); err == nil {
		folder = real
	}
	relative, err := filepath.Rel(folder, name)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// shortPath gives an absolute path from the working directory, if it lies below that.
func shortPath(name string) string {
	dir, _ := os.Getwd()
	if relative, ok := below(dir, name); ok {
		return relative
	}
	return name
}
