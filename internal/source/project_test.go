package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fabled.example/fabledc/diag"
)

// project makes files, and links where a name holds " -> ".
func project(t *testing.T, names ...string) *Project {
	dir := filepath.Join(t.TempDir(), "project")
	for _, name := range names {
		name, target, link := strings.Cut(name, " -> ")
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil && link {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte("12345"), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	p, err := OpenProject(dir)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestListSkipsLitterAndStaysInside(t *testing.T) {
	p := project(t, "../secret.ts", "lib/c.ts", "rules/b.ts", "rules/a/z.TS", "rules/.b.ts", "rules/b.ts~", "rules/notes.md",
		"rules/.#b.ts -> nobody@host", "rules/loop -> .", "rules/lib -> ../lib", "rules/out.ts -> ../../secret.ts", "Tables/a.json")
	var diags diag.List
	names, _ := p.List("rules", ".ts", &diags)
	if want := []string{"rules/a/z.TS", "rules/b.ts", "rules/lib/c.ts"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
	if _, exists := p.List("tables", ".json", &diags); exists || summary(diags) != "0:0 outside-project; 0:0 path-case" {
		t.Errorf("got %v and %s", exists, summary(diags))
	}
}

func TestAnOverlayReplacesFilesAndAddsUnsavedOnes(t *testing.T) {
	p := project(t, "rules/a.ts", "rules/b.ts")
	texts := map[string]string{}
	for _, name := range []string{"rules/b.ts", "rules/new/c.ts", "../outside.ts"} {
		texts[filepath.Join(p.Dir, name)] = "typed"
	}
	p.Overlay(texts)
	var diags diag.List
	var got []string
	for _, name := range p.ListAll("rules", ".ts", &diags) {
		got = append(got, name+" "+p.Read(name, MaxRuleBytes, &diags).Text)
	}
	want := []string{"rules/a.ts 12345", "rules/b.ts typed", "rules/new/c.ts typed"}
	if !slices.Equal(got, want) || len(diags) > 0 {
		t.Errorf("got %v and %s, want %v", got, summary(diags), want)
	}
}

func TestResolve(t *testing.T) {
	p := project(t, "../out/secret.ts", "rules/hurt.ts", "rules/out -> ../../out")
	for written, want := range map[string]string{
		`.\rules\hurt.ts`:        "rules/hurt.ts",
		"rules/../rules/hurt.ts": "rules/hurt.ts",
		"rules/Hurt.ts":          "0:0 path-case",
		"rules/hrut.ts":          "0:0 missing-file rules/hurt.ts",
		"rule/hurt.ts":           "0:0 missing-file rules/hurt.ts",
		"rules":                  "0:0 missing-file",
		"":                       "0:0 missing-file",
		"../out/secret.ts":       "0:0 outside-project",
		`C:\rules\hurt.ts`:       "0:0 outside-project",
		"/rules/hurt.ts":         "0:0 outside-project",
		"rules/out/secret.ts":    "0:0 outside-project",
	} {
		var diags diag.List
		name, _ := p.Resolve(written, func() diag.Place { return diag.Place{} }, &diags)
		if got := name + summary(diags); got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}

func TestANameIsFoundHoweverItsAccentsAreStored(t *testing.T) {
	const composed, decomposed = "rules/\u00e9t\u00e9/gu\u00e9rir.ts", "rules/e\u0301te\u0301/gue\u0301rir.ts"
	for _, stored := range []string{composed, decomposed} {
		p := project(t, stored)
		var diags diag.List
		if names, _ := p.List("rules", ".ts", &diags); !slices.Equal(names, []string{composed}) {
			t.Errorf("listed %+q", names)
		}
		for _, written := range []string{composed, decomposed} {
			name, _ := p.Resolve(written, func() diag.Place { return diag.Place{} }, &diags)
			if name != composed || p.Read(name, MaxRuleBytes, &diags) == nil {
				t.Errorf("%+q stored as %+q: got %+q and %s", written, stored, name, summary(diags))
			}
		}
	}
}

func TestSizeLimit(t *testing.T) {
	p := project(t, "a.ts")
	var diags diag.List
	if p.Read("a.ts", 5, &diags) == nil || p.Read("a.ts", 4, &diags) != nil || summary(diags) != "0:0 too-large" {
		t.Errorf("got %s", summary(diags))
	}
}
