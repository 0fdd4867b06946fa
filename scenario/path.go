package scenario

import (
	"fmt"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/rulebook"
)

// PathTo writes the path of something in a sheet, given the path from that sheet's root.
func PathTo(sheet, rest string) string {
	if sheet == Self {
		return rest
	}
	return joinPath("@"+sheet, rest)
}

// SplitPath cuts a path into the name of the sheet that it starts from, and the rest.
func SplitPath(path string) (sheet, rest string) {
	named, ok := strings.CutPrefix(path, "@")
	if !ok {
		return Self, path
	}
	sheet, rest, _ = strings.Cut(named, ".")
	return sheet, rest
}

func joinPath(path, rest string) string {
	if path == "" || rest == "" {
		return path + rest
	}
	return path + "." + rest
}

// MadeByRule reads the name of a sheet that a rule made, such as wolf-2. Any other name gives "" and 0.
func MadeByRule(name string) (framework string, number int) {
	dash := strings.LastIndexByte(name, '-')
	number, ok := rulebook.PathIndex(name[dash+1:])
	if !ok || number == 0 || dash < 1 {
		return "", 0
	}
	return name[:dash], number
}

// A resolver follows a scenario's paths through the declared types.
type resolver struct {
	model *rulebook.Rulebook
	roots map[string]*rulebook.Framework // by the sheet's name; nil where the Framework is unknown
	names []string                       // with their @
}

func (s *Scenario) resolver(model *rulebook.Rulebook) resolver {
	r := resolver{model: model, roots: map[string]*rulebook.Framework{}}
	add := func(name string, sheet Sheet) {
		r.roots[name] = model.Framework(sheet.FrameworkID(model))
		r.names = append(r.names, "@"+name)
	}
	add(Self, s.Main())
	for name, sheet := range s.Cast.All() {
		if castNameAdvice(name) == "" {
			add(name, sheet)
		}
	}
	return r
}

// castNameAdvice says how to mend a name that no path could reach. It gives "" for a good one.
func castNameAdvice(name string) string {
	switch {
	case name == Self:
		return "@self is the main sheet, which the top of the scenario creates. Choose another name."
	case strings.HasPrefix(name, "@"):
		return "Leave out the @ here, and write it in the paths that lead to this sheet."
	case name == "" || strings.Contains(name, "."):
		return "Give it a name without a dot, as a dot separates the parts of a path."
	}
	return ""
}

// Resolve says what a path of the scenario may end at, from the declared types alone.
func (s *Scenario) Resolve(model *rulebook.Rulebook, path string) (rulebook.Target, *rulebook.Mistake) {
	return s.resolver(model).resolve(path)
}

func (r resolver) resolve(path string) (rulebook.Target, *rulebook.Mistake) {
	sheet, rest := SplitPath(path)
	root, isKnown := r.roots[sheet]
	if !isKnown {
		framework, _ := MadeByRule(sheet)
		root = r.model.Framework(framework)
	}
	switch {
	case root == nil && isKnown:
		return rulebook.Target{}, nil
	case root == nil:
		return rulebook.Target{}, r.unknownSheet(sheet, rest)
	}
	target, wrong := r.model.ResolvePath(root, rest)
	if wrong == nil {
		return target, nil
	}
	first, _, _ := strings.Cut(path, ".")
	if _, isSheet := r.roots[first]; isSheet {
		wrong.Near = "@" + path
	} else if wrong.Near != "" {
		wrong.Near = strings.TrimSuffix(path, rest) + wrong.Near
	}
	return target, wrong
}

func (r resolver) unknownSheet(sheet, rest string) *rulebook.Mistake {
	const mostListed = 12
	wrong := &rulebook.Mistake{
		Code: CodeUnknownSheet,
		Message: fmt.Sprintf("The scenario has no sheet %s. With its cast, it has %s.",
			rulebook.Quote("@"+sheet), prose.List(r.names, mostListed)),
	}
	near := diag.Nearest("@"+sheet, r.names)
	if written, _ := MadeByRule(sheet); near == "" && written != "" {
		if framework := diag.Nearest(written, r.model.FrameworkIDs()); framework != "" {
			near = "@" + framework + sheet[len(written):]
		}
	}
	if near != "" {
		wrong.Near = joinPath(near, rest)
	}
	return wrong
}
