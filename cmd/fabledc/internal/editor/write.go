package editor

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// Folder is where a project keeps the files that are made for editors.
const Folder = ".fabled"

// The files that tie an editor to Folder. Once they exist they are the author's.
const (
	TSConfig     = "tsconfig.json"
	settingsFile = ".vscode/settings.json"
)

//go:embed files
var fixed embed.FS

// Refresh brings Folder up to date with a build, whose model may be partial. It leaves a file
// that is current untouched, and follows no link out of the project.
func Refresh(project *os.Root, compiled *compiler.Result) error {
	files := map[string][]byte{}
	for name, data := range typeFiles(compiled.Model, compiled.Project, "../") {
		files[Folder+"/"+name] = data
	}
	for _, k := range kinds() {
		files[k.path()] = k.schema(k.title)
	}
	if err := project.MkdirAll(Folder, 0o777); err != nil {
		return err
	}
	for name, data := range files {
		if old, _ := project.ReadFile(name); bytes.Equal(old, data) {
			continue
		}
		// Removing first replaces a link, where writing would overwrite what it leads to.
		if err := project.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := project.WriteFile(name, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// typeFiles are what tsc needs, by name. root leads from their folder to the project's, and ends in a slash.
func typeFiles(model *rulebook.Rulebook, project *source.Project, root string) map[string][]byte {
	files := map[string][]byte{"project.d.ts": declarations(model, project, root)}
	entries, _ := fixed.ReadDir("files") // embedded
	for _, entry := range entries {
		files[entry.Name()], _ = fixed.ReadFile("files/" + entry.Name())
	}
	files[TSConfig] = withParts(files[TSConfig], model.Parts, root)
	files["bindings.d.ts"] = append(files["bindings.d.ts"], binding.Declarations()...)
	return files
}

// withParts tells TypeScript where the other parts lie, whose rules are imported by their ids.
func withParts(config []byte, parts []*rulebook.Component, root string) []byte {
	var paths []byte
	for _, part := range parts {
		paths = fmt.Appendf(paths, "      %s: [%s],\n", quote(part.ID+"/*"), quote(root+part.Folder+"*"))
	}
	if paths == nil {
		return config
	}
	const options = "\"compilerOptions\": {\n"
	return bytes.Replace(config, []byte(options), fmt.Appendf(nil, "%s    \"paths\": {\n%s    },\n", options, paths), 1)
}

// Connect writes TSConfig and the settings of VS Code where they are missing. For each of the
// author's own that does not use Folder yet, it says what to add.
func Connect(project *os.Root) (advice []string, err error) {
	settings := vscodeSettings()
	const extends = `"extends": "./` + Folder + `/tsconfig.json"`
	for _, file := range []struct{ name, text, advice string }{
		{TSConfig, "{\n  " + extends + "\n}\n", "To use the declarations, add " + extends + " to it."},
		{settingsFile, string(settings), `To use the schemas, list ` + Folder + `/*.schema.json under "json.schemas" ` +
			`in it, or name one with "$schema" in a file.`},
	} {
		err := Create(project, file.name, []byte(file.text))
		if !errors.Is(err, fs.ErrExist) && err != nil {
			return nil, err
		}
		if own, _ := project.ReadFile(file.name); !bytes.Contains(own, []byte(Folder)) {
			advice = append(advice, "Your "+file.name+" is kept as it is. "+file.advice)
		}
	}
	return advice, nil
}

// Create writes a new file and its folders. Where there is one already, its error is [fs.ErrExist].
func Create(project *os.Root, name string, data []byte) error {
	if err := project.MkdirAll(path.Dir(name), 0o777); err != nil {
		return errors.New("the folder " + path.Dir(name) + " cannot be made: " + err.Error())
	}
	file, err := project.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
