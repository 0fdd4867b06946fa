package flow

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// chooser has option functions for a constructor and for an action, and a step with a summary.
const chooser = `{"frameworks": [
  {"id": "hero", "constructor": "r.ts", "fields": {"name": $s, "level": $n, "curse": $n}, "secret": {"curse": "gm", "hand": "owner"},
   "collections": {"pack": {"frameworks": ["sword", "potion"]}, "hand": {"frameworks": ["potion"]}},
   "inputs": {"points": {"type": $n}, "feat": {"type": $s, "optionsFrom": {"function": "feats", "takes": ["points"]}}},
   "sections": [{"id": "all", "summary": "left", "takes": ["feat", "points"]}],
   "actions": [{"id": "use", "source": "r.ts", "inputs": {
     "thing": {"type": {"kind": "ElementRef"}, "optionsFrom": {"function": "things"}},
     "cards": {"type": {"kind": "array", "item": {"kind": "ElementRef"}}, "secret": "owner", "optionsFrom": {"function": "cards", "takes": ["thing"]}}}}]},
  {"id": "sword", "fields": {"name": $s, "edge": $n}}, {"id": "potion", "fields": {"name": $s, "sips": $n}}]}`

func TestOptionFunctions(t *testing.T) {
	expectOf(t, chooser,
		`export const feats = (points) => [dice.roll("1d6")]; // forbidden-call; The option function feats
		export function things(self) {
			element.var(self, "curse"); // secret-leak; options of thing; Add "secret": "gm"
			return element.children(self, "pack").filter((thing) => element.framework(thing) === "potion"); }
		export function cards(self, thing) {
			element.var(thing, "spis"); // near=sips
			return element.children(self, "hand"); }
		export function use(self, thing, cards) {
			element.var(thing, "sips") + element.var(cards[0], "sips");
			element.var(thing, "edge"); } // warning unknown-field; Framework potion`,
		`export const things = (self) => element.children(self, "pack").filter((thing) => element.var(thing, "name") === "Cordial");
		export const use = (self, thing) => element.var(thing, "sips");`,
	)
}

func TestSummariesAndRefusalsWithValues(t *testing.T) {
	const rules = `export function left(feat, points) {
		if (points > 9) refuse("{ponits} is too many.", { points }); // bad-log; near=points
		if (feat * 2) report("{points} spent.", { points }); // is a text
		return points ? "Some are left." : "All {spent}."; }
	export function use(self) {
		if (element.var(self, "level") > 1) refuse("{name} is level {level}.", {});
		if (element.var(self, "level") > 2) refuse("A {brace} is plain here.");
		refuse("{curse}", {}); } // secret-leak`
	expectOf(t, chooser, rules)
	texts, _ := check(bookFrom(t, chooser, rules))
	want := []string{
		"A {brace} is plain here.", "All {spent}.", "Some are left.", "{curse}",
		"{name} is level {level}.", "{points} spent.", "{ponits} is too many.",
	}
	if diff := cmp.Diff(want, texts.Refusals); diff != "" || len(texts.Reports) > 0 {
		t.Error(diff, texts.Reports)
	}
}
