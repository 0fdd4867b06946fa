package compiler

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"fabled.example/fabledc/diag"
)

var rewrite = flag.Bool("update", false, "rewrite the diagnostics that testdata/cases expects")

// TestCases compiles changed copies of testdata/camp.txtar. A case starts with
// "=== its title", and then has any of:
//
//	in PATH: OLD => NEW    replaces the first OLD in a file
//	remove PATH
//	> DIAGNOSTIC           one line for each that the run must give, and no others
//	-- PATH --             a whole file, on the lines that follow
func TestCases(t *testing.T) {
	names, err := filepath.Glob("testdata/cases/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatal("no cases", err)
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txt"), func(t *testing.T) {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			cases := strings.Split("\n"+string(text), "\n=== ")[1:]
			for i, text := range cases {
				title, body, _ := strings.Cut(text, "\n")
				t.Run(title, func(t *testing.T) { cases[i] = "=== " + title + "\n" + runCase(t, body) })
			}
			if *rewrite && !t.Failed() {
				if err := os.WriteFile(name, []byte(strings.Join(cases, "\n")), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

// runCase returns the case with the diagnostics that it gave.
func runCase(t *testing.T, body string) string {
	archive := txtar.Parse([]byte(strings.TrimRight(body, "\n") + "\n"))
	files := camp(t)
	for _, f := range archive.Files {
		files[f.Name] = string(f.Data)
	}
	var changes, want string
	for line := range strings.Lines(string(archive.Comment)) {
		if strings.HasPrefix(line, "> ") {
			want += line
		} else if line != "\n" {
			changes += line
			files.change(t, strings.TrimSpace(line))
		}
	}
	got := summary(files.compile(t).Diagnostics)
	if diff := cmp.Diff(want, got); diff != "" && !*rewrite {
		t.Errorf("diagnostics (-want +got):\n%s", diff)
	}
	archive.Comment = []byte(changes + got)
	return string(txtar.Format(archive))
}

func summary(diags diag.List) string {
	var b strings.Builder
	for _, d := range diags {
		fmt.Fprintf(&b, "> %s %s: %s", d.At, d.Code, d.Message)
		if d.Near != "" {
			fmt.Fprintf(&b, " (near %s)", d.Near)
		}
		for _, note := range d.Notes {
			fmt.Fprintf(&b, " (also %s)", note.At)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// A folder holds a project's files by path.
type folder map[string]string

func camp(t testing.TB) folder {
	archive, err := txtar.ParseFile("testdata/camp.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := folder{}
	for _, f := range archive.Files {
		files[f.Name] = string(f.Data)
	}
	return files
}

func (f folder) change(t testing.TB, line string) {
	t.Helper()
	if path, ok := strings.CutPrefix(line, "remove "); ok && f[path] != "" {
		delete(f, path)
		return
	}
	path, edit, _ := strings.Cut(strings.TrimPrefix(line, "in "), ": ")
	old, replacement, ok := strings.Cut(edit, " =>")
	if !ok || !strings.Contains(f[path], old) {
		t.Fatalf("cannot apply %q", line)
	}
	f[path] = strings.Replace(f[path], old, strings.TrimPrefix(replacement, " "), 1)
}

func (f folder) write(t testing.TB, dir string) string {
	for _, path := range slices.Sorted(maps.Keys(f)) {
		name := filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(f[path]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (f folder) compile(t testing.TB) *Result {
	t.Helper()
	return compileSoundly(t, f.write(t, t.TempDir()))
}

// compileSoundly wants what holds for every project: a bundle or an error, and a source line for each place.
func compileSoundly(t testing.TB, dir string, with ...string) *Result {
	t.Helper()
	result, err := Compile(dir, with...)
	if err != nil {
		t.Fatal(err)
	}
	if (result.Rulebook == nil) != result.Diagnostics.HasErrors() {
		t.Errorf("rulebook %v with the diagnostics\n%s", result.Rulebook, summary(result.Diagnostics))
	}
	for _, d := range result.Diagnostics {
		if d.At.Path == "" || d.At.Column > 1 && d.At.Text == "" {
			t.Errorf("no source line for %s", summary(diag.List{d}))
		}
	}
	return result
}
