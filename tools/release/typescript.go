package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// typescript fetches the target's native compiler, as package-lock.json pins it, and gives it as the
// folder typescript/. It needs no Node.js to run, as long as its lib folder stays whole.
func (t toolchain) typescript(scratch string) (files []file) {
	asNPM := strings.NewReplacer("windows", "win32", "amd64", "x64")
	system, processor := asNPM.Replace(t.system), asNPM.Replace(t.processor)
	install("tools/release", scratch, "--os="+system, "--cpu="+processor)
	compiler := os.DirFS(filepath.Join(scratch, "node_modules", "@typescript", "typescript-"+system+"-"+processor))
	check(fs.WalkDir(compiler, ".", func(name string, entry fs.DirEntry, err error) error {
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
	}))
	return files
}
