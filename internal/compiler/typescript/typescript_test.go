package typescript

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

func noLookup(string, diag.Place) (*source.File, *diag.Diagnostic) { return nil, nil }

// load also returns the reader's own syntax errors.
func load(files map[string]string) (*Program, diag.List) {
	var sources []*source.File
	for path, text := range files {
		sources = append(sources, &source.File{Path: path, Text: text})
	}
	program, diags := Load(sources, noLookup)
	for _, f := range program.Files {
		if f.Syntax != nil {
			diags = append(diags, f.Syntax)
		}
	}
	return program, diags
}

// signature resolves f in a file, and gives all that was reported, a line each.
func signature(text string) (*Signature, string) {
	program, diags := load(map[string]string{"a.ts": text, "b.ts": "export type Stat = 1; type Own = 1; export { loop } from './b';"})
	sig, more := program.Function("a.ts", "f", diag.Place{Path: "a.ts"})
	var said []string
	for _, d := range append(diags, more...).Sorted() {
		if d.At.Path == "a.ts" {
			said = append(said, fmt.Sprintf("%d:%d %s %s near=%s %s", d.At.Line, d.At.Column, d.Code, d.Message, d.Near, d.Hint))
		}
	}
	return sig, strings.Join(said, "\n")
}

func expect(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		_, got := signature(text)
		if strings.Count(got, "\n") != strings.Count(want, "\n") || (got == "") != (want == "") ||
			slices.ContainsFunc(strings.Split(want, "\n"), func(part string) bool { return !strings.Contains(got, part) }) {
			t.Errorf("%.200s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestUnsupportedTypes(t *testing.T) {
	takes := func(written string) string { return "export function f(a: " + written + "): void {}\n" }
	doubling := "type T0 = number;"
	for i := range 60 {
		doubling += fmt.Sprintf("type T%d = { a: T%d; b: T%[2]d };", i+1, i)
	}
	expect(t, map[string]string{
		takes("any"):                      "1:22 unsupported-type The type any cannot",
		takes("nubmer"):                   "near=number",
		takes("String"):                   "near=string",
		takes("Map<string, 1>"):           "Write Record<string, T>",
		takes("[number, number]"):         "A tuple",
		takes("number | string"):          "a union of more than literals",
		takes("number | undefined"):       "write T | null",
		takes("null"):                     "no room for a value",
		takes("Record<string>"):           "Record takes 2 between < and >, but has 1",
		takes("Pick<{ hp: 1 }, 'hpp'>"):   "near=hp",
		takes("{ a: Date; b(): void }"):   "1:27 unsupported-type The type Date\n1:33 unsupported-type A method",
		takes("{ a: 1 } & { a: 2 }"):      "another type elsewhere",
		takes("typeof X") + "const X=f()": "2:9 unsupported-type The type of a computed value",
		takes("`d${number}`"):             "1:26 unsupported-type A template type can only be filled with literals",
		takes("X") + "const X = 1":        "write typeof",

		takes("{ framework: FrameworkRef; params: Record<string, unknown> }"): "",
		takes("number") + "type A = A[] | Map<1, 2>; type B = Missing":        "",
		takes("Pick<N, 'n'>") + "interface N { n: 1; next: N }":               "",
		takes("N") + "interface N { n: 1; next: N | null; other: N[] }":       "This type contains itself",
		takes("A") + "type A = B; type B = A":                                 "This type contains itself",
		takes("A<1>") + "type A<T> = A<T[]>":                                  "This type contains itself",
		takes("A") + "interface A extends A {}":                               "This type contains itself",
		takes("T60") + doubling:                                               "1:22 unsupported-type This type is too large",
		takes("T8") + doubling:                                                "",

		takes("Stta") + "import { Stta } from './b'":    "2:10 missing-export b.ts does not export Stta. near=Stat",
		takes("Own") + "import { Own } from './b'":      "Write export before it.",
		takes("b.Stta") + "import * as b from './b'":    "1:22 missing-export b.ts does not export Stta. near=Stat",
		takes("A") + "import type { A } from './gone'":  "bad-import",
		takes("loop") + "import { loop } from './b.js'": "pass loop on to each other",
	})
}

func TestMissingFunction(t *testing.T) {
	expect(t, map[string]string{
		"function f() {}":                "does not export a function f. near= Write export before it.",
		"export default function f() {}": "Write export without default.",
		"export function F() {}":         "near=F",
		"export const f = make(1)":       "1:14 missing-export f is exported, but is not written as a function.",
		"export declare function f()":    "is not written as a function",
		"exprot function f() {}":         "rule-syntax",
		"export * from './gone'":         "bad-import",
	})
}

func TestMarksAndPlaces(t *testing.T) {
	sig, said := signature("interface V { hp: number }\nexport function f(a = 1, b?: 1, { c }: V, d, ...e: 1[]): { values: V } {}")
	var got []string
	for _, p := range sig.Params {
		got = append(got, fmt.Sprint(p.Name, "@", p.At.Column, p.Default, p.Optional, p.Destructured, p.Rest, p.Untyped))
	}
	want := []string{"a@19 true false false false true", "b@26 false true false false false", "@33 false false true false false", "d@43 false false false false true", "e@49 false false false true false"}
	if said != "" || !slices.Equal(got, want) {
		t.Errorf("%s %q", said, got)
	}
	if hp, nearest := sig.ResultPlace("values", "hp"), sig.ResultPlace("values", "none"); hp.String() != "a.ts:1:15" || nearest.String() != "a.ts:2:60" {
		t.Error(hp, nearest)
	}
	if sig, _ := signature("export const f = a => a"); !sig.NoResult || !sig.Params[0].Untyped {
		t.Errorf("%+v", sig)
	}
}

func TestLookup(t *testing.T) {
	refusal := &diag.Diagnostic{Message: "outside"}
	program, diags := Load([]*source.File{{Path: "rules/a.ts", Text: "import { T } from '../lib'; import '../../far'; export function f(a: T): void {}"}},
		func(path string, _ diag.Place) (*source.File, *diag.Diagnostic) {
			switch path {
			case "lib/index.ts":
				return &source.File{Path: path, Text: "export type T = number"}, nil
			case "../far.ts":
				return nil, refusal
			}
			return nil, nil
		})
	if sig, _ := program.Function("rules/a.ts", "f", diag.Place{}); spellSignature(sig) != "(a:number):void" || !slices.Equal(diags, diag.List{refusal}) {
		t.Error(sig, diags)
	}
}

func TestGuards(t *testing.T) {
	body := func(code string) string { return "export function f(): void {" + code + "}" }
	nest := func(open, middle, close string, n int) string {
		return strings.Repeat(open, n) + middle + strings.Repeat(close, n)
	}
	enum := "enum E { a0 = 'xx'"
	for i := range 40 {
		enum += fmt.Sprintf(", a%d = `${a%d}` + E['a%[2]d']", i+1, i)
	}
	const refused = "rules-too-complex"
	expect(t, map[string]string{
		body(nest("(", "1", ")", 127)):                             "",
		body(nest("(", "1", ")", 128)):                             "1:155 " + refused,
		body(nest("`${", "1", "}`", 128)):                          refused,
		body("") + "type A = " + nest("Array<", "1", ">", 128):     "",
		body("") + "type A = " + nest("Array<", "1", ">", 129):     refused,
		body("let a: " + nest("A<1,", "1", ">", 5000)):             refused,
		body(nest("a?(b):c=>", "1", "", maxRereads)):               "",
		body(nest("a?(b):c=>", "1", "", 40)):                       refused,
		body(nest("a?(b):c=>(", "1", ")", 40)):                     refused,
		body(nest("a ? (b) : ", "c.map((d) => d)", "", 40)):        "",
		body(nest("(a=", "1", ")=>1", maxRereads)):                 "",
		body(nest("(a=", "1", ")=>1", 40)):                         refused,
		body(nest("a.map((b) => ", "1", ")", 40)):                  "",
		body("x = (1-1)" + strings.Repeat("||(1-1)", 12)):          "",
		body("x = (1-1)" + strings.Repeat("||(1-1)", 40)):          refused,
		body("x = " + nest("(", "1-1", ")&&x", 40)):                refused,
		body("if (1 <= x" + strings.Repeat("||x===1", 200) + ");"): "",
		body("x" + strings.Repeat("+x", 1900)):                     "",
		body("x" + strings.Repeat("+x", 2000)):                     refused,
		body("x" + strings.Repeat("\n.x()", 5000)):                 refused,
		body(strings.Repeat("if (a)\n", 5000) + ";"):               refused,
		body(strings.Repeat("if (a) b; else ", 5000) + ";"):        refused,
		body(strings.Repeat("a(1 + 2)\nif (a) {} ", 5000)):         "",
		body("[" + strings.Repeat("a + 1,", 50000) + "]"):          "",
		body(enum + "}"): refused,
	})
}

// FuzzRead wants no panic on any text, and no syntax error in a text that esbuild accepts and has printed.
func FuzzRead(f *testing.F) {
	for _, text := range corpus(f) {
		f.Add(text)
	}
	f.Add(generate(1))
	f.Fuzz(func(t *testing.T, text string) {
		src := source.NewFile("a.ts", []byte(text), new(diag.List))
		if src == nil {
			return
		}
		program, _ := Load([]*source.File{src}, noLookup)
		file := program.Files[0]
		for _, export := range file.Functions() {
			if sig, diags := program.Function("a.ts", export.Name, diag.Place{}); sig != nil && sig.Result == nil && !sig.Void && !sig.NoResult && len(diags) == 0 && !file.Refused {
				t.Errorf("%s has no result and no report", export.Name)
			}
		}
		if file.Refused || file.Syntax != nil {
			return
		}
		printed := api.Transform(src.Text, api.TransformOptions{Loader: api.LoaderTS, Format: api.FormatESModule, Charset: api.CharsetUTF8})
		if again := readFile(&source.File{Text: string(printed.Code)}); again.Syntax != nil && !strings.Contains(string(printed.Code), "/") {
			t.Errorf("%s: %s in\n%s", again.Syntax.At, again.Syntax.Message, printed.Code)
		}
	})
}
