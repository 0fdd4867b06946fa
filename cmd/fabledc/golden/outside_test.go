package golden

import (
	"fmt"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A fragment is what a page's Go block needs around it to be a function: its imports,
// the values that it takes for granted, and those that it leaves unused.
type fragment struct {
	imports            []string
	parameters, unused string
}

var fragments = map[string]fragment{
	"docs/server.md": {
		[]string{"context", "net/http", module + "campaign", module + "server"},
		"ctx context.Context, data []byte, token string, mux *http.ServeMux, host *http.Server", "err",
	},
	"docs/reference/dice.md":  {[]string{module + "dice"}, "", "roll, odds, err"},
	"docs/reference/skins.md": {[]string{module + "skin"}, "bundled, club []byte, attribute string", "diags, look, warnings"},
}

func (f fragment) around(code string) string {
	text := "package docs\n"
	for _, name := range f.imports {
		text += fmt.Sprintf("import %q\n", name)
	}
	return text + fmt.Sprintf("func _(%s) {\n%s_ = []any{%s}\n}\n", f.parameters, code, f.unused)
}

// An outsider is a module that uses this one, and so cannot import its internal packages.
type outsider struct {
	*testing.T
	dir string
}

func (o outsider) write(name, text string) {
	name = filepath.Join(o.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		o.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		o.Fatal(err)
	}
}

// copyExamples makes a plain package of a public package's Examples, at the same depth.
// It returns a call to each, after a change to the folder from which it finds the example games.
func (o outsider) copyExamples(file string) (imports, tests string) {
	dir := filepath.Dir(file)
	alias := "x" + strings.ReplaceAll(dir, "/", "_")
	text := string(contents(o.T, repoRoot, file))
	o.write(dir+"/examples.go", strings.Replace(text, "package "+filepath.Base(dir)+"_test", "package "+alias, 1))
	parsed, err := parser.ParseFile(token.NewFileSet(), file, text, parser.ParseComments)
	if err != nil {
		o.Fatal(err)
	}
	for _, example := range doc.Examples(parsed) {
		if example.Output == "" {
			o.Errorf("Example%s of %s has no output, so nothing runs it", example.Name, dir)
		}
		tests += fmt.Sprintf("func Example_%s%s() {\n\tenter(%q)\n\t%s.Example%s()\n\t// Output:\n\t// %s\n}\n",
			alias, example.Name, dir, alias, example.Name, strings.ReplaceAll(strings.TrimSpace(example.Output), "\n", "\n\t// "))
	}
	return fmt.Sprintf("import %s %q\n", alias, "elsewhere/"+dir), tests
}

// copyDocs copies a page's Go code.
func (o outsider) copyDocs(page string) {
	for i, b := range blocksOf(o.T, page) {
		if b.language != "go" {
			continue
		}
		f, known := fragments[page]
		switch {
		case page == "docs/reference/go.md" && strings.HasPrefix(b.text, "package main"):
			o.write("main.go", b.text)
		case known:
			o.write(fmt.Sprintf("docs/%s%d.go", strings.ReplaceAll(page, "/", "-"), i), f.around(b.text))
		default:
			o.Errorf("%s has Go code that this test does not know how to build", page)
		}
	}
}

const outsideHarness = `
import "os"
import _ "elsewhere/docs"

var root, _ = os.Getwd()

func enter(dir string) { check(os.Chdir(root + "/" + dir)) }

func Example_goPage() {
	enter(".")
	main()
	// Output:
	// Mira takes 3 damage.
	// hp: 5
}
`

// All of it goes into one test binary, as linking is what takes the time.
func TestAnotherModuleRunsTheDocsAndExamples(t *testing.T) {
	repo, err := filepath.Abs(repoRoot)
	if err != nil {
		t.Fatal(err)
	}
	o := outsider{t, t.TempDir()}
	var imports, tests string
	var covered []string
	err = fs.WalkDir(os.DirFS(repo), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{"internal", "node_modules", "bench", ".git"}, entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case entry.Name() == "example_test.go":
			moreImports, moreTests := o.copyExamples(name)
			imports += moreImports
			tests += moreTests
			covered = append(covered, filepath.Dir(name))
		case strings.HasPrefix(name, "docs/") && strings.HasSuffix(name, ".md"):
			o.copyDocs(name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, public := range []string{"campaign", "compiler", "runtime", "scenario", "server"} {
		if !slices.Contains(covered, public) {
			t.Errorf("%s has no Examples", public)
		}
	}
	o.write("main_test.go", "package main\n"+imports+outsideHarness+tests)
	o.write("go.sum", string(contents(t, repo, "go.sum")))
	if err := os.CopyFS(filepath.Join(o.dir, "examples/keeper"), os.DirFS(repo+"/examples/keeper")); err != nil {
		t.Fatal(err)
	}
	runIn(t, o.dir, nil, filepath.Join(binDir, "fabledc"), "build", "examples/keeper", "-o", "keeper.fabled")
	runIn(t, o.dir, nil, "go", "mod", "init", "elsewhere")
	path := strings.TrimSuffix(module, "/")
	runIn(t, o.dir, nil, "go", "mod", "edit", "-require="+path+"@v0.0.0", "-replace="+path+"="+repo)
	output := runIn(t, o.dir, nil, "go", "test", "-mod=mod", "-vet=off", "-v", ".")
	if passed, all := strings.Count(output, "--- PASS"), strings.Count(outsideHarness+tests, "func Example"); passed != all {
		t.Errorf("%d of %d Examples ran:\n%s", passed, all, output)
	}
}
