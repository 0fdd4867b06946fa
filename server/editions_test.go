package server_test

import (
	"fmt"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/campaign/archive"
	"fabled.example/fabledc/runtime"
)

// rewrite replaces a text in the campaign's entries, as another engine might have written them.
func (tb *table) rewrite(text, replacement string) {
	execSQL(tb.t, tb.store, fmt.Sprintf(`UPDATE entries SET body = replace(body, '%s', '%s') WHERE campaign = '%s'`, text, replacement, tb.id))
}

func (tb *table) asOfTheFirstEdition() { tb.rewrite(fmt.Sprintf(`"edition":%d,`, runtime.Edition), "") }

// verdict wants the differences and the notes to hold these texts, or for "" to be none.
func (tb *table) verdict(differs, notes string) {
	tb.t.Helper()
	v, err := archive.Verify(tb.t.Context(), tb.service, tb.id)
	must(tb.t, err)
	for wanted, found := range map[*string][]string{&differs: v.Differences, &notes: v.Notes} {
		if text := strings.Join(found, "\n"); (*wanted == "") != (text == "") || !strings.Contains(text, *wanted) {
			tb.t.Errorf("verify found %q, wanted %q", found, *wanted)
		}
	}
}

func TestVerifyGoesOnFromWhatAnEarlierEditionRecorded(t *testing.T) {
	atTable(t, func(t *testing.T, first *table) {
		for _, c := range []struct{ name, text, replacement, note string }{
			{"other arithmetic", `"amount":3`, `"amount":2`, "(action): changes.0.new is stored as 7, and replays as 8"},
			{"a tighter limit", `"amount":3`, `"amount":300`, "(action): it fails when replayed"},
			{"another creation", `"max_hp":10,"doom"`, `"max_hp":11,"doom"`, "(create): state.root.values.hp"},
			{"another member", `"inputs":{"name":"Rope`, `"inputs":{"name":"Twine`, "(action): changes.0.member.values.name"},
			{"a looser limit", `"outcome":"refuse"`, `"outcome":"win"`, "(failed): it succeeds when replayed"},
		} {
			t.Log(c.name)
			tb := first.newTable()
			tb.playEverything()
			tb.rewrite(c.text, c.replacement)
			tb.verdict(c.note, "")
			tb.asOfTheFirstEdition()
			tb.verdict("", c.note)

			// Later play is held to this edition, whatever its entries claim.
			tb.ana.act(tb.hero, "take", `"name":"Lute"`).ok()
			tb.ana.act(tb.hero, "earn", `"amount":55`).ok()
			tb.verdict("", c.note)
			execSQL(t, tb.store, `UPDATE entries SET body = replace(replace(body, '"amount":55', '"amount":56'),
				'"edition":`+fmt.Sprint(runtime.Edition)+`,', '') WHERE body LIKE '%"amount":55%'`)
			tb.verdict("(action): changes.0.new is stored as", c.note)
		}
	})
}

func TestAnEarlierEditionExcusesNoWriteThatDoesNotFollow(t *testing.T) {
	atTable(t, func(t *testing.T, first *table) {
		for edit, says := range map[[2]string]string{
			{`"old":10,"new":7`, `"old":10,"new":9`}: "its write to hp does not follow",
			{`"old":7,"new":6`, `"old":7,"new":7`}:   "state.root.values.hp is stored as 6, and replays as 7",
		} {
			tb := first.newTable()
			tb.ana.act(tb.hero, "hurt", `"amount":3`).ok()
			tb.ana.act(tb.hero, "hurt", `"amount":1`).ok()
			tb.asOfTheFirstEdition()
			tb.rewrite(edit[0], edit[1])
			tb.verdict(says, "changes.0.new")
		}
	})
}
