package server_test

import (
	"fmt"
	"strings"
	"testing"
)

func withPencils() []string {
	return []string{"schemas/hero.json", `"notes": {}`, `"notes": {}, "name": {}, "gold": {}, "hp": {}`}
}

func (u user) edit(element, field, value, was string) answer {
	return u.post(element+"/actions/set-"+field, fmt.Sprintf(`{"inputs":{%q:%s},"was":%s}`, field, value, was))
}

func TestAnEditDoesNotOverwriteWhatItsMakerHasNotSeen(t *testing.T) {
	atEdited(t, withPencils(), func(t *testing.T, tb *table) {
		tb.ana.onPages().get(tb.hero+"/actions/set-notes").has("edits", true, "inputs.0.value", "")
		tb.gm.edit(tb.hero, "notes", `"first"`, `""`).ok()
		tb.ana.edit(tb.hero, "notes", `"second"`, `""`).fails(409, `"field-changed"`, `"current":"first"`)
		tb.ana.edit(tb.hero, "notes", `"both"`, `"first"`).has("element.fields.notes", "both")
		tb.ana.post(tb.hero+"/actions/earn", `{"inputs":{"amount":1},"was":0}`).fails(422, "editable")

		other := tb.ana.at(startHost(t, tb.store, crypt(t), noLimits).url)
		same(t, together(8, func(i int) answer {
			return []user{tb.ana, other}[i%2].edit(tb.hero, "gold", fmt.Sprint(i+1), "0")
		}), map[int]int{200: 1, 409: 7})
	})
}

func TestANameIsNeverSavedBlank(t *testing.T) {
	atEdited(t, withPencils(), func(t *testing.T, tb *table) {
		for _, blank := range []string{`""`, `"  "`, `"\u00a0\u200b"`} {
			tb.ana.act(tb.hero, "set-name", `"name":`+blank).fails(422, `"input":"name"`, `"want":"value"`)
			tb.ana.post("/elements", `{"parameters":{"name":`+blank+`}}`).fails(422, `"want":"value"`)
		}
		tb.ana.act(tb.hero, "set-name", `"name":"7"`).ok()
	})
}

func TestAnEditLeavesALine(t *testing.T) {
	atEdited(t, withPencils(), func(t *testing.T, tb *table) {
		tb.ana.act(tb.hero, "set-gold", `"gold":9000`).ok()
		tb.ana.act(tb.hero, "set-gold", `"gold":9000`).ok()
		tb.ana.act(tb.hero, "set-hp", `"hp":3`).ok()
		tb.ana.act(tb.hero, "set-notes", `"notes":"A long story"`).ok()
		same(t, tb.bo.log(), []string{"Ana changes Gold from 0 to 9000 (Ash)", "Ana changes HP (Ash)", "Ana changes Notes (Ash)"})
		tb.bo.get("/log").has("lines.0.edit.field", "gold", "lines.0.edit.old", 0, "lines.1.edit.new", nil).lacks("story")
	})
}

func TestAnUndoneLineIsMarkedForThoseToldOfTheUndo(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		for amount := range 3 {
			tb.ana.act(tb.hero, "hurt", fmt.Sprint(`"amount":`, amount+1)).ok()
		}
		tb.ana.post(tb.hero+"/undo", "").ok()
		log := tb.bo.with("Accept-Language", "fr").get("/log")
		log.has("lines.3.undoes.seq", log.at("lines.2.seq"), "lines.3.undoes.text", "Ash subit 3")
		tb.ana.patch(tb.hero, `{"readers":[]}`).ok()
		tb.ana.post(tb.hero+"/undo", "").ok()
		tb.ana.patch(tb.hero, `{"readers":"all"}`).ok()
		same(t, tb.ana.get("/log?limit=3").column("lines", "undone"), []string{"<nil>", "true", "true"})
		same(t, tb.bo.get("/log?limit=3").column("lines", "undone"), []string{"<nil>", "<nil>", "true"})
	})
}

func TestHistoryNamesMembersAndTellsThemApart(t *testing.T) {
	edits := []string{
		"locales/fr.json", `"The spell`, `"tables.weapons.Axe": "Hache", "The spell`,
		"rules/title.ts", "", `export function title(name: string, self: ElementRef): string { return name || "Buckler"; }`,
		"schemas/item.json", `"actions"`, `"ledgerFunctions": [{ "id": "title", "name": "Title", "field": "name", "source": "rules/title.ts" }], "actions"`,
	}
	atEdited(t, edits, func(t *testing.T, tb *table) {
		for _, name := range []string{"", "", "Axe"} {
			tb.ana.act(tb.hero, "take", `"name":"`+name+`"`).ok()
		}
		pages := tb.ana.onPages().with("Accept-Language", "fr")
		same(t, pages.get(tb.hero+"/actions/lose").column("inputs.0.options", "label"), []string{"Buckler", "Buckler (2)", "Axe"})
		tb.ana.act(tb.hero+"-4", "sell", "").ok()
		for _, place := range []string{"pack.2", "pack.1"} {
			tb.ana.act(tb.hero, "lose", `"item":"`+place+`"`).ok()
		}
		tb.ana.get(tb.hero+"/history").has("entries.1.writes.0.member.name", "Buckler", "entries.-1.writes.0.member.name", "Buckler")
		history := pages.get(tb.hero + "/history?after=1")
		same(t, history.column("entries", "changes.0.new.text"), []string{"Buckler", "Buckler (2)", "Axe", "99", "Axe", "Buckler (2)"})
		history.has("entries.3.element.name", "Buckler (2)", "entries.3.changes.0.label", "Buckler (2) · Charges")
	})
}

func TestAGrowingListTakesRoomOnlyForWhatWasAdded(t *testing.T) {
	edits := []string{
		"rules/hero.ts", "notes: string }", "notes: string; diary: string[] }",
		"rules/hero.ts", `notes: "" }`, `notes: "", diary: [] }`,
		"rules/actions.ts", `if (words === "curse")`, `ledger.set(self, "diary", [...(element.var(self, "diary") as string[]), words]);
			if (words === "curse")`,
	}
	atEdited(t, edits, func(t *testing.T, tb *table) {
		const notes, bytesEach = 100, 2000
		note := func(i int) string { return fmt.Sprintf("%03d%s", i, strings.Repeat("x", 92)) }
		before := len(tb.exported())
		for i := range notes {
			tb.ana.act(tb.hero, "pray", `"words":"`+note(i)+`"`).ok()
		}
		history := tb.ana.get(tb.hero+"/history").has("entries.-1.writes.0.edits.0.new", []string{note(notes - 1)})
		for _, size := range []int{len(tb.exported()) - before, len(history.body)} {
			if size > notes*bytesEach {
				t.Errorf("%d notes take %d bytes", notes, size)
			}
		}
		tb.ana.onPages().get(tb.hero+"/history?newest&limit=1").has("entries.0.changes.0.op", "splice",
			"entries.0.changes.0.old", nil, "entries.0.changes.0.new.items.0.text", note(notes-1))
		tb.ana.post(tb.hero+"/undo", "").has("element.fields.diary.#", notes-1)
	})
}
