package compiler

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"fabled.example/fabledc/internal/rulebook"
)

var slipKinds = []struct {
	name  string
	plant func(*game) []slip
}{
	{"a column or property that does not exist", wrongProperties},
	{"a value of the wrong type", wrongTypes},
	{"an empty cell with no test", untestedCells},
	{"a field that only some Frameworks have", unguardedFields},
	{"an edit that is never stored", lostEdits},
	{"a misspelt option or key", misspeltOptions},
	{"an action that no layout offers", unofferedActions},
}

// rewrite makes a slip of each match in the rules, outside comments, for which change gives another text.
func (g *game) rewrite(pattern string, change func(match []string) string) (slips []slip) {
	expression := regexp.MustCompile(pattern)
	for _, name := range g.under("rules") {
		text := g.files[name]
		for _, at := range expression.FindAllStringIndex(text, -1) {
			before, old := text[:at[0]], text[at[0]:at[1]]
			line := before[strings.LastIndexByte(before, '\n')+1:]
			changed := change(expression.FindStringSubmatch(old))
			if changed == "" || changed == old || strings.Contains(line, "//") || strings.HasPrefix(line, "import ") {
				continue
			}
			shown := fmt.Sprintf("%s/%s:%d: %s => %s", g.name, name, strings.Count(before, "\n")+1, old, changed)
			slips = append(slips, slip{g, folder{name: before + changed + text[at[1]:]}, shown})
		}
	}
	return slips
}

// argument matches one with brackets up to three deep.
const argument = `(?:[^(),\[\]{}\n]|[(\[{](?:[^()\[\]{}]|[(\[{](?:[^()\[\]{}]|[(\[{][^()\[\]{}]*[)\]}])*[)\]}])*[)\]}])+`

// columns matches the name of any column that passes a test.
func (g *game) columns(keep func(rulebook.ColumnType) bool) []string {
	var names []string
	for _, t := range g.model.Tables {
		for name, kind := range t.Columns.All() {
			if keep(kind) {
				names = append(names, name)
			}
		}
	}
	return names
}

// fields lists the fields whose type passes a test in every Framework that has them.
func (g *game) fields(keep func(*rulebook.Type) bool) []string {
	kept := map[string]bool{}
	for _, f := range g.model.Frameworks {
		for name, t := range f.Fields.All() {
			so, seen := kept[name]
			kept[name] = keep(t) && (so || !seen)
		}
	}
	maps.DeleteFunc(kept, func(_ string, so bool) bool { return !so })
	return slices.Sorted(maps.Keys(kept))
}

// anyOf matches one of some names, and nothing if there are none.
func anyOf(names []string) string { return `(?:` + strings.Join(append(names, `\z.`), "|") + `)` }

// wrongProperties renames each property that has the name of a column or of a stored object's property.
func wrongProperties(g *game) []slip {
	names := g.columns(func(rulebook.ColumnType) bool { return true })
	for _, f := range g.model.Frameworks {
		for _, t := range f.Fields.All() {
			for ; t != nil; t = t.Item {
				names = append(names, t.Properties.Keys()...)
			}
		}
	}
	read := g.rewrite(`([\w)\]]\??\.)`+anyOf(names)+`\b(\(?)`, func(m []string) string {
		if m[2] != "" {
			return "" // a method, such as dice.roll
		}
		return m[1] + "quantity"
	})
	return append(read, g.rewrite(`(const \{ )(\w+)(,| \})`, func(m []string) string {
		return m[1] + "quantity: " + m[2] + m[3]
	})...)
}

// wrongTypes takes a text or an element for a number, forgets to roll dice, and swaps arguments of different types.
func wrongTypes(g *game) []slip {
	numbers := anyOf(g.fields(func(t *rulebook.Type) bool { return t.Kind == rulebook.Number }))
	read := `element\.var\((\w+), "` + numbers + `"\)`
	slips := slices.Concat(
		g.rewrite(read, func(m []string) string { return `element.var(` + m[1] + `, "name")` }),
		g.rewrite(read, func(m []string) string { return m[1] }),
		g.rewrite(`dice\.roll(\(`+argument+`\))`, func(m []string) string { return m[1] }),
	)
	declaration := regexp.MustCompile(`function (\w+)\(((?:\w+: [\w\[\]]+, )+\w+: [\w\[\]]+)\)`)
	for _, name := range g.under("rules") {
		for _, m := range declaration.FindAllStringSubmatch(g.files[name], -1) {
			slips = append(slips, swappedArguments(g, m[1], strings.Split(m[2], ", "))...)
		}
	}
	return slips
}

// swappedArguments exchanges the last two arguments of a function, if their types differ in more than their names.
func swappedArguments(g *game, function string, params []string) []slip {
	typeOf := func(param string) string {
		_, declared, _ := strings.Cut(param, ": ")
		if declared[0] < 'a' && !strings.HasPrefix(declared, "ElementRef") {
			return "string" // the examples name only unions of texts here
		}
		return declared
	}
	last := len(params) - 1
	if typeOf(params[last]) == typeOf(params[last-1]) {
		return nil
	}
	call := fmt.Sprintf(`(function |\.)?\b(%s\((?:%s, ){%d})(%[2]s), (%[2]s)\)`, function, argument, last-1)
	return g.rewrite(call, func(m []string) string {
		if m[1] != "" {
			return ""
		}
		return m[2] + m[4] + ", " + m[3] + ")"
	})
}

// always stands in for a test that has been dropped. With a plain true or false, esbuild would drop the other branch.
var always = map[bool]string{true: "[].length === 0", false: "[].length > 0"}

// untestedCells drops each test and each default of something that has the name of an optional column.
func untestedCells(g *game) []slip {
	cell := `\b(?:table\.get\(` + argument + `, ` + argument + `\)\.|\w+\.)?` + anyOf(g.columns(rulebook.ColumnType.Optional))
	return slices.Concat(
		g.rewrite(cell+` (!|=)== null`, func(m []string) string { return always[m[1] == "!"] }),
		g.rewrite(`(`+cell+`) \?\? (?:"[^"]*"|\d+)`, func(m []string) string { return m[1] }),
	)
}

// unguardedFields drops each test of an element's Framework, so that every element gets past it.
func unguardedFields(g *game) []slip {
	const framework = `element\.framework\(\w+\)`
	test := `(?:` + framework + ` [!=]== "[\w-]+"|!?(?:\[[^\]]*\]|\w+)\.includes\(` + framework + `\))`
	return g.rewrite(test+`(\) (?:refuse|return|continue|\{))?`, func(m []string) string {
		turnsAway := m[1] != "" && (m[1] != ") {" || strings.Contains(m[0], "!"))
		return always[!turnsAway] + m[1]
	})
}

// lostEdits changes a list where it stands, in place of storing the new one.
func lostEdits(g *game) []slip {
	lists := anyOf(g.fields(func(t *rulebook.Type) bool { return t.Kind == rulebook.Array }))
	return g.rewrite(`ledger\.set\((\w+, "`+lists+`"), (`+argument+`)\)`, func(m []string) string {
		return "element.var(" + m[1] + ").splice(0, Infinity, ..." + m[2] + ")"
	})
}

// misspeltOptions exchanges two letters of each text that is compared or looked for.
func misspeltOptions(g *game) []slip {
	swap := func(m []string) string { return m[1] + m[3] + m[2] + m[4] }
	return slices.Concat(
		g.rewrite(`((?:[=!]== |case |\.(?:includes|indexOf|has)\((?:"\w+", )?)"\w)(\w)(\w)([^"]*")`, swap),
		g.rewrite(`(\["\w)(\w)(\w)([^\]]*\]\.includes)`, swap),
	)
}

// unofferedActions takes away every button that names an action.
func unofferedActions(g *game) (slips []slip) {
	var ids []string
	for _, f := range g.model.Frameworks {
		for _, a := range f.Actions {
			if a.Sets == "" && !slices.Contains(ids, a.ID) {
				ids = append(ids, a.ID)
			}
		}
	}
	for _, id := range ids {
		button := regexp.MustCompile(`"type": "button",\s*"action": "` + id + `"(,\s*"label": "[^"]*")?`)
		changed := folder{}
		for _, name := range g.under("layouts") {
			if button.MatchString(g.files[name]) {
				changed[name] = button.ReplaceAllString(g.files[name], `"type": "row"`)
			}
		}
		if len(changed) > 0 {
			slips = append(slips, slip{g, changed, g.name + ": no button for " + id})
		}
	}
	return slips
}
