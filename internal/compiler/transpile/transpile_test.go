package transpile

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dop251/goja"
	"github.com/google/go-cmp/cmp"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

type project map[string]string

func (p project) load() (*typescript.Program, diag.List) {
	var sources []*source.File
	for path, text := range p {
		sources = append(sources, source.NewFile(path, []byte(text), new(diag.List)))
	}
	return typescript.Load(sources, func(string, diag.Place) (*source.File, *diag.Diagnostic) { return nil, nil })
}

func (p project) build() (*rulebook.Code, diag.List) {
	program, diags := p.load()
	code, more := Build(program)
	return code, append(diags, more...).Sorted()
}

// results calls every function of the script.
func results(t *testing.T, code *rulebook.Code) map[string]string {
	t.Helper()
	vm := goja.New()
	value, err := vm.RunString(code.Script)
	if err != nil {
		t.Fatalf("%v in\n%s", err, code.Script)
	}
	got, functions := map[string]string{}, value.ToObject(vm)
	for _, key := range functions.Keys() {
		call, _ := goja.AssertFunction(functions.Get(key))
		result, err := call(goja.Undefined())
		if err != nil {
			t.Fatal(err)
		}
		got[key] = result.String()
	}
	return got
}

var linked = project{
	"rules/a.ts": "import { two } from './lib';\nimport * as n from './lib/numbers.js';\nimport type { T } from './types.ts';\n" +
		"export function f(): T { return two() + n.ONE + n.Size.Big; }\nexport const DATA = 1, g = () => `é\n${DATA}`;",
	"rules/b.ts":           "function f() { return [\n// é 🎲\n'b'].join(); }\nexport { f, f as same };\nexport const alias = f;\nexport default f;\n//# sourceMappingURL=data:application/json,{",
	"rules/lib/index.ts":   "export * from './numbers';\nexport { type T, U } from '../types';",
	"rules/lib/numbers.ts": "export const ONE = 1;\nexport enum Size { Big = 4 }\nexport const two = function () { return 2; };",
	"rules/types.ts":       "export type T = number; export interface U {} export declare function ghost(): void;",
	"rules/épée #1.ts":     "export const dégât = () => 'unused'; function neverCalled() { return 'kept'; }",
	"rules/empty.ts":       "// nothing yet",
}

// wantPlaces holds texts of the script to the places that they came from.
func wantPlaces(t *testing.T, code *rulebook.Code, places map[string]string) {
	t.Helper()
	for text, want := range places {
		if at, _ := code.Locate(strings.Index(code.Script, text)); at.String() != want {
			t.Errorf("%s is at %s, want %s", text, at, want)
		}
	}
}

func TestScriptHoldsEveryExportedFunction(t *testing.T) {
	code, diags := linked.build()
	if len(diags) > 0 {
		t.Fatal(diags[0])
	}
	want := map[string]string{
		"rules/a.ts#f": "7", "rules/a.ts#g": "é\n1", "rules/b.ts#f": "b", "rules/b.ts#same": "b", "rules/b.ts#alias": "b",
		"rules/lib/index.ts#two": "2", "rules/lib/numbers.ts#two": "2", "rules/épée #1.ts#dégât": "unused",
	}
	if diff := cmp.Diff(want, results(t, code)); diff != "" {
		t.Error(diff)
	}
	if !strings.HasPrefix(code.Script, `(function(){"use strict";`) || strings.ContainsFunc(code.Script, func(r rune) bool { return r > 127 }) {
		t.Errorf("not an ASCII function:\n%s", code.Script)
	}
	wantPlaces(t, code, map[string]string{`"kept"`: "rules/épée #1.ts:1:70", "return 2": "rules/lib/numbers.ts:3:34", "two() +": "rules/a.ts:4:33", `"b"`: "rules/b.ts:3:1"})
}

func TestFilesKeepTheirOwnNamesAndPlaces(t *testing.T) {
	p := project{
		"rules/one.ts":  "export const n = 1, m = 10; export type T = number;",
		"rules/two.ts":  "export const n = 2;",
		"rules/a.ts":    "import { n, T } from './one'\nconst own = 5\nexport const a = (): T => n + own",
		"rules/b.ts":    "import {\n n, /* 🎲 */ m as k } from './one'; export const b = () => n + k + 0.5 // end",
		"rules/c.ts":    "import { n } from './two';\nexport const c = () => n;",
		"rules/d.ts":    "export const d = () => typeof own + typeof n + typeof hidden + typeof escaped;",
		"rules/e.ts":    "import * as one from './one';\n\nconst own = 6;\nexport const e = () => own + one.m + 0.25;",
		"rules/f.ts":    "{ var hidden = 1 }\nexport const f = () => hidden;",
		"rules/g.ts":    `const \u0065scaped = 1; export const g = () => 7;`,
		"rules/h.ts":    "import type { T as n } from './one'; export const h = () => typeof n;",
		"rules/same.ts": "export const a = () => 8;",
	}
	code, _ := p.build()
	want := map[string]string{
		"rules/a.ts#a": "6", "rules/b.ts#b": "11.5", "rules/c.ts#c": "2", "rules/d.ts#d": strings.Repeat("undefined", 4),
		"rules/e.ts#e": "16.25", "rules/f.ts#f": "1", "rules/g.ts#g": "7", "rules/h.ts#h": "undefined", "rules/same.ts#a": "8",
	}
	if diff := cmp.Diff(want, results(t, code)); diff != "" {
		t.Error(diff)
	}
	wantPlaces(t, code, map[string]string{"0.5": "rules/b.ts:2:67", "0.25": "rules/e.ts:4:38", "8;": "rules/same.ts:1:24", "7;": "rules/g.ts:1:48"})
}

func TestSameBytesAnywhere(t *testing.T) {
	want, _ := linked.build()
	t.Chdir(t.TempDir())
	windows := project{}
	for path, text := range linked {
		windows[path] = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	if got, _ := windows.build(); got.Script != want.Script || got.Map != want.Map {
		t.Error(cmp.Diff(want.Script+want.Map, got.Script+got.Map))
	}
}

func TestMistakeIsReportedOnce(t *testing.T) {
	for text, want := range map[string]string{
		"export function f() { return 1 +; }":                          `1:33 rule-syntax Unexpected ";".`,
		"export function f() {\n  if (a) {\n}\n":                       "4:1 rule-syntax The file ends in the middle",
		"export function f(a: ) {}":                                    "1:22 rule-syntax Unexpected",
		"exprot function f() {}":                                       "1:8 rule-syntax Expected",
		"export const s = 'é🎲' + 'open;":                               "1:31 rule-syntax This text has no closing quote.",
		"export const s = “hi”;":                                       "1:18 rule-syntax Code cannot use curly quotes.",
		"export const f = () => 2d6;":                                  "1:25 rule-syntax Dice are not a number.",
		"const a = 1;\nexport function f() { a = 2; }":                 "2:23 rule-syntax a is a const",
		"export const a = 1;\nconst b = 1, b = 2;":                     "2:14 rule-syntax The name b is declared twice.",
		"export { nothing };":                                          "",
		"await 1;":                                                     "1:1 rule-syntax Rules cannot wait.",
		"import { one } from './god'; one();":                          "1:21 bad-import There is no rule file \"./god\" to import. ./good",
		"import { one } from 'good'; one();":                           "1:21 bad-import There is no rule file \"good\" to import. ./good",
		"import { oen } from './good'; oen();":                         "1:10 missing-export rules/good.ts does not export oen. one",
		"import * as g from './good'; g.oen();":                        "1:32 rule-syntax The imported file does not export oen.",
		"import * as g from './good';\nexport const f = (k) => g[k]":   "2:25 unsupported-typescript g stands for a whole file",
		"import * as g from './good';\nexport const f = (g) => g":      "",
		"export const f = () => require('./good');":                    "1:24 unsupported-typescript Rules cannot use require.",
		"function require(a) {}\nexport const f = () => require('a');": "",
		"export const f = () => import('./good');":                     "1:24 unsupported-typescript Rules can only import",
		"export function f() { using a = g(); }":                       "1:23 unsupported-typescript Rules cannot declare with using.",
		"@sealed class A {}":                                           "1:1 unsupported-typescript Rules cannot use decorators.",
		"namespace A { export const a = 1 }":                           "1:1 unsupported-typescript Rules cannot declare a namespace.",
		"export * as all from './good';":                               "1:13 unsupported-typescript Rules cannot export a whole file",
		"import g = require('./good'); g.one();":                       "1:8 unsupported-typescript Rules cannot import with =.",
		`export const f = (a) => \u0072equire(a);`:                     "1:25 unsupported-typescript Rules cannot use this feature",
		"export const f = () => " + strings.Repeat("(", 500):           "rule-syntax This bracket is never closed.",
	} {
		code, diags := project{"rules/bad.ts": text, "rules/good.ts": "export const one = () => 1;", "rules/user.ts": "import './bad';\nexport const two = () => 2;"}.build()
		var got []string
		for _, d := range diags {
			got = append(got, fmt.Sprint(d.At, " ", d.Code, " ", d.Message, " ", d.Near))
		}
		if want == "" && len(got) == 0 {
			continue
		}
		if len(got) != 1 || want == "" || !strings.HasPrefix(got[0], "rules/bad.ts:") || !strings.Contains(got[0], want) {
			t.Errorf("%.60s\ngot  %q\nwant %s", text, got, want)
		} else if keys := slices.Collect(maps.Keys(results(t, code))); !slices.Equal(keys, []string{"rules/good.ts#one"}) {
			t.Errorf("%.60s: the script has %q", text, keys)
		}
	}
}

func TestIndependentMistakesAreAllReported(t *testing.T) {
	_, diags := project{
		"rules/a.ts": "export function a( {",
		"rules/b.ts": "import { a } from './a';\nexport function b() { a(; }",
		"rules/c.ts": "import { x } from './nowhere';\nexport function c() { x(1 2); }",
		"rules/d.ts": "export const d = () => require('x');",
		"rules/e.ts": "import * as f from './f';\nexport const e = () => f.nothing;",
		"rules/f.ts": "export const f = 1;",
	}.build()
	var got []string
	for _, d := range diags {
		got = append(got, fmt.Sprint(d.At.Path, ":", d.At.Line))
	}
	if diff := cmp.Diff([]string{"rules/a.ts:1", "rules/b.ts:2", "rules/c.ts:1", "rules/c.ts:2", "rules/d.ts:1", "rules/e.ts:2"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestCompilingMayTakeTwentySeconds(t *testing.T) {
	for takes, refused := range map[time.Duration]bool{20*time.Second - 1: false, 20*time.Second + 1: true} {
		synctest.Test(t, func(t *testing.T) {
			code, diags := inTime(func() (*rulebook.Code, diag.List) {
				time.Sleep(takes)
				return &rulebook.Code{}, nil
			})
			if (code == nil) != refused || refused && diags[0].Code != typescript.CodeTooComplex {
				t.Errorf("after %v: %v", takes, diags)
			}
			time.Sleep(takes) // work that was given up goes on
		})
	}
}

// rulebook has ten small files for each of its Frameworks.
func bookOf(frameworks int) project {
	p := project{}
	for i := range frameworks {
		for j := range 10 {
			p[fmt.Sprintf("rules/f%d/act%d.ts", i, j)] = fmt.Sprintf(`export function act%d(self: ElementRef, coins: number): void {
  const purse = element.var(self, "purse") as number;
  const debt = element.var(self, "debt") as number;
  if (purse < debt) refuse("The innkeeper wants paying.");
  ledger.set(self, "purse", math.max(debt, purse - coins - %d));
}
`, j, i)
		}
	}
	return p
}

func BenchmarkBuild(b *testing.B) {
	for _, frameworks := range []int{1, 200} {
		b.Run(fmt.Sprint(frameworks*10, "files"), func(b *testing.B) {
			p := bookOf(frameworks)
			b.ReportAllocs()
			for b.Loop() {
				if _, diags := p.build(); len(diags) > 0 {
					b.Fatal(diags[0])
				}
			}
		})
	}
}
