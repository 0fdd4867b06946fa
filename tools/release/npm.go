package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// install fetches into scratch the packages that a folder's package-lock.json pins, and runs none of their scripts.
func install(folder, scratch string, flags ...string) {
	for _, name := range []string{"package.json", "package-lock.json"} {
		check(os.WriteFile(filepath.Join(scratch, name), read(folder, name), 0o666))
	}
	npm := exec.Command("npm", append([]string{"ci", "--ignore-scripts", "--no-audit", "--no-fund"}, flags...)...)
	npm.Dir = scratch
	if out, err := npm.CombinedOutput(); err != nil {
		check(fmt.Errorf("fetching the packages of %s with npm: %w\n%s", folder, err, out))
	}
}
