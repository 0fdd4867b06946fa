package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// typescript fetches the target's native compiler, as package-lock.json pins it, and gives it as the
// folder typescript/. It needs no Node.js to run, as long as its lib folder stays whole.
func (t toolchain) typescript(scratch string) ([]file, error) {
	for _, name := range []string{"package.json", "package-lock.json"} {
		data, err := os.ReadFile(filepath.Join("tools", "release", name))
		if err == nil {
			err = os.WriteFile(filepath.Join(scratch, name), data, 0o666)
		}
		if err != nil {
			return nil, err
		}
	}
	asNPM := strings.NewReplacer("windows", "win32", "amd64", "x64")
	system, processor := asNPM.Replace(t.system), asNPM.Replace(t.processor)
	install := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--os="+system, "--cpu="+processor)
	install.Dir = scratch
	if out, err := install.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("fetching TypeScript with npm: %w\n%s", err, out)
	}
	compiler := os.DirFS(filepath.Join(scratch, "node_modules", "@typescript", "typescript-"+system+"-"+processor))
	var files []file
	err := fs.WalkDir(compiler, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		f := file{name: path.Join("typescript", name), mode: 0o644}
		if strings.TrimSuffix(name, ".exe") == "lib/tsc" {
			f.mode = 0o755
		}
		f.data, err = fs.ReadFile(compiler, name)
		files = append(files, f)
		return err
	})
	return files, err
}
