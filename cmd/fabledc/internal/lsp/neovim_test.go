package lsp

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/scenario"
)

// TestNeovimRenamesAFieldOfDelver sets Neovim up with the lines in the docs. testdata/session.lua says what it then does.
func TestNeovimRenamesAFieldOfDelver(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("nvim"); err != nil && os.Getenv("FABLED_REQUIRE_SERVICES") != "1" {
		t.Skip("Neovim is not installed")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	const repository = "../../../../"
	home := t.TempDir()
	dir := filepath.Join(home, "my delver")
	must(os.CopyFS(dir, os.DirFS(repository+"examples/delver")))
	page, err := os.ReadFile(repository + "docs/reference/editors.md")
	must(err)
	setup := filepath.Join(home, "init.lua")
	must(os.WriteFile(setup, regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(page)[1], 0o644))
	self, err := os.Executable()
	must(err)
	must(os.Symlink(self, filepath.Join(home, "fabledc")))
	session, err := filepath.Abs("testdata/session.lua")
	must(err)

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(ctx, "nvim", "--headless", "-n", "-i", "NONE", "-u", setup, "-c", "luafile "+session, "-c", "cquit")
	nvim.Dir = dir
	nvim.Env = append(os.Environ(), role+"=server", "PATH="+home+string(os.PathListSeparator)+os.Getenv("PATH"),
		"XDG_CACHE_HOME="+home, "XDG_STATE_HOME="+home, "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home)
	if said, err := nvim.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}

	built := compilertest.Build(t, dir)
	fields := strings.Join(built.Model.Framework("hero").Fields.Keys(), " ") + " "
	if !strings.Contains(fields, " vitality ") || strings.Contains(fields, " hp ") {
		t.Errorf("a hero has %s", fields)
	}
	outcome := scenario.Run(built.Project, built.Rulebook, built.Scenarios, scenario.Options{})
	if failed := outcome.All(); len(failed) > 0 || !outcome.Goldens {
		t.Errorf("the scenarios and goldens do not pass: %v", failed)
	}
}
