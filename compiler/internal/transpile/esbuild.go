package transpile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"fabled.example/fabledc/bundle"
	"fabled.example/fabledc/compiler/internal/typescript"
)

// namespace keeps esbuild off the disk. Within it a file is known by its number,
// so that no path can reach the script.
const namespace = "rule"

// A run is one call of esbuild.
type run struct {
	files   []*typescript.File
	numbers map[*typescript.File]int
	broken  map[*typescript.File]bool
}

func newRun(files []*typescript.File, broken map[*typescript.File]bool) *run {
	r := &run{files: files, numbers: make(map[*typescript.File]int, len(files)), broken: broken}
	for i, f := range files {
		r.numbers[f] = i
	}
	return r
}

// file finds the file that esbuild calls by that name, or nil for the entry.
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
	var imports, object strings.Builder
	count := 0
	for i, f := range r.files {
		owner := (*typescript.File)(nil)
		for _, export := range f.Functions() {
			if r.broken[f] || r.broken[export.Owner] {
				continue
			}
			if owner != nil && owner != export.Owner {
				fmt.Fprintf(&imports, "} from \"%d\"\n", r.numbers[owner])
			}
			if owner != export.Owner {
				imports.WriteString("import {")
			}
			owner = export.Owner
			fmt.Fprintf(&imports, "%s as f%d,", quote(export.Name), count)
			fmt.Fprintf(&object, "%s: f%d,\n", quote(bundle.FunctionKey(f.Source.Path, export.Name)), count)
			count++
		}
		if owner != nil {
			fmt.Fprintf(&imports, "} from \"%d\"\n", r.numbers[owner])
		}
		if owner != f {
			fmt.Fprintf(&imports, "import \"%d\"\n", i)
		}
	}
	return imports.String() + "throw {\n" + object.String() + "}"
}

// resolve gives the answers that the reader found. Whatever has none stays
// outside the bundle, as its mistake has a report of its own.
func (r *run) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	if args.Namespace != namespace {
		return api.OnResolveResult{Namespace: namespace, Path: args.Path}, nil
	}
	if importer := r.file(args.Importer); args.Kind == api.ResolveJSImportStatement && !r.broken[importer] {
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
