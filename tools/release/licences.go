package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fabled.example/fabledc/internal/icons"
)

// licences gathers the terms of all that is linked into the program: Go, each module and the icons.
func (t toolchain) licences() ([]byte, error) {
	modules, err := t.run("list", "-deps", "-f",
		"{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", "./cmd/fabledc")
	if err != nil {
		return nil, err
	}
	root, err := t.run("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	parts := slices.Compact(slices.Sorted(strings.Lines(modules)))
	isLicence := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)
	var text bytes.Buffer
	for _, part := range append(parts, "Go\t"+root) {
		name, dir, _ := strings.Cut(strings.TrimSpace(part), "\t")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return e.IsDir() || !isLicence.MatchString(e.Name()) })
		if len(entries) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s", name, dir)
		}
		for _, entry := range entries {
			terms, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&text, "==== %s: %s\n\n%s\n\n", name, entry.Name(), bytes.TrimSpace(terms))
		}
	}
	fmt.Fprintf(&text, "==== Lucide icons\n\n%s\n", icons.Licence())
	return text.Bytes(), nil
}
