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
func (t toolchain) licences() (text []byte) {
	modules := t.run("list", "-deps", "-f",
		"{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", "./cmd/fabledc")
	parts := slices.Compact(slices.Sorted(strings.Lines(modules)))
	isLicence := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)
	isOther := func(e os.DirEntry) bool { return e.IsDir() || !isLicence.MatchString(e.Name()) }
	for _, part := range append(parts, "Go\t"+t.run("env", "GOROOT")) {
		name, dir, _ := strings.Cut(strings.TrimSpace(part), "\t")
		entries := slices.DeleteFunc(must(os.ReadDir(dir)), isOther)
		if len(entries) == 0 {
			check(fmt.Errorf("%s has no licence file in %s", name, dir))
		}
		for _, entry := range entries {
			text = appendTerms(text, name+": "+entry.Name(), read(dir, entry.Name()))
		}
	}
	return fmt.Appendf(text, "==== Lucide icons\n\n%s\n", icons.Licence())
}

// packageLicences gathers the terms of the packages in a folder of npm's.
func packageLicences(modules string) (text []byte) {
	for _, name := range must(filepath.Glob(filepath.Join(modules, "*", "L[iI][cC][eE][nN]*"))) {
		text = appendTerms(text, filepath.Base(filepath.Dir(name)), read(name))
	}
	return text
}

func appendTerms(text []byte, heading string, terms []byte) []byte {
	return fmt.Appendf(text, "==== %s\n\n%s\n\n", heading, bytes.TrimSpace(terms))
}
