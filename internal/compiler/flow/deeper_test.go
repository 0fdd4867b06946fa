package flow

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"fabled.example/fabledc/diag"
)

// shop has a hero with lists, objects and a mixed pack, and a table with typed columns and empty cells.
const shop = `{"frameworks": [
  {"id": "hero", "constructor": "r.ts", "collections": {"pack": {"frameworks": ["sword", "bow", "potion"]}},
   "refs": {"friends": {"frameworks": ["hero"]}},
   "inputs": {"name": {"type": $s}, "calling": {"type": $s, "options": ["Guard", "Scout"]}},
   "fields": {"name": $s, "hp": $n, "gold": $n, "guard": $n, "calling": $s, "troubles": {"kind": "array", "item": $s},
     "moods": {"kind": "array", "item": {"kind": "string", "literals": ["calm", "angry"]}},
     "counts": {"kind": "record", "item": $n}, "stats": {"kind": "object", "properties": {"str": $n, "dex": $n}},
     "marks": {"kind": "array", "item": {"kind": "object", "properties": {"from": $s, "turns": $n, "note": {"kind": "string", "optional": true}}}}},
   "actions": [{"id": "act", "source": "r.ts", "inputs": {"n": {"type": $n}, "word": {"type": $s}}},
     {"id": "cast", "source": "r.ts", "inputs": {"spell": {"type": $s, "optionsFrom": {"table": "spells"}},
       "harmful": {"type": $s, "options": ["Spark", "Frost"]}}},
     {"id": "strike", "source": "r.ts", "inputs": {"foe": {"type": {"kind": "ElementRef"}, "optionsFrom": {"sheets": ["hero", "wolf"]}}}}],
   "ledgerFunctions": [{"id": "guard", "field": "guard", "source": "r.ts"}], "invariants": [{"id": "holds", "source": "r.ts"}]},
  {"id": "wolf", "fields": {"name": $s, "hp": $n, "fury": $n}},
  {"id": "sword", "fields": {"name": $s, "kind": $s, "uses": {"kind": "array", "item": $s}, "held": {"kind": "boolean"}, "edge": $n}, "inputs": {"name": {"type": $s}}},
  {"id": "bow", "fields": {"name": $s, "kind": $s, "uses": {"kind": "array", "item": $s}, "held": {"kind": "boolean"}, "range": $n}},
  {"id": "potion", "fields": {"name": $s, "kind": $s, "uses": {"kind": "array", "item": $s}, "sips": $n}}],
"tables": [{"id": "spells", "key": "name",
   "columns": {"name": "string", "level": "number", "harm": "dice?", "mend": "dice?", "spare": "dice?",
     "school": {"oneOf": ["fire", "cold", "life"]}, "tags": {"oneOf": ["loud", "slow"], "list": true}},
   "rows": [["Spark", 1, "1d4", null, "1", "fire", ["loud"]], ["Balm", 1, null, "1d4", "1", "life", []], ["Frost", 2, "1d6", null, "1", "cold", []]]},
  {"id": "songs", "key": "name", "columns": {"name": "string", "verses": "number"}, "rows": [["Lay", 3]]}]}`

func TestPropertiesThatDoNotExist(t *testing.T) {
	expectOf(t, shop, act(`if (n && table.get("spells", word).lvl > 1) refuse("No."); // warning unknown-column; Choose among harm, level
		table.roll("spells")["shcool"]; // near=school
		element.var(self, "marks").some((mark) => mark.form === word); // unknown-property; objects in marks; near=from
		const { wis } = element.var(self, "stats"); // Choose among dex, str
		element.var(self, "troubles").lenght; // is a list; near=length
		element.var(self, "calling").level; // is a text
		element.children(self, "pack")[0].id; // warning unknown-field; always undefined
		element.var(self, "hp").map((x) => x + wis); // no method map
		ledger.set(self, "stats", { ...element.var(self, "stats"), dxe: n }); // bad-write; stats.dxe; near=dex
		ledger.set(self, "marks", [...element.var(self, "marks"), { from: word }]); // marks.0.turns is missing
		ledger.set(self, "marks", [{ from: n, turns: n }]); // marks.0.from must be a text`),
		`const COSTS = { dagger: 2 };
		export const act = () => COSTS.dager + (COSTS.club ?? 0); // near=dagger`,
		`const size = (row) => row.level ?? row.verses, noted = (mark) => mark.note?.length;
		export function act(self, n, word) {
			size(table.roll("spells")) + size(table.roll("songs")) + element.var(self, "counts").any;
			const row = table.roll("songs");
			if ("level" in row) n += row.level;
			element.var(self, "marks").map((mark) => ({ ...mark, extra: noted(mark) })).map((mark) => mark.extra); }`,
	)
}

func TestValuesOfTheWrongType(t *testing.T) {
	expectOf(t, shop,
		`function harm(ref, amount, kind) {
			if (kind !== "none") ledger.set(ref, "hp", element.var(ref, "hp") - amount); } // warning bad-value-in-rule; is a text; note=3
		export function act(self, n, word) { harm(self, word, n); }`,
		act(`ledger.add(self, "hp", table.roll("songs").name); // bad-value-in-rule; third argument
			ledger.set(self, "gold", n + word); // error bad-write; must be a number, and this is a text
			dice.roll(n); // first argument of dice.roll
			element.var(element.children(self, "pack"), "name"); // this is a list
			ledger.set(self, "hp"); // lacks its third argument
			table.get("songs", n); // must be a text
			ledger.setRefs(self, "friends", self); // make a list of one
			ledger.attach(self, "pack", "sword", { name: self }); // The parameter name
			math.max(1, element.var(self, "troubles")); // is a list
			element.children(self, "pack").reduce((sum, item) => sum + item, 0); // is an element; element.var
			report("{row}", { row: table.roll("songs") }); // bad-log; an object
			report("{all}", { all: dice.faces("2d6") }); // Join any other list
			if (table.get("spells", "Spark").harm > n) n++; // dice.roll
			if (self === word) n++; // never-equal
			if (element.var(self, "marks").includes(word)) n++; // never found
			for (const item of element.var(self, "stats")) n++; // a list is wanted
			ledger.add(self, "hp", n ? word : 0); // warning; a number or a text
			if (n) ledger.add(self, "hp", word); // warning bad-value-in-rule
			`+"refuse(`Not ${self}.`); // is an element"),
		`export const guard = (v, self) => element.var(self, "name"); // must return a number
		export function holds(self) { return element.var(self, "hp"); } // must return true or false`,
		`const amount = (x) => (x === "all" ? 9 : x - 1), count = (x) => (typeof x === "number" ? x * 2 : x.length);
		export function act(self, n, word) {
			amount("all") + amount(n) + "3" * n + +word + Number(word) * 2 + (n > 1) * 2;
			let text = "", total = 0, best = null;
			for (const item of element.children(self, "pack")) { text += n; total += n; if (best) total -= best; best = n; }
			ledger.set(self, "name", text + total + element.var(self, "troubles"));
			report("{all}", { all: element.refs(self, "friends"), self });
			count(word) + count(n); }`,
	)
}

func TestIdiomsThatMixTypes(t *testing.T) {
	expectOf(t, shop,
		act(`const row = table.roll("songs");
			for (const [key, cell] of Object.entries(row)) if (key !== "name") ledger.add(self, "hp", cell);
			for (const key of Object.keys(row)) if (key !== "name" && row[key] !== 0) n += row[key] * 2;
			for (const f of ["name", "hp"]) if (element.var(self, f) !== "" && f.charAt(0) === "h") n -= element.var(self, f);
			let v;
			v = element.var(self, "name"); ledger.set(self, "name", v);
			v = element.var(self, "hp"); ledger.set(self, "gold", v);
			const ranked = element.children(self, "pack").map((item) => [item, dice.roll("1d6")]).sort((a, b) => b[1] - a[1]);
			for (const [item, score] of ranked) report("{item}: {score}", { item, score: score - 1 });
			const cost = n > 2 ? n : false, label = n > 1 ? n : "";
			if (cost) ledger.add(self, "gold", -cost);
			ledger.set(self, "name", word + label);
			const counts = element.var(self, "counts");
			counts[word] = (counts[word] ?? 0) + 1;
			ledger.set(self, "counts", counts);
			ledger.add(self, "hp", Object.values(counts).reduce((a, b) => a + b) + new Set(element.var(self, "troubles")).size);`),
		`const MOVES = [{ dx: 1, dy: 2 }, { dx: 1 }];
		export const act = () => MOVES.map((move) => move.dy ?? 0);`,
		`export function strike(self, foe) {
			const marks = element.var(self, "marks");
			marks.push({ from: "war", turns: 1 });
			if (element.framework(foe) === "wolf") ledger.set(self, "marks", marks); }`,
		act(`for (const thing of element.children(self, "pack")) if (element.var(thing, "uses").includes("drink")) element.var(thing, "sips");`),
	)
}

func TestEmptyCells(t *testing.T) {
	const row = `const row = table.get("spells", word);` + "\n"
	expectOf(t, shop,
		act(row+`ledger.add(self, "gold", -row.level);
			dice.roll(row.harm); // warning empty-cell; harm of spells is empty in the row "Balm"; dice.roll
			if (row.mend !== null) dice.roll(row.mend);
			dice.roll(row.harm ?? "0") + dice.roll(row.spare);
			ledger.set(self, "name", row.mend); // empty-cell; ledger.set
			report("{mend}", { mend: row.mend }); // empty-cell
			row.harm.length; // empty-cell
			dice.roll(table.get("spells", "Balm").harm); // in this row`),
		`export const cast = (self, spell) => dice.roll(table.get("spells", spell).harm); // empty-cell`,
		`export const cast = (self, spell, harmful) => dice.roll(table.get("spells", harmful).harm);`,
		`export const cast = (self, spell) => spell === "Balm" || dice.roll(table.get("spells", spell).harm);`,
		act(row+`if (row.level > n) refuse("No."); if (row.level === 1) dice.roll(row.harm); // the row "Balm"`),
		act(row+`if (row.mend !== null) dice.roll(row.harm); // the row "Balm"`),
		`export const construct = (name) => ({ name: table.get("spells", name).mend }); // the field name cannot`,
		act(row+`if (row.mend === null) dice.roll(row.harm);`),
		act(row+`if (row.name.length > 4) dice.roll(row.harm);`),
		act(`const row = table.rows("spells").find((r) => r.name === word); if (row?.school === "fire") dice.roll(row.harm);`),
		act(row+`if (!row.harm) return; dice.roll(row.harm);`),
		act(row+`if (row.school === "fire") dice.roll(row.harm);`),
		act(row+`if (row.tags.includes("loud")) dice.roll(row.harm);`),
		act(row+`switch (row.school) { case "life": dice.roll(row.mend); }`),
		act(row+`row.harm ?? refuse("No."); dice.roll(row.harm);`),
		act(row+`let harms = false; if (row.harm !== null) harms = true; if (harms) dice.roll(row.harm);`),
		act(row+`const need = (ok) => { if (!ok) refuse("No."); }; need(row.harm !== null); dice.roll(row.harm);`),
		act(row+`if (row.harm === null) { if (n) return; } if (n) dice.roll(row.harm);`),
		act(row+`row.harm?.length && dice.roll(row.harm);`),
		act(`for (const row of table.rows("spells").filter((r) => r.mend)) dice.roll(row.mend);`),
	)
}

func TestFieldsThatOnlySomeFrameworksHave(t *testing.T) {
	const pack = `const pack = element.children(self, "pack"), is = (ref, id) => element.framework(ref) === id;` + "\n"
	expectOf(t, shop,
		act(pack+`for (const thing of pack) {
				if (is(thing, "bow")) element.var(thing, "range"); else element.var(thing, "name");
				if (is(thing, "bow")) element.var(thing, "edge"); // warning unknown-field; Framework bow; only in sword
				element.var(thing, "sips"); // only in potion
			}
			pack.map((thing) => element.var(thing, "held")); // Framework potion
			const arms = pack.filter((thing) => ["sword", "bow"].includes(element.framework(thing)) && element.var(thing, "held"));
			arms.forEach((arm) => element.var(arm, "held"));
			arms.forEach((arm) => element.var(arm, "edge")); // Framework bow
			element.var(pack.find((thing) => is(thing, "potion")), "range"); // Framework potion`),
		`export function strike(self, foe) {
			if (foe === self) refuse("No.");
			ledger.add(foe, "gold", 1); // Framework wolf
			if (element.framework(foe) === "hero") return;
			ledger.add(foe, "fury", 1); }`,
		`function hero(ref) { if (element.framework(ref) !== "hero") refuse("No."); return ref; }
		export function strike(self, foe) { const gold = element.var(hero(foe), "gold"); ledger.set(foe, "gold", gold); }`,
		`export const strike = (self, foe) => element.refs(self, "friends").includes(foe) && element.var(foe, "gold");`,
		act(pack+`const FIELD = { sword: "edge", bow: "range", potion: "sips" };
			for (const thing of pack) element.var(thing, FIELD[element.framework(thing)]);
			for (const thing of pack) switch (element.framework(thing)) { case "potion": continue; default: element.var(thing, "held"); }
			let best; const swords = [];
			for (const thing of pack) if (is(thing, "sword")) { best = thing; swords.push(thing); }
			element.var(best, "edge") + element.var(swords[0], "edge");
			element.var(pack.find((thing) => element.var(thing, "name") === "Cordial"), "sips");
			for (const thing of pack) if (element.var(thing, "kind") === "drink") element.var(thing, "sips");
			element.var(ledger.attach(self, "pack", word, "any"), "edge");
			if (is(element.children(self, "pack")[0], "bow")) element.var(element.children(self, "pack")[0], "range");`),
		act(pack+`if (pack.every((thing) => is(thing, "bow"))) for (const bow of pack) element.var(bow, "range");`),
		act(pack+`for (const thing of pack) if (!is(thing, "bow")) refuse("No.");
			for (const bow of pack) element.var(bow, "range");`),
	)
	expectOf(t, party, `export function strike(self, foe, all) { for (const one of all)
		if (element.framework(one) === "monster") element.var(one, "weakness"); } // error secret-leak`)
}

func TestAFrameworkMayBeTestedInAnyForm(t *testing.T) {
	const byKind = ` if (isWolf) element.var(self, "fury");`
	expectOf(t, shop,
		act(`let kind = element.framework(self); const isWolf = kind === "wolf";`+byKind),
		act(`const isWolf = new Set(["wolf"]).has(element.framework(self));`+byKind),
		act(`const about = {}; about.kind = element.framework(self); const isWolf = about.kind === "wolf";`+byKind),
		act(`const isWolf = element.framework(self)[0] === "w";`+byKind),
		`export function strike(self, foe) {
			let kind = element.framework(foe);
			element.var(foe, "hp") + (kind === "wolf" ? element.var(foe, "fury") : element.var(foe, "gold")); }`,
		act(`let kind = element.framework(self);
			if (kind === "wolf") element.var(self, "furry"); // error unknown-field`),
		act(`if (element.framework(self) === "hero" && n > 1) element.var(self, "fury"); // error unknown-field`),
	)
}

// Each constant triples the cases, and what follows them must still be checked.
func TestCasesAreBounded(t *testing.T) {
	var body strings.Builder
	for i := range 40 {
		fmt.Fprintf(&body, `const x%d = element.children(self, "pack").find(() => n); element.framework(x%[1]d);`, i)
	}
	expectOf(t, shop, act(body.String()+`element.var(self, "hpp"); // error; near=hp`))
}

func TestParentsOfSeveralFrameworks(t *testing.T) {
	expect(t,
		`export const edge = (v, self) => element.var(element.parent(self), "str"); // warning unknown-field; Framework bag`,
		`export const edge = (v, self) => element.framework(element.parent(self)) === "hero" ? element.var(element.parent(self), "str") : v;`,
		`const top = (ref) => (element.parent(ref) ? top(element.parent(ref)) : ref);
		export function edge(v, self) {
			let owner = element.parent(self);
			while (owner && element.parent(owner)) owner = element.parent(owner);
			return element.var(owner, "str"); }
		export const weight = (v, self) => element.var(top(element.parent(self)), "str");`,
	)
	expectOf(t, shop, `export const strike = (self, foe) => ledger.setRefs(self, "friends", [foe]); // warning bad-write; Framework wolf`)
}

func TestEditsThatAreNeverStored(t *testing.T) {
	expectOf(t, shop,
		act(`element.var(self, "marks").push({ from: word, turns: n }); // warning lost-edit; copy of the field marks; ledger.set
			const marks = element.var(self, "marks"); marks.push({ from: word, turns: 1 }); ledger.set(self, "marks", marks);
			element.var(self, "stats").str += 1; // lost-edit
			element.var(self, "counts")[word] = 1; // lost-edit
			const troubles = element.var(self, "troubles");
			if (!troubles.includes(word)) troubles.push(word); // lost-edit
			for (const mark of element.var(self, "marks")) if (mark.from === word) mark.turns--; // lost-edit
			report("{mood}", { mood: element.var(self, "moods").pop() }); // lost-edit`),
		act(`const last = element.var(self, "troubles").sort().pop(), top = element.var(self, "moods").pop();
			ledger.set(self, "moods", element.var(self, "moods").slice(0, -1)); report("{last}{top}", { last, top });`),
		act(`const marks = element.var(self, "marks").filter((mark) => mark.turns > 1);
			for (const mark of marks) mark.turns--;
			ledger.set(self, "marks", marks);
			const left = element.var(self, "troubles");
			while (left.length > 0) left.pop();
			const all = element.var(self, "troubles"); all.push(word); report("{all}", { all: all.join() });
			const holder = { stats: element.var(self, "stats") }; holder.stats.dex++; ledger.set(self, "stats", holder.stats);
			const bump = (counts) => { counts[word] = 1; }, counts = element.var(self, "counts"); bump(counts);
			ledger.set(self, "counts", counts);`),
	)
}

func TestMisspeltOptionsAndKeys(t *testing.T) {
	expectOf(t, shop,
		`const BONUS = { Gaurd: 3, Scout: 1 }, STATS = ["strength", "agility"]; // never-equal; that key; near=Guard
		export function cast(self, spell, harmful) {
			element.var(self, "moods").includes("angyr"); // never-equal; near=angry
			element.var(self, "moods").indexOf("glad"); // Choose among angry, calm
			element.children(self, "pack").some((thing) => ["sword", "bwo"].includes(element.framework(thing))); // near=bow
			element.var(self, "calling") === "Scuot"; // near=Scout
			spell === "Sprak"; // The input spell; near=Spark
			new Set(["Frots"]).has(harmful); // near=Frost
			table.has("songs", "Laye"); // near=Lay
			table.get("spells", spell).tags.includes("lound"); // column tags; near=loud
			table.get("spells", spell).school === "acid"; // Choose among cold, fire, life
			STATS.includes("agilty"); // near=agility
			"dxe" in element.var(self, "stats"); // near=dex
			element.var(self, "troubles").includes("Frsot"); // near=Frost
			ledger.set(self, "troubles", [...new Set(element.var(self, "troubles")).add(spell)]);
			BONUS[element.var(self, "calling")]; }`,
		`const isBalm = (name) => name === "Balm" || name === "Sparks";
		export function cast(self, spell, harmful) {
			isBalm(harmful); isBalm(element.var(self, "name") + "s");
			element.var(self, "calling") === "Knight"; table.has("songs", "Dirge"); spell === "Frost" || spell === "Frosty";
			if (element.var(self, "calling") === "Guards") ledger.set(self, "calling", "Guards"); }`,
	)
}

func TestTypedColumnsAreKnownInALongTable(t *testing.T) {
	book := bookFrom(t, shop, act(`const row = table.get("spells", word);
		dice.roll(row.spare); element.var(self, row.school); row.school === "frie"; row.tags.includes("slwo");`)+
		`export function cast(self, spell) { const row = table.get("spells", spell); if (row.level > 1) dice.roll(row.harm); }`)
	spells := book.Table("spells")
	for i := range 3 * maxRows {
		spells.Rows = append(spells.Rows, []any{strconv.Itoa(i), float64(i), "1", "1", nil, "fire", []any{}})
	}
	book.Frameworks[0].Fields.Set("colds", book.Frameworks[0].Field("hp"))
	book.Link()
	_, diags := check(book)
	got := map[diag.Code]int{}
	for _, d := range diags {
		got[d.Code]++
	}
	if len(diags) != 4 || got[codeEmptyCell] != 1 || got[codeNeverEqual] != 2 || got["unknown-field"] != 1 {
		t.Errorf("got %v", got)
	}
}
