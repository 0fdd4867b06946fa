package golden

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"fabled.example/fabledc/cmd/fabledc/internal/explain"
)

// unprintable holds the wrong examples that a page cannot show. The base project is their right one.
var unprintable = map[string]txtar.File{
	"text-encoding":     {Name: "rules/act.ts", Data: []byte("// caf\xe9\nexport function act(self: ElementRef): void {}\n")},
	"too-large":         {Name: "rules/act.ts", Data: []byte(strings.Repeat("// a long comment\n", 60_000))},
	"rules-too-complex": {Name: "rules/deep.ts", Data: []byte("export const n = " + strings.Repeat("(", 129) + "1" + strings.Repeat(")", 129) + ";\n")},
}

// beyondProjects are the codes that no project can cause on its own. Their packages test them.
var beyondProjects = []string{"no-typescript", "rule-watchdog", "sandbox-crash", "stored-data"}

// TestCodes runs each code's two examples, and compares all that the wrong one prints with testdata/codes.
func TestCodes(t *testing.T) {
	for _, code := range explain.Codes() {
		if slices.Contains(beyondProjects, code) {
			continue
		}
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			topic := explain.Lookup(code)
			if file, ok := unprintable[code]; ok {
				topic.Command, topic.Wrong = "check", []txtar.File{file}
			}
			if topic.Command == "" {
				t.Fatal("there is no example; add one to unprintable")
			}
			mark := "[" + code + "]"
			wrong := runExample(t, topic, topic.Wrong)
			if !strings.Contains(wrong, mark) {
				t.Fatalf("the wrong example does not report it:\n%s", wrong)
			}
			matchFile(t, filepath.Join("testdata", "codes", code+".txt"), wrong)
			if right := runExample(t, topic, topic.Right); strings.Contains(right, mark) || !strings.HasSuffix(right, "exit status 0\n") {
				t.Errorf("the right example does not pass:\n%s", right)
			}
		})
	}
}

func runExample(t *testing.T, topic *explain.Topic, side []txtar.File) string {
	dir := t.TempDir()
	for _, file := range slices.Concat(explain.Base(), topic.Both, side) {
		name := filepath.Join(dir, file.Name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, file.Data, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command(filepath.Join(binDir, "fabledc"), strings.Fields(topic.Command)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+toolPath(t))
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("$ fabledc %s\n%sexit status %d\n", topic.Command, out, cmd.ProcessState.ExitCode())
}

// matchFile compares text with a committed file, or rewrites that under -update.
func matchFile(t *testing.T, name, text string) {
	if *update {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(name)
	if err != nil {
		t.Fatalf("%v; -update writes it", err)
	}
	if diff := cmp.Diff(string(want), text); diff != "" {
		t.Errorf("%s differs (-file +now); -update accepts this:\n%s", name, diff)
	}
}

func TestCodesAreDeclaredExplainedAndTested(t *testing.T) {
	declared := declaredCodes(t)
	if diff := cmp.Diff(declared, explain.Codes()); diff != "" {
		t.Errorf("-declared +explained:\n%s", diff)
	}
	goldens, err := os.ReadDir("testdata/codes")
	if err != nil {
		t.Fatal(err)
	}
	tested := slices.Clone(beyondProjects)
	for _, golden := range goldens {
		tested = append(tested, strings.TrimSuffix(golden.Name(), ".txt"))
	}
	slices.Sort(tested)
	if diff := cmp.Diff(declared, tested); diff != "" {
		t.Errorf("-declared +tested:\n%s", diff)
	}
}

func declaredCodes(t *testing.T) []string {
	declaration := regexp.MustCompile(`\bdiag\.Code(?:\s+= |\()"([^"]+)"`)
	codes := map[string]bool{}
	err := filepath.WalkDir(repoRoot, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := os.ReadFile(name)
		for _, match := range declaration.FindAllSubmatch(text, -1) {
			codes[string(match[1])] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(maps.Keys(codes))
}
