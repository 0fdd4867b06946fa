package sandbox

import (
	"strings"
	"testing"

	"fabled.example/fabledc/diag"
)

// marked takes the "^" out of a rule, and gives its offset in the script.
func marked(rule string) (script string, offset int) {
	script = scriptOf(rule)
	return strings.Replace(script, "^", "", 1), strings.IndexByte(script, '^')
}

func TestProblems(t *testing.T) {
	for _, c := range []struct {
		code       diag.Code
		rule, says string
	}{
		{codeUnsupported, `return ^Date.now()`, "clock"},
		{codeUnsupported, `return new ^Date()`, "clock"},
		{codeUnsupported, `return ^Math.random()`, "dice.roll"},
		{codeUnsupported, `return ^Math["random"]()`, "dice.roll"},
		{codeUnsupported, `return ^Math?.random()`, "dice.roll"},
		{codeUnsupported, `const { random } = ^Math`, "dice.roll"},
		{codeUnsupported, `return ^math.log2(8)`, "processors"},
		{codeUnsupported, `return 2 ** ^0.5`, "math.sqrt"},
		{codeUnsupported, `return Math.pow(2, ^0.5)`, "math.sqrt"},
		{codeUnsupported, `return "a".^normalize()`, "use a.localeCompare(b)"},
		{codeUnsupported, `return self?.^toLocaleString()`, "toFixed"},
		{codeUnsupported, `return ^/(a+)+$/.test("a")`, "replaceAll"},
		{codeUnsupported, `return ^/[(](?!")/`, "replaceAll"},
		{codeUnsupported, `return ^10n ** 99n`, "BigInt"},
		{codeUnsupported, `^async function f() { await 1 } @@`, "async"},
		{codeUnsupported, `const f = ^async () => 1`, "async"},
		{codeUnsupported, `^function* f() { yield 1 } @@`, "generators"},
		{codeUnsupported, `^class A {} return A`, "plain object"},
		{codeUnsupported, `function A() {} return ^new A()`, "plain object"},
		{codeUnsupported, `^try { self } catch (e) {}`, "refuse"},
		{codeUnsupported, `return ^eval("1")`, "eval"},
		{codeUnsupported, `return new ^Proxy({}, {})`, "plain data"},
		{codeUnsupported, `return ^JSON.parse("[".repeat(1e5))`, "ledger.set"},
		{codeUnsupported, `return ^arguments`, "rest parameter"},
		{codeUnsupported, `return { get ^x() { return 1 } }`, "getters"},
		{codeUnsupported, `return { ^__proto__: null }`, "__proto__"},
		{codeUnsupported, "return ^act`x`", "tagged"},
		{codeUnsupported, `^with (self) {}`, "statement"},
		{codeUnsupported, `return ^new.target`, "expression"},
		{codeUnsupported, `^return {}; @@`, "outside a function"},
		{codeUnsupported, `return 1 ^2`, "syntax"},
		{codeUnsupported, `let a; let ^a`, "already been declared"},
		{codeUnsupported, `function f(a = ^Date) { var Date }`, "clock"},
		{codeUnknownGlobal, `return new ^Uint8Array(1e9)`, "Uint8Array"},
		{codeUnknownGlobal, `^legder.set(self, "hp", 1)`, "|ledger"},
		{codeUnknownGlobal, `const total = 1; return ^totl`, "|total"},
		{codeUnknownGlobal, `^ledger.ad(self, "hp", 1)`, "|add"},
		{codeUnknownGlobal, `const heal2 = 1; return ^heal`, "import it here"},
		{codeBadValue, `var B = [^A, f()]; var A = 2; function f() { return A } @@`, "before the line"},
		{codeBadValue, `var B = f(); var A = 2; function f() { return ^A + 1 } @@`, "before the line"},
		{codeBadValue, `var B = [1].map((n) => n * ^A), A = 2; @@`, "before the line"},
		{codeBadValue, `var A = [^A]; @@`, "before the line"},
		{codeBadValue, `var f = () => typeof ^A, B = f(); var { A } = { A: 1 }; @@`, "before the line"},
		{codeBadValue, `var f = () => ^A, B = f(); var A; A = 1; @@`, "before the line"},
		{codeBadValue, `var f = () => ({ ...^E }), B = f(); var E = ((E2) => E2)(E || {}); @@`, "before the line"},
		{codeUnknownGlobal, `^missing = 1`, "missing"},
		{codeUnknownGlobal, `{ let inner } return ^inner`, "inner"},
		{codeUnknownGlobal, `^Array.prototype.at`, "prototype"},
		{codeKeptState, `var calls = 0; @@ ++^calls`, "ledger.set"},
		{codeKeptState, `var calls = 0; @@ ^calls += 1`, "ledger.set"},
		{codeKeptState, `let a; @@ [^a] = [1]`, "ledger.set"},
		{codeKeptState, `let a; @@ for (^a of [1]);`, "ledger.set"},
		{codeKeptState, `let a; @@ ^a ??= 1`, "ledger.set"},
		{codeKeptState, `var seen = []; @@ ^seen.push(1)`, "ledger.set"},
		{codeKeptState, `var o = { a: {} }; @@ ^o.a["b"] = 1`, "ledger.set"},
		{codeKeptState, `var o = { a: 1 }; @@ delete ^o.a`, "ledger.set"},
		{codeKeptState, `var o = {}; @@ Object.assign(^o, self)`, "ledger.set"},
		{codeKeptState, `var seen = []; @@ ^seen?.push(1)`, "ledger.set"},
		{codeKeptState, `^act.count = 1`, "ledger.set"},
		{codeKeptState, `^Math.floor = 1`, "built in"},
		{codeKeptState, `var m = ^new Map(); @@`, "Map"},
		{codeKeptState, `var ^o = { s: [new Set()] }; @@`, "Set"},
		{codeKeptState, `var ^it = [1].values(); @@`, "iterator"},
		{codeKeptState, `var ^e = new Error(); e.message = new Map(); @@`, "Map"},
		{codeKeptState, `function ^f() {} f.prototype.m = new Map(); @@`, "Map"},
		{codeKeptState, `var n = ^dice.roll("1d6"); @@`, "top level"},
		{codeKeptState, `var n = ^table.roll("gear"); @@`, "top level"},
		{codeKeptState, `function f() { return ^dice.roll("1d6") } var n = f(); @@`, "top level"},
		{codeKeptState, `var ^next = (() => { let n = 0; return () => ++n })(); @@`, "parameters"},
		{codeKeptState, `var ^f; { const seen = []; f = () => seen } @@`, "parameters"},
		{codeBadValue, `var row = ^table.get("gear", "none"); @@`, "no row"},
		{codeThrown, `^throw new Error("early"); @@`, "early"},
		{CodeOverBudget, `^for (;;); @@`, "budget"},
	} {
		script, offset := marked(c.rule)
		_, problems := Compile(script, newHost(), Options{Wanted: everyKey, Building: true})
		if len(problems) == 0 {
			t.Errorf("%s: no problem", c.rule)
			continue
		}
		p := problems[0]
		if p.Code != c.code || p.Offset != offset || p.Hint == "" && c.code != codeBadValue || !strings.Contains(p.Message+p.Hint+"|"+p.Near, c.says) {
			t.Errorf("%s: got %+v, want %s at %d saying %q", c.rule, p, c.code, offset, c.says)
		}
	}
}

func TestAllProblemsComeInOneRun(t *testing.T) {
	_, problems := Compile(scriptOf(`var n = 0, m = new Map(); @@ n++; try { Date.now() } finally {} return /a/`), nil, Options{Wanted: everyKey})
	if len(problems) != 5 {
		t.Errorf("got %+v", problems)
	}
}

func TestScriptsOfAnotherShape(t *testing.T) {
	for _, script := range []string{"", "1", "var a; (function(){ return {} })()", "(function f(){ return {} })()", "(function(a){ return {} })()", "(function(){})()", "(function(){ return 1 })()", "(function(){ return {f: (n => () => n++)(0)} })()"} {
		if p, problems := Compile(script, nil, Options{Wanted: everyKey}); p != nil || len(problems) != 1 {
			t.Errorf("%s: got %+v", script, problems)
		}
	}
}

func TestCodeThatWouldHangOrCrashTheCompiler(t *testing.T) {
	nested := func(open, close string, n int) string {
		return strings.Repeat(open, n) + "1" + strings.Repeat(close, n)
	}
	for name, c := range map[string]struct {
		rule     string
		accepted bool
	}{
		"brackets of a source file": {"return " + nested("[", "]", 128), true},
		"brackets":                  {"return " + nested("[", "]", 100_000), false},
		"brackets in text":          {"// (\n/* ( */ return '" + nested("(", "", 500) + "' + `${1}" + nested("[", "", 500) + "`", true},
		"templates":                 {"return " + nested("`${", "}`", 500), false},
		"a few arrow defaults":      {"return " + nested("(a = ", ") => 1", 5), true},
		"arrow defaults":            {"return " + nested("(a = ", ") /**/ => 1", 40), false},
		"constant alternatives":     {"return 0" + strings.Repeat(" || (1 - 1)", 60), true},
		"constant conjunctions":     {"return 1" + strings.Repeat(" && !(0 ?? 1)", 60), true},
		"long else if":              {strings.Repeat("if (self === 1) return 1; else ", 500) + ";", true},
		"long sum":                  {"return self" + strings.Repeat(" + 1", 5000), false},
		"long chain":                {"return self" + strings.Repeat(".a", 50_000), false},
		"long optional chain":       {"return self" + strings.Repeat("?.a", 5000), false},
		"negations":                 {"return " + nested("!", "", 50_000), false},
		"curried":                   {"return " + nested("a => ", "", 2000), false},
		"size":                      {strings.Repeat(" ", maxScript), false},
	} {
		if _, problems := Compile(scriptOf(c.rule), nil, Options{Wanted: everyKey}); (problems == nil) != c.accepted || len(problems) > 1 || !c.accepted && problems[0].Code != "rules-too-complex" && problems[0].Code != codeUnsupported {
			t.Errorf("%s: got %+v", name, problems)
		}
	}
}
