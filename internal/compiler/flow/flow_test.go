package flow

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/transpile"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// model has a hero with a lamp and a pack of swords and bags; a bag holds the same again.
// Every rule is in one file, and one that a test does not write is left out of the script.
const model = `{
"frameworks": [
  {"id": "hero", "constructor": "r.ts", "childFrameworks": {"lamp": "lamp"}, "collections": {"pack": {"frameworks": ["sword", "bag"]}},
   "fields": {"name": $s, "hp": $n, "max_hp": $n, "guard": $n, "str": $n, "str_mod": $n, "dex": $n, "dex_mod": $n,
     "calling": {"kind": "string", "literals": ["Guard", "Scout"]}, "tags": {"kind": "array", "item": $s}},
   "actions": [{"id": "act", "source": "r.ts", "inputs": {"n": {"type": $n}, "word": {"type": $s}}},
     {"id": "train", "source": "r.ts", "inputs": {"which": {"type": $s, "hidden": true, "defaultValue": "strr"}}},
     {"id": "pick", "source": "r.ts", "inputs": {"which": {"type": $s, "options": ["hp", "none"]}, "stat": {"type": $s, "fields": ["str", "dex"]}}},
     {"id": "drop", "source": "r.ts", "inputs": {"item": {"type": {"kind": "ElementRef"}, "optionsFrom": {"collection": "pack"}}}}],
   "ledgerFunctions": [{"id": "guard", "field": "guard", "source": "r.ts"}, {"id": "most", "field": "max_hp", "source": "r.ts"},
     {"id": "stat", "fields": ["str", "str_mod", "dex", "dex_mod"], "source": "r.ts"}],
   "invariants": [{"id": "holds", "source": "r.ts"}], "migrations": [{"source": "r.ts"}]},
  {"id": "lamp", "fields": {"name": $s, "oil": $n}, "actions": [{"id": "burn", "source": "r.ts"}], "ledgerFunctions": [{"id": "oil", "field": "oil", "source": "r.ts"}]},
  {"id": "sword", "fields": {"name": $s, "weight": $n, "edge": $n}, "content": [{"id": "rapier"}],
   "inputs": {"name": {"type": $s}, "edge": {"type": $n, "max": 3, "defaultValue": 1}}, "ledgerFunctions": [{"id": "edge", "field": "edge", "source": "r.ts"}]},
  {"id": "bag", "fields": {"name": $s, "weight": $n, "depth": $n}, "collections": {"pack": {"frameworks": ["sword", "bag"]}},
   "ledgerFunctions": [{"id": "weight", "field": "weight", "source": "r.ts"}, {"id": "depth", "field": "depth", "source": "r.ts"}]}],
"tables": [{"id": "weapons", "key": "name", "columns": {"name": "string", "stat": "string"}, "rows": [["Dagger", "dex"], ["Club", "str"]]},
  {"id": "feats", "key": "name", "columns": {"name": "string", "raises": "string", "gift": "string", "real": "boolean"}, "rows": [["Brawn", "str", "rapier", true], ["Grace", "dexx", "rapeir", false]]}]}`

func bookOf(t testing.TB, rules string) *rulebook.Rulebook { return bookFrom(t, model, rules) }

func bookFrom(t testing.TB, model, rules string) *rulebook.Rulebook {
	t.Helper()
	book := &rulebook.Rulebook{}
	if err := json.Unmarshal([]byte(strings.NewReplacer("$n", `{"kind":"number"}`, "$s", `{"kind":"string"}`).Replace(model)), book); err != nil {
		t.Fatal(err)
	}
	book.Link()
	program, diags := typescript.Load([]*source.File{{Path: "r.ts", Text: rules}}, nil)
	code, more := transpile.Build(program)
	if diags = append(diags, more...); len(diags) > 0 {
		t.Fatalf("%s\n%v", rules, diags[0])
	}
	book.Code = code
	return book
}

// check takes every spot of a schema to be on line 100.
func check(book *rulebook.Rulebook) (Texts, diag.List) {
	return Check(book, func(rulebook.Spot) diag.Place { return diag.Place{Path: "schema.json", Line: 100} })
}

func expect(t *testing.T, cases ...string) {
	t.Helper()
	expectOf(t, model, cases...)
}

// expectOf checks each rule file. Its comments, one for each diagnostic, give
// the code and the parts of the report that belong on their line.
func expectOf(t *testing.T, model string, cases ...string) {
	t.Helper()
	for _, rules := range cases {
		_, diags := check(bookFrom(t, model, rules))
		for i, line := range strings.Split(rules, "\n") {
			_, comment, wanted := strings.Cut(line, "// ")
			found := slices.IndexFunc(diags, func(d *diag.Diagnostic) bool {
				said := fmt.Sprintf("%v %s: %s near=%s %s", d.Severity, d.Code, d.Message, d.Near, d.Hint)
				for _, note := range d.Notes {
					said += fmt.Sprint(" note=", note.At.Line, " ", note.Message)
				}
				return wanted && d.At.Line == i+1 && !slices.ContainsFunc(strings.Split(comment, "; "), func(part string) bool { return !strings.Contains(said, part) })
			})
			if found >= 0 {
				diags = slices.Delete(diags, found, found+1)
			} else if wanted {
				t.Errorf("missed: %s", line)
			}
		}
		for _, d := range diags {
			t.Errorf("%.300s\nunexpected at line %d: %s %s near=%s %v", rules, d.At.Line, d.Code, d.Message, d.Near, d.Notes)
		}
	}
}

func act(body string) string { return "export function act(self, n, word) {\n" + body + "\n}" }

func TestMisspeltNames(t *testing.T) {
	expect(t,
		act(`ledger.add(self, "maxhp", 1); // unknown-field; hero has no field "maxhp"; near=max_hp
			element.base(self, "stamina"); // Choose among calling, dex
			element.var(self, "lamp.oil"); // lamp is a slot
			element.child(self, "lmap"); // unknown-slot; near=lamp
			element.child(self, "pack"); // pack is a collection
			element.var(element.child(self, "lamp"), "hp"); // lamp has no field "hp"
			element.var(element.parent(element.child(self, "lamp")), "oil"); // hero has no
			const { set } = ledger, me = self, read = element.var;
			set(me, "hpp", 1); // near=hp
			read(me, n ? "str" : "stamina"); // "stamina"
			for (const item of element.children(self, "pack")) read(item, "wieght"); // (bag, sword); near=weight
			element.children(self, "pack").filter((i) => read(i, "weight")).map((i) => read(i, "egde")); // near=edge
			element.children(self, "pack").reduce((sum, i) => sum + read(i, "dpeth"), 0); // near=depth
			read(element.children(self, "pack")[0]!, "nmae"); // near=name
			read(ledger.attach(self, "pack", "sword", "rapier"), "depth"); // sword has no
			for (const s of ["str"]) read(self, s + "_mood"); // near=str_mod
			`+"for (const s of ['str']) read(self, `${s}mod`); // near=str_mod"+`
			let f = "gaurd"; // near=guard
			if (n) f = "hp";
			read(self, f);`),
		`const STATS = ["str", "dex",
			"wisdom"] as const; // "wisdom"; note=5; note=7
		enum Stat { Str = "str", Dex = "dxe" } // near=dex
		const total = (ref, names) => names.map((name) =>
			element.var(ref, name));
		export function act(self) {
			total(self, STATS);
			total(self, Object.values(Stat)); }`,
		`const MOVES = { rest(self) { ledger.add(self, "hpp", 1); }, // near=hp
			flee: (self) => element.var(self, "dx") }; // near=dex
		const STAT_OF = { climb: "str", sneak: "deks", hide: "dexx" }; // near=dex
		export function act(self, n, word) { MOVES[word](self); element.var(self, STAT_OF[word]); }`,
		`const sheet = (ref) => ({ read: (f) => element.var(ref, f), twice(f) { return this.read(f) * 2; } });
		export const act = (self) => sheet(self).twice("gaurd"); // near=guard; note=1`,
		`export const train = (self, which) => ledger.add(self, which, 1); // "strr"; near=str`,
		`export const pick = (self, which) => ledger.add(self, which, 1); // "none"`,
		`export const drop = (self, item) => element.var(item, "oil"); // (bag, sword)`,
		`export const burn = (self) => element.var(element.parent(self)!, "oil"); // hero has no field "oil"`,
	)
}

func TestSlips(t *testing.T) {
	expect(t,
		act(`self.hp; // unknown-field; element.var(ref, "hp")
			self.hp = 1; // has no properties
			const { guard } = self; // has no properties
			table.get("weapons", word).stats; // unknown-column; near=stat
			table.get("weapons", "Club").Stat; // near=stat
			const { stats } = table.roll("weapons"); // near=stat
			const { nmae: title } = table.roll("weapons"); // near=name
			table.rows("weapons").find((row) => row.nam === word); // near=name
			if (element.var(self, "calling") === "scout") refuse(stats + guard + title); // never-equal; near=Scout
			switch (element.base(self, "calling")) { case "Gaurd": return; } // near=Guard
			element.children(self, "pack").filter((item) => "swrod" !== element.framework(item)); // near=sword`),
		act(`element.var(self, table.get("feats", word).raises); // "dexx". That is in the column raises of the table feats; near=dex
			ledger.attach(self, "pack", "sword", table.roll("feats").gift); // unknown-preset; column gift; near=rapier`),
		act(`const feat = table.get("feats", word);
			if (feat.real) element.var(self, feat.raises);`),
		act(`for (const feat of table.rows("feats").filter((row) => row.name !== "Grace")) element.var(self, feat.raises);`),
		act(`for (const [key, cell] of Object.entries(table.roll("feats"))) if (typeof cell === "number") ledger.add(self, key, cell);
			const nameOf = (it) => ("name" in it ? it.name : element.var(it, "name"));
			const copy = nameOf(self) && { ...table.get("weapons", word), stats: 1 };
			ledger.add(self, "hp", copy.stats + (table.get("weapons", word).bonus ?? 0)); // unknown-column; Choose among name, stat
			if (element.var(self, "name") === "scout" || element.var(self, "calling") === "Scout" || element.framework(self) === "bag") return;`),
	)
}

func TestOneReportForASharedTemplate(t *testing.T) {
	expect(t, `const say = () => report("{total}"); // bad-log
		export const act = say, drop = say, burn = say;`)
}

func TestNoFalseErrors(t *testing.T) {
	expect(t,
		act(`const lamp = element.child(self, "lamp");
			for (const f of ["hp", "oil"]) element.var(f === "oil" ? lamp : self, f);
			for (const f of ["hp", "oil", "gone"]) { if (f === "oil") continue; if (f.startsWith("g")) break; element.var(self, f); }
			for (const f of ["hp", "maxhp"]) if (f.charAt(0) !== "m") element.var(self, f);
			for (const f of ["oil", "hp"].slice(1)) element.var(self, f);
			["hp", "oil"].forEach((f, i) => element.var(i === 0 ? self : lamp, f));
			["hp", "oil"].filter((f) => !["oil"].includes(f)).forEach((f) => element.var(self, f));
			for (const [ref, f] of [[self, "hp"], [lamp, "oil"]]) element.var(ref, f);
			const either = n ? "hp" : "oil";
			if (n) element.var(self, either); else element.var(lamp, either);
			let f = "", g = "unset", v = null;
			if (n) { f = "hp"; g = "str"; v = 1; }
			if (n) { element.var(self, f); ledger.set(self, g, v); }
			const maybe = n ? "hp" : "";
			if (maybe) element.var(self, maybe);
			for (const item of element.children(self, "pack")) if (element.framework(item) === "bag") element.var(item, "depth");
			element.var(self, word);
			let expression = "1d6+";
			expression += n;
			dice.roll(expression);
			const tags = [1]; tags.pop(); ledger.set(self, "tags", tags);
			const params = {}; params.name = word; ledger.attach(self, "pack", "sword", params);
			ledger.attach(self, "pack", "sword", { ...table.get("weapons", word), edge: n });
			if (table.has("weapons", "Spoon")) table.get("weapons", "Spoon");
			{ const ledger = { set() {} }; ledger.set(self, "nothing"); }
			[1].map((element) => element.var(self, "nothing"));`),
		`export function pick(self, which, stat) { if (which !== "none") ledger.add(self, which, 1); element.var(self, stat + "_mod"); }`,
		`export function pick(self, which) { switch (which) { case "none": return; } ledger.add(self, which, 1); }`,
		`function fuel(ref) { return element.var(ref, element.framework(ref) === "lamp" ? "oil" : "hp"); }
		function statOf(word) { switch (word) { case "climb": return "str"; default: return "unknown"; } }
		function change(self, write = false) { if (write) ledger.set(self, "hp", 1); return 1; }
		function down(n) { return n ? down(n - 1) + down(n - 2) : 0; }
		export const burn = fuel, guard = (v, self) => change(self) + down(v);
		export function act(self, n, word) { fuel(self); change(self, true); element.var(self, statOf(word)); }`,
		`export function construct() { if (dice.roll("1d6") < 2) refuse("No."); }`,
	)
}

func TestLiteralArguments(t *testing.T) {
	expect(t, act(`ledger.set(self, "hp", "3"); // bad-write; hp must be a number
		ledger.set(self, "calling", n ? "Guard" : "Scuot"); // bad-write; near=Scout
		ledger.set(self, "tags", ["a", 2]); // tags.1 must be text
		ledger.add(self, "name", 1); // bad-write; needs a number
		ledger.add(self, "hp", "1"); // The amount
		dice.roll("2d6+"); // bad-dice
		dice.faces(n ? "1d6" : "d"); // bad-dice
		table.rows("wepons"); // unknown-table; near=weapons
		table.get("weapons", "Daggre"); // unknown-row; near=Dagger
		ledger.attach(self, "pakc", "sword", "rapier"); // unknown-slot; near=pack
		ledger.attach(self, "pack", "swrod", {}); // unknown-framework; near=sword
		ledger.attach(self, "pack", "lamp", {}); // bad-child
		ledger.attach(self, "pack", "sword", "rapeir"); // unknown-preset; near=rapier
		ledger.attach(self, "pack", "sword", { nmae: word }); // unknown-input; near=name
		ledger.attach(self, "pack", "sword", { edge: n }); // missing-input
		ledger.attach(self, "pack", "sword", { name: word, edge: 9 }); // bad-input; at most 3
		report("{name} takes {n} and {more}", { more: n });
		report("{damge}", { damage: n }); // bad-log; near=damage
		report("{hp} left"); // health
		report(word); // must be a literal
		`+"report(`hits for ${n}`); // must be a literal"),
		`const ROW = table.get("weapons", "Clib"); // near=Club
		function unused() { return dice.roll("1d"); } // bad-dice`)
}

func TestForbiddenCalls(t *testing.T) {
	expect(t,
		`function spend(self) {
			ledger.set(self, "hp", 1); } // forbidden-call; guard may not write; note=4
		export function guard(v, self) {
			if (v > 100) spend(self);
			const { roll } = dice;
			["1d6"].map(roll); // may not roll
			const later = { f: () => report("x") }; // may not add to the log
			const never = () => ledger.detach(self);
			new Map([[1, 2]]).forEach(() => table.roll("weapons")); // may not roll
			return later.f(); }`,
		`export const holds = (self) => element.var(self, "hp") || refuse("No."); // The invariant holds may not refuse`,
		`export const construct = (name) => element.var(name, "hp"); // The constructor of hero`,
		`export const migrate = (old) => ledger.set(old, "hp", 1); // A migration of hero`,
	)
}

func TestCycles(t *testing.T) {
	expect(t,
		`export const guard = (v, self) => element.var(self, "max_hp"); // derived-cycle; guard -> max_hp -> guard; note=2
		export const most = (v, self) => v > 1 ? element.var(self, "guard") : 0;`,
		`export const guard = (v, self) => element.var(self, "guard"); // guard -> guard; first parameter`,
		`export const stat = (v, self, field) => element.var(self, field === "dex" ? "dex_mod" : "dex"); // dex -> dex_mod -> dex`,
		`export const guard = (v, self) => element.var(element.child(self, "lamp"), "oil"); // guard -> lamp.oil -> guard
		export function oil(v, self) { const owner = element.parent(self); return owner === null ? v : element.var(owner, "guard"); }`,
		`export const weight = (v, self) => element.children(self, "pack").reduce((sum, i) => sum + element.var(i, // weight -> pack.depth -> weight
			"depth"), v); // warning unknown-field; sword
		export const depth = (v, self) => element.var(element.parent(self), "weight"); // warning unknown-field; hero`,
	)
}

func TestNoFalseCycles(t *testing.T) {
	expect(t,
		`export const guard = (v, self) => element.base(self, "max_hp"), most = (v, self) => element.var(self, "guard");`,
		`export function stat(v, self, field) { if (!field.endsWith("_mod")) return v; return element.var(self, field.replace("_mod", "")); }`,
		`export function stat(v, self, field) { switch (field) { case "str": case "dex": return v; default: return element.var(self, "str"); } }`,
		`export const stat = (v, self, field) => field.length > 3 ? element.var(self, "str") : v;`,
		`const OF = { str_mod: "str", dex_mod: "dex" }; export const stat = (v, self, field) => OF[field] ? element.var(self, "str") + element.var(self, OF[field]) : v;`,
		`const MODS = new Map([["str_mod", 1]]); export const stat = (v, self, field) => MODS.has(field) ? element.var(self, "str") : v;`,
		`export const stat = (v, self, field) => table.rows("weapons").some((r) => r.stat === field) ? v : element.var(self, "str");`,
		`export const weight = (v, self) => element.children(self, "pack").reduce((sum, i) => sum + element.var(i, "weight"), element.var(self, "depth"));
		export const depth = (v, self) => element.parent(self) ? element.var(element.parent(self), "depth") + 1 : 0; // warning unknown-field; hero`,
		`export const edge = (v, self) => element.children(element.parent(self), "pack").filter((i) => i !== self).map((i) => element.var(i,
			"edge")).length; // warning unknown-field; bag`,
		`export const guard = (v, self) => element.children(self, "pack").filter((i) => element.framework(i) === "sword").map((i) => element.var(i, "weight")).length;
		export const weight = (v, self) => element.var(element.parent(self), "guard"); // warning unknown-field; bag`,
	)
}

func TestPartialModelsAreSilent(t *testing.T) {
	book := bookOf(t, act(`element.var(self, "any"); element.var(element.child(self, "any"), "any"); table.get("weapons", "any"); report("{any}");`)+
		`export const burn = (self) => element.var(element.parent(self), "any");`)
	book.Frameworks[0].Fields, book.Frameworks[0].Partial, book.Tables[0].Columns = nil, true, nil
	book.Link()
	if _, diags := check(book); len(diags) > 0 {
		t.Error(diags[0])
	}
}

func TestTexts(t *testing.T) {
	texts, _ := check(bookOf(t, `const need = (ok, why) => { if (!ok) refuse(why); };`+
		act(`need(n, "Too few."); need(word, n ? "Speak." : "Too few."); need(n, "Not " + word);
		for (const k of [1, 2]) report(n ? "Hits for {damage}" : "Misses", { damage: k });`)))
	got := texts.Refusals
	for _, r := range texts.Reports {
		got = append(got, fmt.Sprint(r.Framework.ID, ".", r.Action.ID, " ", r.Template))
	}
	if diff := cmp.Diff([]string{"Speak.", "Too few.", "hero.act Hits for {damage}", "hero.act Misses"}, got); diff != "" {
		t.Error(diff)
	}
}

// Each of these is exponential if followed in full, and must still end with the forbidden write found.
func TestWorkIsBounded(t *testing.T) {
	for _, doubling := range []string{
		"const f%[2]d = (x) => f%[1]d(x + 'a') + f%[1]d(x + 'b');",
		"const f%[2]d = (x) => { for (const a of [1, 2, 3]) f%[1]d([x, x]); };",
		"const f%[2]d = (x) => f%[1]d([...x, ...x].flatMap(() => x)).concat(f%[1]d(x));",
	} {
		rules := "const f0 = (x) => ledger.set(...Object.fromEntries(x)); // forbidden-call\n"
		for i := range 60 {
			rules += fmt.Sprintf(doubling, i, i+1)
		}
		expect(t, rules+"export const guard = () => f60([1]), act = () => f60([1]);")
	}
}

func BenchmarkCheck(b *testing.B) {
	var rules strings.Builder
	var actions []*rulebook.Action
	for i := range 2000 {
		fmt.Fprintf(&rules, `export function a%d(self, n) {
			const hp = element.var(self, "hp"), most = element.var(self, "max_hp");
			if (hp === most) refuse("There is nothing to heal.");
			ledger.set(self, "hp", math.min(most, hp + n)); }`, i)
		actions = append(actions, &rulebook.Action{Rule: rulebook.Rule{ID: fmt.Sprint("a", i), Source: "r.ts"}})
	}
	book := bookOf(b, rules.String())
	book.Frameworks[0].Actions = actions
	b.ReportAllocs()
	for b.Loop() {
		check(book)
	}
}

func TestWritesChosenByType(t *testing.T) {
	expect(t, act(`for (const f of ["name", "hp"]) if (typeof element.var(self, f) === "number") ledger.add(self, f, 1);
		ledger.add(self, "hpp", 1); // near=hp`+"\n"))
}

func TestForgottenElement(t *testing.T) {
	expect(t, act(`ledger.set("hp", 1); // bad-value-in-rule; first argument of ledger.set
		element.var("hp"); // first argument of element.var
		element.var.call("ignored", self, "hp");`))
}

func TestFunctionsHeldInAMap(t *testing.T) {
	expect(t, `export function guard(current, self) {
		const bonuses = new Map([["Scout", () => dice.roll("1d4")]]); // forbidden-call
		return bonuses.get(element.var(self, "calling"))(); }`)
}

func TestWhatMayRunWellOnlyWarns(t *testing.T) {
	for body, want := range map[string]diag.Severity{
		`table.get("weapons", word).stats ?? 0;`:                       diag.Warning,
		`element.var(self, "calling") === "Scouts";`:                   diag.Warning,
		`element.var(self, table.get("weapons", word).stat);`:          diag.Warning,
		`element.var(self, table.get("weapons", word).stat + "_mod");`: diag.Warning,
		`self.hp;`: diag.Error,
	} {
		book := bookOf(t, act(body))
		book.Table("weapons").Rows[0][1] = "dexx"
		if _, diags := check(book); len(diags) != 1 || diags[0].Severity != want {
			t.Errorf("%s: got %v, want one %v", body, diags, want)
		}
	}
}

func TestDiceThatNeverSucceed(t *testing.T) {
	expect(t, act(`dice.roll("2d6>=8"); // never-succeeds; {2d6}>=8
		dice.roll("{2d6}>=8"); for (const goal of [5, 7]) dice.roll("2d6>=" + goal);`))
}

func TestWritesThatNobodySees(t *testing.T) {
	const afresh, write = "export function guard(_, self) { return element.var(self, 'max_hp'); }\n", `ledger.add(self, "guard", 1);`
	expect(t,
		afresh+act(write+` // unseen-write; guard derives guard
			ledger.set(self, "guard", 0); // unseen-write
			ledger.set(self, "hp", element.base(self, "hp")); ledger.set(self, word, 1);`),
		"export const guard = (current, self) => 3;\n"+act(write+" // unseen-write"),
		afresh+act(write+`element.base(self, "guard");`),
		afresh+act(write+`element.base(self, word);`),
		"export function guard(current, self) { return Math.max(...[current]); }\n"+act(write),
		"export const guard = (current, self) => current + 1;\n"+act(write),
	)
}
