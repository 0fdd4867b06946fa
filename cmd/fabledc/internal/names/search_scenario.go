package names

import (
	"cmp"
	"slices"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/scenario"
)

// A scenarioSearch knows the Framework of each sheet that a scenario makes.
type scenarioSearch struct {
	*search
	sheets map[string]frameworks
}

func (s *search) scenario(root *node) {
	c := scenarioSearch{s, map[string]frameworks{}}
	entry := s.Model.Entry
	isThis := func(read *scenario.Scenario) bool { return read.Path == root.file.Path }
	if i := slices.IndexFunc(s.Scenarios, isThis); i >= 0 {
		entry = s.Scenarios[i].Main().FrameworkID(s.Model)
	}
	c.sheet(scenario.Self, root, entry)
	for _, sheet := range root.get("cast").entries() {
		c.sheet(sheet.key.text(), sheet, s.Model.Entry)
	}
	c.step(root)
}

func (c scenarioSearch) sheet(name string, n *node, entry string) {
	owners := c.holders(cmp.Or(n.word("framework"), entry))
	c.sheets[name] = owners
	c.frameworkIDs(n.get("framework"))
	c.given(n.get("parameters"), owners, "", nil)
	c.presets(n.get("preset"), owners)
}

func (s *search) presets(n *node, owners frameworks) {
	s.values(n, func() (ids []string) {
		for _, f := range owners {
			ids = append(ids, f.PresetIDs()...)
		}
		return ids
	})
}

// step also serves for the top of the file, which has expectations and steps too.
func (c scenarioSearch) step(n *node) {
	element := func(path span) { c.scenarioPath(path, elementPath) }
	for _, key := range []string{"on", "remove", "restore"} {
		for _, path := range n.get(key).texts() {
			element(path.span)
		}
	}
	for _, action := range n.get("action").texts() {
		actors := c.target(n.word("on")).Frameworks
		c.action(action.span, actors)
		if action.text() != "" {
			c.given(n.get("inputs"), actors, action.text(), element)
		}
	}
	for _, value := range slices.Concat(n.get("expect").entries(), n.get("until").entries()) {
		c.scenarioPath(value.key.span, expectedPath)
		c.values(value, func() []string { return literalsOf(c.target(value.key.text())) })
	}
	for _, inner := range n.get("steps").each() {
		c.step(inner)
	}
}

func (c scenarioSearch) target(path string) rulebook.Target {
	sheet, rest := scenario.SplitPath(path)
	return c.resolve(c.roots(sheet), rest)
}

func (c scenarioSearch) roots(sheet string) frameworks {
	if owners, isCast := c.sheets[sheet]; isCast {
		return owners
	}
	id, _ := scenario.MadeByRule(sheet)
	return c.holders(id)
}

// scenarioPath notes a path, which may start with the name of a sheet.
func (c scenarioSearch) scenarioPath(at span, use pathUse) {
	sheet, rest := scenario.SplitPath(at.text())
	sheetChoices := func() (choices []Choice) {
		for name := range c.sheets {
			choices = append(choices, Choice{Name: "@" + name, Kind: Value})
		}
		return choices
	}
	if !strings.HasPrefix(at.text(), "@") {
		steps := c.path(at, c.roots(sheet), use)
		members := steps[0].choices
		steps[0].choices = func() []Choice { return append(members(), sheetChoices()...) }
		c.note(steps...)
		return
	}
	named := at.part(0, len("@"+sheet))
	if id, _ := scenario.MadeByRule(sheet); id != "" && c.sheets[sheet] == nil {
		c.note(mention{span: named.part(len("@"), len("@"+id)), kind: Framework})
	}
	c.note(mention{span: named, kind: Value, choices: sheetChoices})
	if named.end < at.end {
		c.note(c.path(span{at.file, at.end - len(rest), at.end}, c.roots(sheet), use)...)
	}
}
