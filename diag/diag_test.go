package diag_test

import (
	"os"
	"strings"
	"testing"

	"fabled.example/fabledc/diag"
)

func ExamplePrinter() {
	var list diag.List
	list.Errorf("unknown-field", diag.Place{Path: "rules/hurt.ts", Line: 2, Column: 18, Length: 7, Text: `ledger.add(self, "maxhp", 1);`}, "There is no field maxhp.").
		Suggest("maxhp", []string{"hp", "max_hp"}).
		Also(diag.Place{Path: "rules/hero.ts", Line: 1, Column: 1}, "The fields are declared here.")
	_ = diag.Printer{}.Print(os.Stdout, list)
	// Output:
	// rules/hurt.ts:2:18: error: There is no field maxhp. [unknown-field]
	//     2 | ledger.add(self, "maxhp", 1);
	//       |                  ^^^^^^^
	//   rules/hero.ts:1:1: note: The fields are declared here.
	//   help: Did you mean "max_hp"?
}

func TestUsersTextCannotDriveATerminal(t *testing.T) {
	var list diag.List
	long := strings.Repeat("x", 5000)
	list.Errorf("c", diag.Place{Path: "a\x1b[2J", Line: 1, Column: 5001, Text: long + "\x1b[1m" + long}, "b\x1b]0;\nfake.ts:1:1: error").Advise("\u009b")
	var out strings.Builder
	if err := (diag.Printer{}).Print(&out, list); err != nil || strings.ContainsAny(out.String(), "\x1b\u009b") || strings.Contains(out.String(), "\nfake") || out.Len() > 500 {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestSortedDropsRepeats(t *testing.T) {
	var list diag.List
	for _, line := range []int{9, 2, 9} {
		list.Warnf("c", diag.Place{Path: "a", Line: line}, "m")
	}
	if sorted := list.Sorted(); len(sorted) != 2 || sorted[0].At.Line != 2 || sorted.HasErrors() {
		t.Errorf("got %v", sorted)
	}
}

func TestNearest(t *testing.T) {
	known := []string{"hp", "max_hp", "guard", "x"}
	for written, want := range map[string]string{"HP": "hp", "ph": "hp", "gaurd": "guard", "maxHp": "max_hp", "armour": "", "y": "", "": ""} {
		if got := diag.Nearest(written, known); got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}

func TestExcerptsOfOneLongLineDoNotDependOnEachOther(t *testing.T) {
	line := strings.Repeat("éabc🎲de", 200)
	var all diag.List
	var together, apart strings.Builder
	for _, column := range []int{1, 200, 900, 1400, 300, 1401} {
		d := all.Errorf("code", diag.Place{Path: "f", Line: 1, Column: column, Text: line}, "Wrong.")
		if err := (diag.Printer{}).Print(&apart, diag.List{d}); err != nil {
			t.Fatal(err)
		}
	}
	if err := (diag.Printer{}).Print(&together, all); err != nil || together.String() != apart.String() {
		t.Errorf("%v:\n%s", err, together.String())
	}
}
