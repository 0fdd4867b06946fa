package transpile

import (
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"fabled.example/fabledc/internal/compiler/typescript"
)

// namespace keeps esbuild off the disk. Within it a file is known by its number,
// so that no path can reach the script.
const namespace = "rule"

// A run is one call of esbuild.
type run struct {
	files   []*typescript.File
	numbers map[*typescript.File]int // their places in files
	broken  map[*typescript.File]bool
	batches []batch
}

func newRun(files []*typescript.File, broken map[*typescript.File]bool) *run {
	r := &run{files: files, numbers: make(map[*typescript.File]int, len(files)), broken: broken}
	for i, f := range files {
		r.numbers[f] = i
	}
	return r
}

// file finds what esbuild calls by that name, or nil for the entry or a batch.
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
	if f == nil {
		return api.OnLoadResult{Contents: new(r.loadBatch(args.Path)), Loader: api.LoaderJS}, nil
	}
	r.batches[r.numbers[f]/batchSize].waiting.Done()
	// esbuild would obey this comment. The escape means the same within a string.
	text := strings.ReplaceAll(f.Source.Text, " sourceMappingURL=", ` sourceMappingURL\x3d`)
	if f.Syntax == nil {
		text += lastExport(f)
	}
	return api.OnLoadResult{Contents: &text, Loader: api.LoaderTS}, nil
}

// lastExport ends a file, and adds nothing to the script. It keeps esbuild from taking the file for CommonJS, and from
// dropping an import that only dead code uses, such as that under if (false), while it keeps that code.
func lastExport(f *typescript.File) string {
	var clause strings.Builder
	for _, name := range f.UsedImports() {
		clause.WriteString(name + ` as "used ` + name + `",`)
	}
	return "\nexport {" + clause.String() + "};"
}
