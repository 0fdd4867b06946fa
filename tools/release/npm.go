package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// install fetches into scratch the packages that a folder's package-lock.json pins, and runs none of their scripts.
func install(folder, scratch string, flags ...string) error {
	for _, name := range []string{"package.json", "package-lock.json"} {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(scratch, name), data, 0o666)
		}
		if err != nil {
			return err
		}
	}
	npm := exec.Command("npm", append([]string{"ci", "--ignore-scripts", "--no-audit", "--no-fund"}, flags...)...)
	npm.Dir = scratch
	if out, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("fetching the packages of %s with npm: %w\n%s", folder, err, out)
	}
	return nil
}
