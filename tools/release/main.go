// Command release writes fabledc's archives, its extension for VS Code and their checksums. The same
// sources and Go release give the same bytes on any machine. Run it from the repository's root.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	version := flag.String("version", "", "the version that the archives and the program carry")
	out := flag.String("o", "dist", "the folder to write to")
	flag.Parse()
	log.SetFlags(0)
	if *version == "" || flag.NArg() == 0 {
		log.Fatal("usage: release -version VERSION [-o DIR] OS/ARCH...")
	}
	targets := strings.Fields(strings.ReplaceAll(strings.Join(flag.Args(), " "), ",", " "))
	if err := release(*version, *out, targets); err != nil {
		log.Fatal(err)
	}
}

func release(version, out string, targets []string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	write := func(name string, archive []byte) error {
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
		return os.WriteFile(filepath.Join(out, name), archive, 0o666)
	}
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		t := toolchain{system, processor}
		files, err := t.files(version)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		extension, pack := ".tar.gz", packTar
		if system == "windows" {
			extension, pack = ".zip", packZip
		}
		archive, err := pack(files)
		if err != nil {
			return err
		}
		name := fmt.Sprintf("fabledc_%s_%s_%s%s", version, system, processor, extension)
		if err := write(name, archive); err != nil {
			return err
		}
	}
	vsix, err := packExtension(version)
	if err != nil {
		return err
	}
	if err := write("fabledc_"+version+".vsix", vsix); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), []byte(sums.String()), 0o666)
}

// A toolchain runs the go command for one target.
type toolchain struct{ system, processor string }

func (t toolchain) run(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.system, "GOARCH="+t.processor, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return string(out), err
}

// files builds what one archive holds.
func (t toolchain) files(version string) ([]file, error) {
	scratch, err := os.MkdirTemp("", "fabledc-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := "fabledc"
	if t.system == "windows" {
		program += ".exe"
	}
	built := filepath.Join(scratch, program)
	linking := "-ldflags=-s -w -X main.version=" + version
	if _, err := t.run("build", "-trimpath", "-buildvcs=false", linking, "-o", built, "./cmd/fabledc"); err != nil {
		return nil, err
	}
	files := []file{{name: program, mode: 0o755}, {name: "LICENSE", mode: 0o644}, {name: "README.md", mode: 0o644}}
	for i, from := range []string{built, "LICENSE", "README.md"} {
		if files[i].data, err = os.ReadFile(from); err != nil {
			return nil, err
		}
	}
	notices, err := t.licences()
	if err != nil {
		return nil, err
	}
	files = append(files, file{"THIRD-PARTY-LICENSES", 0o644, notices})
	compiler, err := t.typescript(scratch)
	return append(files, compiler...), err
}
