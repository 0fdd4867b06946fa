package flow

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMentions(t *testing.T) {
	book := bookFrom(t, shop, `const STAT = "hp";
export function strike(self, foe) {
  element.var(foe, STAT) + element.var(self, STAT);
  if (element.framework(foe) === "wolf") element.var(foe, "");
  element.var(self, ["go"][0] + "ld");
  ledger.attach(self, "pack", "sword", "rapier");
  dice.roll(table.get("spells", "Spark").harm);
}
export const unused = (ref, name) => element.var(ref, name);
export const construct = () => ({ values: {}, children: { pack: [{ framework: "bow" }] } });`)
	book.Frameworks[0].Wrapped = true
	var got []string
	for _, m := range Mentions(book) {
		got = append(got, fmt.Sprintf("%d:%d+%d %s %q %v %s %v", m.At.Line, m.At.Column, m.At.Length, m.Kind, m.Name, m.Frameworks, m.Table, m.Computed))
	}
	want := []string{
		`1:14+4 field "hp" [hero wolf]  false`,
		`4:34+6 Framework "wolf" []  false`,
		`4:59+2 field "" [wolf]  false`,
		`5:21+0 field "gold" [hero]  true`,
		`6:23+6 collection "pack" [hero]  false`,
		`6:31+7 Framework "sword" [bow potion sword]  false`,
		`6:40+8 preset "rapier" [sword]  false`,
		`7:13+0 dice "1d4" []  true`,
		`7:23+8 table "spells" []  false`,
		`7:33+7 row "Spark" [] spells false`,
		`7:42+4 column "harm" [] spells false`,
		`9:55+0 field "" []  true`,
		`10:79+5 Framework "bow" []  false`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
