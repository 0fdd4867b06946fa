package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
)

// readBundle reads no more of a file than it takes to tell that it is too large.
func readBundle(name string) ([]byte, error) {
	if info, err := os.Stat(name); err != nil {
		return nil, usagef("there is no bundle %s. 'fabledc build' makes one, in dist/.", name)
	} else if info.IsDir() {
		return nil, usagef("%s is a folder, not a bundle. 'fabledc build' makes one, in dist/.", name)
	}
	return readStart(name, rulebook.MaxBytes+1)
}

// readStart reads at most so many bytes of a file.
func readStart(name string, most int) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(most)))
}

// aboutBundle puts the file's name, if there is one, before an error that is the bundle's fault.
func aboutBundle(err error, name ...string) error {
	if len(name) > 0 && errors.As(err, new(campaign.BundleError)) {
		return fmt.Errorf("%s: %w", name[0], err)
	}
	return err
}

// title names a rulebook, and its supplements.
func title(book *rulebook.Rulebook) string {
	names := book.Name + " " + book.Version
	for _, part := range book.Parts {
		if part.ID != book.ID {
			names += " + " + part.Name + " " + part.Version
		}
	}
	return diag.Printable(names)
}
