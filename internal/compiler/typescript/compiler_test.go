package typescript

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/rulebook"
)

func corpus(t testing.TB) map[string]string {
	archive, err := txtar.ParseFile("testdata/corpus.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, f := range archive.Files {
		files["/"+f.Name] = string(f.Data)
	}
	return files
}

func TestAgreesWithTheTypeScriptCompiler(t *testing.T) {
	if err := exec.Command("node", "-e", `require.resolve("typescript")`).Run(); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs node, and npm ci at the root")
	}
	files := corpus(t)
	for seed := range uint64(150) {
		files[fmt.Sprintf("/generated%d.ts", seed)] = generate(seed)
	}
	input, _ := json.Marshal(files)
	node := exec.Command("node", "testdata/signatures.js")
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	var want map[string]string
	if err := json.Unmarshal(output, &want); err != nil {
		t.Fatal(err)
	}
	program, diags := load(files)
	got := map[string]string{}
	for _, f := range program.Files {
		for _, export := range f.Functions() {
			sig, more := program.Function(f.Source.Path, export.Name, diag.Place{})
			if diags = append(diags, more...); len(more) == 0 {
				got[rulebook.FunctionKey(f.Source.Path, export.Name)] = spellSignature(sig)
			}
		}
	}
	for _, d := range diags {
		t.Errorf("%s: %s\n%s", d.At, d.Message, d.At.Text)
	}
	if diff := cmp.Diff(want, got); diff != "" || len(want) < 450 {
		t.Errorf("of %d signatures:\n%s", len(want), diff)
	}
}

func spellSignature(sig *Signature) string {
	var params []string
	for _, p := range sig.Params {
		params = append(params, p.Name+":"+spell(p.Type))
	}
	result := "void"
	if !sig.Void {
		result = spell(sig.Result)
	}
	return "(" + strings.Join(params, ",") + "):" + result
}

// spell writes a type as testdata/signatures.js does.
func spell(t *rulebook.Type) string {
	if t == nil {
		return "?"
	}
	var parts []string
	switch {
	case len(t.Literals) > 0:
		for _, literal := range t.Literals {
			if text, ok := literal.(string); ok {
				literal = "'" + text + "'"
			}
			parts = append(parts, fmt.Sprint(literal))
		}
	case t.Kind == rulebook.Boolean:
		parts = []string{"false", "true"}
	case t.Kind == rulebook.Array:
		parts = []string{"[" + spell(t.Item) + "]"}
	case t.Kind == rulebook.Record:
		parts = []string{"{*:" + spell(t.Item) + "}"}
	case t.Kind == rulebook.Object:
		for name, property := range t.Properties.All() {
			if property.Optional {
				name += "?"
			}
			parts = append(parts, name+":"+spell(property))
		}
		slices.Sort(parts)
		parts = []string{"{" + strings.Join(parts, ",") + "}"}
	default:
		parts = []string{string(t.Kind)}
	}
	if t.Nullable {
		parts = append(parts, "null")
	}
	slices.Sort(parts)
	return strings.Join(parts, "|")
}

// A generator writes a file of random types. In its patterns, ~ stands for any
// space or comment, and ; for any end of a statement or property.
type generator struct {
	*rand.Rand
	declarations []string
}

func generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	for i := range 3 {
		head := "(~a~:~" + g.any(3) + "~,~b~:~" + g.any(2) + g.pick("", ",") + "~)~:~" + g.any(3)
		body := "{~" + g.pick("a / 2 / b", "if (a) /[)}'`]/.test(b)", "`${`}`}${{ a }.a}`", `"\"}" + '//'`, "a! / (b) / 2", "a < b, b > (a)") + "~}"
		g.declare(g.pick("export~function~@~"+head+"~"+body, "export~const~@~=~"+head+" =>~"+body+";",
			"export const @ = function~"+head+body+";", "function~g@"+head+body+"~export~{~g@~as~@~};"), fmt.Sprint("f", i))
	}
	g.Shuffle(len(g.declarations), func(i, j int) { g.declarations[i], g.declarations[j] = g.declarations[j], g.declarations[i] })
	var text strings.Builder
	for _, r := range strings.Join(g.declarations, "~") {
		switch r {
		case '~':
			text.WriteString(g.pick(" ", " ", " ", "\n", "\t", "/* } */", " // ' {\n", "\u00a0"))
		case ';':
			text.WriteString(g.pick(";", "\n", " ;\n", "/*\n*/"))
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) declare(pattern, name string) string {
	if name == "" {
		name = fmt.Sprint("T", len(g.declarations))
	}
	g.declarations = append(g.declarations, strings.ReplaceAll(pattern, "@", name))
	return name
}

func (g *generator) any(depth int) string {
	switch n := g.IntN(11); {
	case depth == 0 || n == 0:
		return g.pick("number", "string", "boolean", "ElementRef", "-1~|~2", "true")
	case n == 1:
		return "(" + g.keys() + "~|~never)"
	case n == 2:
		return "(~" + g.any(depth-1) + "~|~null~)"
	case n == 3:
		return fmt.Sprintf(g.pick("(%s)[~]", "Array<~%s~>", "ReadonlyArray<%s>", "(readonly~(%s)[])"), g.any(depth-1))
	case n == 4:
		return fmt.Sprintf(g.pick("Record<string,~%s>", "{~[~key~:~string~]~:~%s~}"), g.any(depth-1))
	case n == 5:
		return g.declare("type @~=~"+g.any(depth-1)+";", "")
	case n == 6:
		return g.declare("type @<~X~,~Y~=~X[]~>~=~{ x:~X;y?:~Y~};", "") + "<" + g.any(depth-1) + ">"
	case n == 7:
		return "Required<" + g.object(depth) + `>["a"]`
	}
	return g.object(depth)
}

func (g *generator) keys() string {
	switch g.IntN(4) {
	case 0:
		return g.declare(`enum @~{~A~=~"a"~,~B = 'b'~}`, "")
	case 1:
		return "typeof~" + g.declare(`const~@~=~[~"a"~,~"b",~] as~const;`, "") + "[number]"
	case 2:
		return "keyof~typeof~" + g.declare("const @ = {~a:~1 / 2,~'b'~:~() => {}~};", "")
	}
	return g.pick("", "|") + `~"a"~|~'b'`
}

// object has at least the property a.
func (g *generator) object(depth int) string {
	members := "{~" + g.pick("", "readonly ") + g.pick("a", `"a"`, "a?") + "~:~" + g.any(depth-1) + g.pick(",", ";") + "c~:~" + g.any(depth-1) + g.pick("", ";") + "~}"
	switch g.IntN(6) {
	case 0:
		base := g.declare("interface @~"+members, "")
		return g.declare("interface @~extends~"+base+"~{ d: 1 }~interface @~{ e?: 2 }", "")
	case 1:
		return "(" + members + "~&~{ z: " + g.any(depth-1) + " })"
	case 2:
		return fmt.Sprintf(g.pick("Partial<%s>", "Readonly<%s>", `Pick<%s,~"a">`, `Omit<%s,~"c">`), members)
	case 3:
		return "Record<" + g.keys() + ",~" + g.any(depth-1) + ">"
	}
	return members
}
