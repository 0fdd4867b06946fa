package transpile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"fabled.example/fabledc/compiler/internal/typescript"
	"fabled.example/fabledc/internal/rulebook"
)

// namespace keeps esbuild off the disk. Within it a file is known by its number,
// so that no path can reach the script.
const namespace = "rule"

// A run is one call of esbuild.
type run struct {
	files   []*typescript.File
	numbers map[*typescript.File]int // their places in files
	broken  map[*typescript.File]bool
}

func newRun(files []*typescript.File, broken map[*typescript.File]bool) *run {
	r := &run{files: files, numbers: make(map[*typescript.File]int, len(files)), broken: broken}
	for i, f := range files {
		r.numbers[f] = i
	}
	return r
}

// file finds what esbuild calls by that name, or nil for the entry.
func (r *run) file(name string) *typescript.File {
	i, err := strconv.Atoi(strings.TrimPrefix(name, namespace+":"))
	if err != nil {
		return nil
	}
	return r.files[i]
}

func (r *run) esbuild() api.BuildResult {
	return api.Build(api.BuildOptions{
		Stdin:             &api.StdinOptions{Contents: r.entry(), Loader: api.LoaderJS},
		Bundle:            true,
		Format:            api.FormatESModule,
		Platform:          api.PlatformNeutral,
		Target:            api.ES2022,
		Supported:         map[string]bool{"top-level-await": false},
		Charset:           api.CharsetASCII,
		TreeShaking:       api.TreeShakingFalse,
		IgnoreAnnotations: true,
		LegalComments:     api.LegalCommentsNone,
		TsconfigRaw:       "{}",
		Banner:            map[string]string{"js": opening},
		Outfile:           "rules.js",
		Sourcemap:         api.SourceMapExternal,
		SourcesContent:    api.SourcesContentExclude,
		LogLevel:          api.LogLevelSilent,
		LogOverride:       map[string]api.LogLevel{"import-is-undefined": api.LogLevelError},
		Plugins: []api.Plugin{{Name: "project", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: "^"}, r.resolve)
			build.OnLoad(api.OnLoadOptions{Filter: "^"}, r.load)
		}}},
	})
}

// entry imports every file, and ends with the object of all functions. It
// throws that object, since a module cannot return it; see [run.code].
func (r *run) entry() string {
	clauses := make([][]byte, len(r.files))
	var object []byte
	count := 0
	for _, f := range r.files {
		for _, export := range f.Functions() {
			if !r.broken[f] && !r.broken[export.Owner] {
				n := r.numbers[export.Owner]
				clauses[n] = fmt.Appendf(clauses[n], "%s as f%d,", quote(export.Name), count)
				object = fmt.Appendf(object, "%s: f%d,\n", quote(rulebook.FunctionKey(f.Source.Bundled(), export.Name)), count)
				count++
			}
		}
	}
	var entry strings.Builder
	for n, clause := range clauses {
		fmt.Fprintf(&entry, "import {%s} from \"%d\"\n", clause, n)
	}
	fmt.Fprintf(&entry, "throw {\n%s}", object)
	return entry.String()
}

// resolve follows imports as package typescript linked them. One that leads
// nowhere is marked external, as it has been reported already.
func (r *run) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	switch importer := r.file(args.Importer); {
	case args.Kind != api.ResolveJSImportStatement:
	case importer == nil:
		return api.OnResolveResult{Namespace: namespace, Path: args.Path}, nil
	case !r.broken[importer]:
		for _, from := range importer.Imports {
			if from.Specifier == args.Path && !r.broken[from.Target] {
				return api.OnResolveResult{Namespace: namespace, Path: strconv.Itoa(r.numbers[from.Target])}, nil
			}
		}
	}
	return api.OnResolveResult{External: true, Path: "missing"}, nil
}

func (r *run) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	f := r.file(args.Path)
	// esbuild would obey this comment. The escape means the same within a string.
	text := strings.ReplaceAll(f.Source.Text, " sourceMappingURL=", ` sourceMappingURL\x3d`)
	if !f.HasExports() && f.Syntax == nil {
		text += "\nexport {};" // or esbuild may take it for CommonJS
	}
	return api.OnLoadResult{Contents: &text, Loader: api.LoaderTS}, nil
}
