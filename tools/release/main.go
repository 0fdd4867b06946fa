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
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			log.Fatal(cause.error)
		default:
			panic(cause)
		}
	}()
	release(*version, *out, targets)
}

// A failure is an error on its way to main. A release cannot go on after any, and only removes its scratch folders.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func release(version, out string, targets []string) {
	check(os.MkdirAll(out, 0o777))
	var sums []byte
	write := func(name string, archive []byte) {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
		check(os.WriteFile(filepath.Join(out, name), archive, 0o666))
	}
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		extension, pack := ".tar.gz", packTar
		if system == "windows" {
			extension, pack = ".zip", packZip
		}
		files := toolchain{system, processor}.files(version)
		write(fmt.Sprintf("fabledc_%s_%s_%s%s", version, system, processor, extension), pack(files))
	}
	write("fabledc_"+version+".vsix", packExtension(version))
	check(os.WriteFile(filepath.Join(out, "checksums.txt"), sums, 0o666))
}

// A toolchain runs the go command for one target.
type toolchain struct{ system, processor string }

func (t toolchain) run(args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.system, "GOARCH="+t.processor, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		check(fmt.Errorf("%s/%s: %w", t.system, t.processor, err))
	}
	return string(out)
}

// files builds what one archive holds.
func (t toolchain) files(version string) []file {
	scratch := must(os.MkdirTemp("", "fabledc-release"))
	defer os.RemoveAll(scratch)
	program := "fabledc"
	if t.system == "windows" {
		program += ".exe"
	}
	built := filepath.Join(scratch, program)
	linking := "-ldflags=-s -w -X main.version=" + version
	t.run("build", "-trimpath", "-buildvcs=false", linking, "-o", built, "./cmd/fabledc")
	return append([]file{
		{program, 0o755, read(built)},
		{"LICENSE", 0o644, read("LICENSE")},
		{"README.md", 0o644, read("README.md")},
		{"THIRD-PARTY-LICENSES", 0o644, t.licences()},
	}, t.typescript(scratch)...)
}

func read(path ...string) []byte { return must(os.ReadFile(filepath.Join(path...))) }
