package golden

import (
	"archive/zip"
	"bufio"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func runIn(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func contents(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// worksAlone starts, builds and serves a game in an empty folder.
func worksAlone(t *testing.T, fabledc string) {
	dir := t.TempDir()
	runIn(t, dir, nil, fabledc, "init", "game")
	runIn(t, dir, nil, fabledc, "build", "game")
	serve := exec.CommandContext(t.Context(), fabledc, "serve", "game/dist/game.fabled", "--addr", "127.0.0.1:0")
	serve.Dir = dir
	printed, err := serve.StdoutPipe()
	if err == nil {
		err = serve.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = serve.Wait() }) // it is killed when the test ends
	address, pattern := "", regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	for lines := bufio.NewScanner(printed); address == "" && lines.Scan(); {
		address = pattern.FindString(lines.Text())
	}
	page, err := http.Get(address + "/")
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	if body, _ := io.ReadAll(page.Body); page.StatusCode != http.StatusOK || !bytes.Contains(body, []byte("<html")) {
		t.Errorf("the home page is %s: %s", page.Status, body)
	}
}

func TestGoInstall(t *testing.T) {
	bin := t.TempDir()
	runIn(t, repoRoot, []string{"GOBIN=" + bin}, "go", "install", "./cmd/fabledc")
	worksAlone(t, filepath.Join(bin, "fabledc"))
}

func TestReleaseArchive(t *testing.T) {
	first, second, unpacked := t.TempDir(), t.TempDir(), t.TempDir()
	for _, dir := range []string{first, second} {
		runIn(t, repoRoot, nil, "make", "dist", "VERSION=1.2.3", "TARGETS="+runtime.GOOS+"/"+runtime.GOARCH, "DIST="+dir)
	}
	name := fmt.Sprintf("fabledc_1.2.3_%s_%s.tar.gz", runtime.GOOS, runtime.GOARCH)
	const extension = "fabledc_1.2.3.vsix"
	sums := fmt.Sprintf("%x  %s\n%x  %s\n",
		sha256.Sum256(contents(t, first, name)), name, sha256.Sum256(contents(t, first, extension)), extension)
	if sums != string(contents(t, second, "checksums.txt")) {
		t.Errorf("a second run did not give %s", sums)
	}
	checkExtension(t, contents(t, first, extension))
	runIn(t, unpacked, nil, "tar", "-xzf", filepath.Join(first, name))
	for _, part := range []string{"==== Go:", "dop251/goja", "evanw/esbuild", "==== Lucide"} {
		if !bytes.Contains(contents(t, unpacked, "THIRD-PARTY-LICENSES"), []byte(part)) {
			t.Errorf("the licences lack %s", part)
		}
	}
	fabledc := filepath.Join(unpacked, "fabledc")
	if got := runIn(t, unpacked, nil, fabledc, "version"); got != "fabledc 1.2.3\n" {
		t.Errorf("got %q", got)
	}
	worksAlone(t, fabledc)

	if !bytes.Contains(contents(t, unpacked, "typescript/LICENSE"), []byte("Apache License")) {
		t.Error("TypeScript comes without its licence")
	}
	runIn(t, unpacked, nil, fabledc, "init", "game")
	const mistyped = "export const count: number = [1].includes(2);\n"
	if err := os.WriteFile(filepath.Join(unpacked, "game", "rules", "count.ts"), []byte(mistyped), 0o644); err != nil {
		t.Fatal(err)
	}
	if said := runIn(t, unpacked, []string{"PATH="}, fabledc, "check", "game", "--format", "json"); !strings.Contains(said, "TS2322") {
		t.Errorf("with no Node.js, check did not find the mistyped constant: %s", said)
	}
}

func checkExtension(t *testing.T, vsix []byte) {
	files := ok(zip.NewReader(bytes.NewReader(vsix), int64(len(vsix))))(t)
	for name, want := range map[string]string{
		"extension.vsixmanifest":             `Version="1.2.3"`,
		"extension/package.json":             `"version": "1.2.3"`,
		"extension/extension.js":             "textDocument/publishDiagnostics",
		"extension/THIRD-PARTY-LICENSES.txt": "==== vscode-languageclient",
	} {
		if text, err := fs.ReadFile(files, name); !bytes.Contains(text, []byte(want)) {
			t.Errorf("the extension's %s lacks %s (%v)", name, want, err)
		}
	}
}
