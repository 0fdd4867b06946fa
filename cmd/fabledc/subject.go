package main

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/source"
	"fabled.example/fabledc/scenario"
)

const subjectHelp = `SCENARIO is a scenario's file, its path below scenarios/, or its name. FIELD is a
path from the main sheet or from one of the cast, such as hp, lamp.oil or @rat.hp.`

// subject reads the arguments SCENARIO FIELD [DIR]: it compiles the project, finds the
// scenario, and makes sure that the field could exist.
func (c *console) subject(args, with []string) (*compiler.Result, *scenario.Scenario, error) {
	written, field := args[0], args[1]
	dir, err := findProject(args[2:])
	if file, ok := realFile(written); ok && len(args) == 2 {
		if root, ok := source.ProjectAbove(file); ok {
			dir, err = root, nil
			written, _ = below(root, file)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	compiled, err := c.compile(dir, with)
	if err != nil {
		return nil, nil, err
	}
	s, err := findScenario(compiled.Scenarios, written)
	if err != nil {
		return nil, nil, err
	}
	target, wrong := s.Resolve(compiled.Rulebook.Model(), field)
	if wrong != nil {
		return nil, nil, usagef("%s%s", wrong.Message, didYouMean(field, []string{wrong.Near}))
	}
	if len(target.Types) == 0 {
		example := strings.TrimPrefix(field+".name", ".")
		return nil, nil, usagef("%q is an element. Name one of its fields, as in %s.", field, example)
	}
	return compiled, s, nil
}

func realFile(name string) (string, bool) {
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		return "", false
	}
	name, _ = filepath.Abs(name) // the file is there, so its folder is
	dir, err := filepath.EvalSymlinks(filepath.Dir(name))
	return filepath.Join(dir, filepath.Base(name)), err == nil
}

func findScenario(scenarios []*scenario.Scenario, written string) (*scenario.Scenario, error) {
	short := func(name string) string {
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		return strings.TrimSuffix(strings.TrimPrefix(name, scenario.Folder+"/"), ".json")
	}
	var known []string
	var named []*scenario.Scenario
	for _, s := range scenarios {
		if short(s.Path) == short(written) {
			return s, nil
		}
		if s.Name != "" && strings.EqualFold(s.Name, written) {
			named = append(named, s)
		}
		known = append(known, short(s.Path))
	}
	switch len(named) {
	case 0:
		return nil, usagef("there is no scenario %q.%s", written, didYouMean(short(written), known))
	case 1:
		return named[0], nil
	}
	return nil, usagef("both %s and %s have that name. Give the file.", named[0].Path, named[1].Path)
}
