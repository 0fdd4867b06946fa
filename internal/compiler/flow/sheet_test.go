package flow

import "testing"

// party has heroes with cards in secret places, monsters with a secret weakness, and a fight that lists both.
const party = `{"frameworks": [
  {"id": "hero", "constructor": "r.ts", "childFrameworks": {"fate": "card"},
   "fields": {"name": $s, "hp": $n, "curse": $n, "hunch": $n, "luck": $n, "weakness": $s},
   "collections": {"hand": {"frameworks": ["card"]}, "deck": {"frameworks": ["card"]}, "played": {"frameworks": ["card"]},
     "pack": {"frameworks": ["coin"]}},
   "refs": {"allies": {"frameworks": ["hero"]}, "foes": {"frameworks": ["hero", "monster"]}},
   "secret": {"curse": "gm", "hunch": "owner", "hand": "owner", "deck": "nobody", "fate": "gm"},
   "actions": [{"id": "act", "source": "r.ts", "inputs": {"n": {"type": $n}, "word": {"type": $s}}},
     {"id": "strike", "source": "r.ts", "inputs": {
       "foe": {"type": {"kind": "ElementRef"}, "optionsFrom": {"sheets": ["monster"]}},
       "all": {"type": {"kind": "array", "item": {"kind": "ElementRef"}}, "optionsFrom": {"sheets": ["hero", "monster"]}}}},
     {"id": "play", "source": "r.ts", "inputs": {"card": {"type": {"kind": "ElementRef"}, "optionsFrom": {"collection": "hand"}}}}],
   "ledgerFunctions": [{"id": "luck", "field": "luck", "source": "r.ts"}, {"id": "hunch", "field": "hunch", "source": "r.ts"},
     {"id": "curse", "field": "curse", "source": "r.ts"}],
   "invariants": [{"id": "holds", "source": "r.ts"}]},
  {"id": "monster", "fields": {"name": $s, "hp": $n, "fury": $n, "weakness": $s}, "secret": {"weakness": "gm"},
   "inputs": {"name": {"type": $s}, "fury": {"type": $n, "max": 3, "defaultValue": 1}}, "content": [{"id": "wolf"}]},
  {"id": "card", "fields": {"name": $s, "rank": $n, "mark": $n}, "secret": {"mark": "gm"},
   "actions": [{"id": "flip", "source": "r.ts"}], "ledgerFunctions": [{"id": "rank", "field": "rank", "source": "r.ts"}]},
  {"id": "coin", "fields": {"name": $s}}]}`

func TestTargetsAndRefs(t *testing.T) {
	expectOf(t, party,
		`export function strike(self, foe, all) {
			ledger.add(foe, "luck", 1); // error unknown-field; monster has no field "luck"
			for (const one of all) element.var(one, "hpp"); // (hero, monster); near=hp
			element.var(element.refs(self, "allies")[0], "fury"); // hero has no
			element.refs(self, "alies"); // unknown-slot; no list of refs; near=allies
			element.children(self, "allies"); // allies is a list of refs
			element.refs(self, "pack"); // pack is a collection
			ledger.setRefs(self, "foez", all); // near=foes
			ledger.setRefs(self, "allies", [self, foe]); // bad-write; cannot list a sheet of monster
			ledger.setRefs(self, "foes", element.children(self, "pack")); // this coin lies in pack
			ledger.setRefs(self, "foes", [...element.refs(self, "allies"), foe, self, ...dice.shuffle(all)]);
			element.var(dice.shuffle(all)[0], "nmae"); // near=name
			ledger.remove(element.children(self, "pack")[0]); // Only a sheet can be removed
			ledger.detach(foe); // can be detached; ledger.remove
			ledger.remove(foe); }`,
		act(`ledger.create("monstr", "wolf"); // unknown-framework; near=monster
			ledger.create("monster", "wlof"); // unknown-preset; near=wolf
			ledger.create("monster", { name: word, furry: 1 }); // unknown-input; near=fury
			ledger.create("monster", { name: word, fury: 4 }); // bad-input
			ledger.create("monster"); // missing-input
			element.var(ledger.create("monster", "wolf"), "luck"); // monster has no
			element.var(ledger.create(word, {}), "anything");`),
		`export function play(self, card) {
			ledger.move(card, self, "playd"); // unknown-slot; near=played
			ledger.move(card, self, "pack"); // bad-child; pack cannot hold the Framework card
			ledger.move(self, card, "played"); // card has no collection
			ledger.move(element.child(self, "fate"), self, "played"); // can be moved
			element.var(ledger.move(card, self, "played"), "rnak"); // near=rank
			}`,
		`export const luck = (v, self) => element.refs(self, "allies").length; // forbidden-call; may not follow refs
		export const holds = (self) => dice.shuffle([1]); // forbidden-call`,
	)
}

func TestALeakShowsItsPath(t *testing.T) {
	expectOf(t, party,
		`const doom = (hero) => element.var(hero, "curse"); // error secret-leak; act reads curse of hero; only the GMs; note=100 curse is made secret; note=2; note=4; note=5 from there it could show in the log; secretly
		const doomed = (hero) => doom(hero) > 0;
		export function act(self) {
			const lost = doomed(self);
			report(lost ? "Woe." : "Joy."); }`,
		`export const luck = (v, self) => element.base(self, "hunch"); // secret-leak; show in the field luck; Add "luck": "owner"
		export const hunch = (v, self) => element.var(self, "curse"); // Add "hunch": "gm"`,
		act(`ledger.set(self, "hp", element.var(self, "curse")); // could show in hp
			if (element.children(self, "deck").length === 0) refuse("Empty."); // nobody may read; this refusal
			element.var(element.child(self, "fate"), "name"); // name of a card in fate
			element.framework(secretly(() => element.children(self, "hand")[0])); // the Framework of a card in hand
			for (const f of ["hp", "hunch"]) element.var(self, f); // reads hunch
			report("{curse}"); // secret-leak; The log may not show`),
		`export const play = (self, card) => element.var(card, "rank") + element.var(card, "mark"); // reads mark of card
		export const flip = (self) => element.var(self, "rank") + element.var(self, "mark"); // reads mark of card`,
		`export const strike = (self, foe, all) => all.map((one) => element.var(one, "weakness")); // weakness of monster`,
	)
}

func TestSecretlyWritesOnlySecrets(t *testing.T) {
	expectOf(t, party, `const spend = (hero) => ledger.add(hero, "hp", -1); // secret-leak; hp is none; note=2
		export function act(self, n) { secretly(() => {
			spend(self);
			if (n) refuse("No."); // refuse cannot be called inside secretly
			ledger.create("monster", "wolf"); // ledger.create cannot
			ledger.setRefs(self, "allies", []); // ledger.setRefs cannot
			ledger.attach(self, "pack", "coin", {}); // pack is none
			ledger.detach(element.children(self, "pack")[0]); // the collection that this lies in
			ledger.move(element.children(self, "deck")[0], self, "played"); // played is none
		}); }
		export const luck = (v, self) => secretly(() => dice.roll("1d6")); // forbidden-call`)
}

func TestNoFalseLeaks(t *testing.T) {
	expectOf(t, party,
		act(`const blind = (body) => secretly(body), later = new Map([[1, () => element.var(self, "curse")]]);
			later.set(2, () => report("{curse}"));
			blind(() => later.get(n)());
			blind(() => element.var(self, "curse"));
			ledger.add(self, "curse", 1);
			element.var(self, word);
			ledger.set(element.child(self, "fate"), "rank", 2);
			const top = secretly(() => {
				report("{curse}");
				ledger.add(self, "hunch", dice.roll("1d6"));
				const [first, second] = dice.shuffle(element.children(self, "deck"));
				ledger.set(first, "rank", 1);
				ledger.move(second, self, "hand");
				return first;
			});
			report("{card}", { card: element.var(ledger.move(top, self, "played"), "name") + element.var(top, "name") });`),
		`export const play = (self, card) => [element.framework(card), element.var(card, "name")];
		export const flip = (self) => secretly(() => ledger.set(self, "rank", element.var(self, "mark")));
		export const holds = (self) => element.children(self, "deck").every((card) => element.var(card, "mark") < 9);
		export const curse = (v, self) => element.var(self, "hunch") + element.children(self, "hand").length;
		export const luck = (v, self) => secretly(() => element.base(self, "curse"));
		export const rank = (v, self) => v + element.var(self, "mark");`,
		`export function strike(self, foe, all) {
			for (const one of all) if (element.framework(one) === "hero") element.var(one, "weakness"); }`,
	)
}
