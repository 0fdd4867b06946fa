package transpile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"fabled.example/fabledc/compiler/internal/typescript"
	"fabled.example/fabledc/internal/rulebook"
)

// namespace keeps esbuild off the disk. Within it a module is known by its number,
// so that no path can reach the script.
const namespace = "rule"

// A run is one call of esbuild, to which each group of files is a module.
type run struct {
	files   []*typescript.File
	modules []*typescript.Group
	numbers map[*typescript.File]int // of its module
	broken  map[*typescript.File]bool
}

func newRun(modules []*typescript.Group, broken map[*typescript.File]bool) *run {
	r := &run{modules: modules, numbers: map[*typescript.File]int{}, broken: broken}
	for i, g := range modules {
		for _, f := range g.Files {
			r.files = append(r.files, f)
			r.numbers[f] = i
		}
	}
	return r
}

// module finds what esbuild calls by that name, or nil for the entry.
func (r *run) module(name string) *typescript.Group {
	i, err := strconv.Atoi(strings.TrimPrefix(name, namespace+":"))
	if err != nil {
		return nil
	}
	return r.modules[i]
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
	clauses := make([][]byte, len(r.modules))
	var object []byte
	count := 0
	for _, f := range r.files {
		for _, export := range f.Functions() {
			if !r.broken[f] && !r.broken[export.Owner] {
				n := r.numbers[export.Owner]
				clauses[n] = fmt.Appendf(clauses[n], "%s as f%d,", quote(r.modules[n].Name(export)), count)
				object = fmt.Appendf(object, "%s: f%d,\n", quote(rulebook.FunctionKey(f.Source.Path, export.Name)), count)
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
	switch importer := r.module(args.Importer); {
	case args.Kind != api.ResolveJSImportStatement:
	case importer == nil || importer.Joined:
		return api.OnResolveResult{Namespace: namespace, Path: args.Path}, nil
	case !r.broken[importer.Files[0]]:
		for _, from := range importer.Files[0].Imports {
			if from.Specifier == args.Path && !r.broken[from.Target] {
				return api.OnResolveResult{Namespace: namespace, Path: strconv.Itoa(r.numbers[from.Target])}, nil
			}
		}
	}
	return api.OnResolveResult{External: true, Path: "missing"}, nil
}

func (r *run) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	g := r.module(args.Path)
	f := g.Files[0]
	text := f.Source.Text
	if g.Joined {
		text = g.Text(func(f *typescript.File) int { return r.numbers[f] })
	}
	// esbuild would obey this comment. The escape means the same within a string.
	text = strings.ReplaceAll(text, " sourceMappingURL=", ` sourceMappingURL\x3d`)
	if !f.HasExports() && f.Syntax == nil {
		text += "\nexport {};" // or esbuild may take it for CommonJS
	}
	return api.OnLoadResult{Contents: &text, Loader: api.LoaderTS}, nil
}
