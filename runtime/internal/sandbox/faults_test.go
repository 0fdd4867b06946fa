package sandbox

import (
	"strings"
	"testing"

	"fabled.example/fabledc/diag"
)

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		code       diag.Code
		rule, says string
	}{
		{codeThrown, `^throw new Error("lantern broke")`, "lantern broke"},
		{codeThrown, `^throw "plain"`, "plain"},
		{codeThrown, `^throw { toString() { for (;;); }, message: self }`, "an object"},
		{codeBadValue, `const o = {}; return o.a.^b`, `"b"`},
		{codeBadValue, `const o = null; return o["b"]`, `"b"`},
		{codeBadValue, `const o = null; o.b = 1`, "undefined or null"},
		{codeBadValue, `const { a } = self && null`, "undefined or null"},
		{codeBadValue, `for (const x of {});`, "not a list"},
		{codeBadValue, `return [...5]`, "the number 5"},
		{codeBadValue, `const f = 5; ^f()`, "not one"},
		{codeBadValue, `const f = {}; ^f()`, "not one"},
		{codeBadValue, `return [1].^fliter(Boolean)`, `"filter"`},
		{codeBadValue, `return [1].^map(5)`, "must be a function"},
		{codeBadValue, `return [].^reduce((a, b) => a + b)`, "empty array"},
		{codeBadValue, `return a; let a`, "before the line"},
		{codeBadValue, `return 1 in 2`, "does not work"},
		{codeBadValue, `const a = 1; a = 2`, "let"},
		{codeBadValue, `return self.^hp`, `element.var(self, "hp")`},
		{codeBadValue, `self.gold = 1`, `ledger.set(self, "gold"`},
		{codeBadValue, "return `${self}`", "An element is used"},
		{codeBadValue, "return act + 1", "parentheses"},
		{codeBadValue, `^ledger.set({}, "hp", 1)`, "first argument of ledger.set must be an element"},
		{codeBadValue, `^element.var(element.parent(self), "hp")`, "it is null"},
		{codeBadValue, `^ledger.add(self, "hp", "1")`, `the text "1"`},
		{codeBadValue, `^ledger.set(self, "hp")`, "undefined"},
		{codeBadValue, `^ledger.set(self, "hp", [new Map()])`, "holds a Map"},
		{codeBadValue, `const a = []; a.push(a); ^ledger.set(self, "hp", a)`, "holds itself"},
		{codeBadValue, `let a = []; for (let i = 0; i < 128; i++) a = [a]; return a`, "128 levels"},
		{codeBadValue, `return act`, "result is a function"},
		{codeBadValue, `^dice.roll(6)`, "2d6"},
		{codeBadValue, `const half = 0.5; return 2 ** half`, "whole number"},
		{codeBadValue, `const a = []; a[-1] = 1`, `no place "-1"`},
		{"", `^element.var(self, "nope")`, `no field "nope"`},

		// What the build refuses cannot be reached in a roundabout way.
		{codeUnsupported, `const m = Math; return m["ran" + "dom"]()`, "dice.roll"},
		{codeUnsupported, `const m = math; return m.sin(1)`, "processors"},
		{codeUnsupported, `return "a"["norm" + "alize"]()`, "language"},
		{codeUnsupported, `return "a".localeCompare("b", "fr")`, "no language or options"},
		{codeUnsupported, `return "a"["ma" + "tch"]("(a+)+$")`, "regular expression"},
		{codeBadValue, `return act.constructor("return 1")`, `"constructor"`},
		{codeBadValue, `return [].__proto__.x`, `"x"`},
		{codeBadValue, `return [].fill.call({ length: 1e9 }, 0)`, "does not work on an object"},
		{codeBadValue, `return [].values().map(String)`, `"map"`},
		{codeBadValue, `return Object.assign([], { length: 1e9 })`, "an array"},

		// Nothing that outlives a call can be changed.
		{codeBadValue, `var A = []; @@ const a = A; a.push(1)`, "read-only"},
		{codeBadValue, `var A = []; @@ const a = A; a[0] = 1`, "read-only"},
		{codeBadValue, `var A = [2, 1]; @@ const a = A; a.sort()`, "read-only"},
		{codeBadValue, `var A = [2, 1]; @@ const a = A; a.length = 0`, "read-only"},
		{codeBadValue, `var O = { a: { b: 1 } }; @@ const { a } = O; a.b++`, "read-only"},
		{codeBadValue, `var O = { a: 1 }; @@ const o = O; delete o.a`, "read-only"},
		{codeBadValue, `var O = { n: 1, up() { this.n = 2 } }; @@ O.up()`, "read-only"},
		{codeBadValue, `var O = {}; @@ const o = O; Object.assign(o, { a: 1 })`, "read-only"},
		{codeBadValue, `const f = act; f.n = 1`, "read-only"},
		{codeBadValue, `const p = act.prototype; p.n = 1`, "read-only"},
		{codeBadValue, `const p = Object.prototype; p.n = 1`, "read-only"},
		{codeBadValue, `[].map.n = 1`, "read-only"},
		{codeBadValue, `[].keys().next.n = 1`, "read-only"},
		{codeBadValue, `const m = Math; m.n = 1`, "read-only"},
		{codeBadValue, `const m = Map; m.n = 1`, "read-only"},
		{codeBadValue, `const row = table.get("gear", "item0"); row.weight = 1`, "read-only"},
		{codeBadValue, `table.rows("gear").sort()`, "read-only"},
		{codeBadValue, `table.rows("gear")[0] = 1`, "read-only"},
	} {
		script, offset := marked(c.rule)
		h := newHost()
		_, _, abort := act(mustCompile(t, script, h), h)
		switch {
		case abort == nil || abort.Code != c.code || !strings.Contains(abort.Message+abort.Hint, c.says):
			t.Errorf("%s: got %#v, want %s saying %q", c.rule, abort, c.code, c.says)
		case len(abort.Offsets) == 0 || abort.Offsets[0] < strings.Index(script, "\n") || offset >= 0 && abort.Offsets[0] != offset:
			t.Errorf("%s: offsets %v, want %d first", c.rule, abort.Offsets, offset)
		}
	}
}
