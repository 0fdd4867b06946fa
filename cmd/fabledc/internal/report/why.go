package report

import (
	"fmt"
	"io"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/scenario"
)

// Why writes how the value at a path was reached, going down through every derived field that it rests on.
// For a part of a list or object, it explains the field that holds it.
func Why(w io.Writer, play *scenario.Play, path string) error {
	value, err := play.Get(path)
	if err != nil {
		return err
	}
	sheet, inSheet, err := play.Group.Locate(scenario.SplitPath(path))
	if err != nil {
		return err
	}
	t := why{sheet: sheet, tree: play.Group.Tree(sheet), told: map[string]bool{}}
	owner, rest := t.tree.View().Split(inSheet)
	field, _, _ := strings.Cut(rest, ".")
	t.line(0, "%s = %s", path, rulebook.Literal(value))
	if _, isCollection := owner.Collections.Get(field); isCollection {
		t.line(1, "the number of members of %s; no ledger function derives it", field)
	} else if _, isRefs := owner.Refs.Get(field); isRefs {
		t.line(1, "the number of sheets in %s; no ledger function derives it", field)
	} else if err := t.explain(1, runtime.Read{Element: owner.ID, Name: field}); err != nil {
		return err
	}
	_, err = io.WriteString(w, t.text.String())
	return err
}

type why struct {
	sheet string
	tree  *runtime.Tree
	text  strings.Builder
	told  map[string]bool // the paths explained so far
}

func (t *why) explain(depth int, field runtime.Read) error {
	e, err := t.tree.Explain(field.Element, field.Name)
	if err != nil {
		return err
	}
	if len(e.Steps) == 0 {
		t.line(depth, "stored value; no ledger function derives it")
		return nil
	}
	t.line(depth, "stored value %s", rulebook.Literal(e.Stored))
	current := e.Stored
	for _, step := range e.Steps {
		t.line(depth, "%s (%s): %s -> %s", step.Name, step.Function, rulebook.Literal(current), rulebook.Literal(step.Result))
		current = step.Result
		for _, read := range step.Reads {
			if err := t.read(depth+1, read); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *why) read(depth int, read runtime.Read) error {
	path, remark := scenario.PathTo(t.sheet, strings.TrimPrefix(read.Path+"."+read.Name, ".")), ""
	goDown := read.Derived && read.Kind == runtime.ReadCurrent
	switch {
	case read.Kind == runtime.ReadMembers:
		path += ".length"
	case read.Kind == runtime.ReadStored:
		remark = " (its stored value)"
	case goDown && t.told[path]:
		remark, goDown = " (explained above)", false
	}
	t.line(depth, "read %s = %s%s", path, rulebook.Literal(read.Value), remark)
	if !goDown {
		return nil
	}
	t.told[path] = true
	return t.explain(depth+1, read)
}

func (t *why) line(depth int, format string, args ...any) {
	t.text.WriteString(strings.Repeat("  ", depth) + diag.Printable(fmt.Sprintf(format, args...)) + "\n")
}
