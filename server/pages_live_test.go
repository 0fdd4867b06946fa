package server_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A screen follows a table page's updates as the page's script does.
type screen struct {
	Roster map[any]any
	Lines  []any
	Sheet  any

	element string
	next    func() answer
}

func (u user) open(element string) *screen {
	s := &screen{element: strings.TrimPrefix(element, "/elements/"), next: u.watch(element)}
	s.hear(s.next())
	return s
}

func keyOf(object any, key string) any { return object.(map[string]any)[key] }

func (s *screen) hear(update answer) {
	if update.at("setting") != nil {
		s.Roster, s.Sheet = map[any]any{}, nil
	}
	for _, row := range slices.Concat(update.list("roster"), update.list("rows")) {
		s.Roster[keyOf(row, "id")] = row
	}
	for _, root := range update.list("gone") {
		delete(s.Roster, root)
		if root == s.element {
			s.Sheet = nil
		}
	}
	if root := update.at("sheet.root"); root != nil {
		s.Sheet = completed(root, s.Sheet)
	}
	if update.at("log") != nil {
		s.Lines = update.list("log.lines")
	}
	for _, line := range update.list("lines") {
		for _, earlier := range s.Lines {
			if undoes := keyOf(line, "undoes"); undoes != nil && keyOf(undoes, "seq") == keyOf(earlier, "seq") {
				earlier.(map[string]any)["undone"] = true
			}
		}
		s.Lines = append(s.Lines, line)
	}
}

// completed fills a drawn node's unchanged parts in from the earlier drawing.
func completed(node, earlier any) any {
	if keyOf(node, "type") == nil {
		return earlier
	}
	children, _ := keyOf(node, "children").([]any)
	was, _ := earlier.(map[string]any)
	known, _ := was["children"].([]any)
	for i, child := range children {
		if j := slices.IndexFunc(known, func(k any) bool { return keyOf(k, "key") == keyOf(child, "key") }); j >= 0 {
			children[i] = completed(child, known[j])
		}
	}
	return node
}

// compareWithReloads holds the GM's and Bo's open pages to fresh ones, after each few steps.
func (tb *table) compareWithReloads(step func(*rand.Rand)) {
	t := tb.t
	random := rand.New(rand.NewPCG(1, uint64(len(t.Name()))))
	readers := []user{tb.gm, tb.bo}
	screens := []*screen{tb.gm.open(tb.hero), tb.bo.open(tb.hero)}
	for round := range 30 {
		for range 1 + random.IntN(6) {
			step(random)
		}
		last := fmt.Sprint(1000 + round)
		tb.ana.post("/rolls", `{"dice":"`+last+`"}`).ok()
		for i, s := range screens {
			for heard := false; !heard; {
				update := s.next()
				s.hear(update)
				heard = strings.Contains(update.body, "Ana rolls "+last)
			}
			reloaded := readers[i].open(tb.hero)
			same(t, s.Roster, reloaded.Roster)
			same(t, s.Sheet, reloaded.Sheet)
			same(t, s.Lines[max(0, len(s.Lines)-len(reloaded.Lines)):], reloaded.Lines)
			if len(reloaded.Lines) < 60 {
				same(t, len(s.Lines), len(reloaded.Lines))
			}
		}
	}
}

// shift shares, removes, restores or undoes, and reports whether it did. Any of those may be turned down.
func (tb *table) shift(random *rand.Rand, sheet string) bool {
	switch choice := random.IntN(12); {
	case choice < 3:
		tb.gm.patch(sheet, []string{`{"readers":[]}`, `{"readers":"all"}`}[random.IntN(2)])
	case choice < 4:
		tb.gm.do("DELETE", sheet, "")
	case choice < 6:
		tb.gm.post(sheet+"/restore", "")
	case choice < 7:
		tb.gm.post(sheet+"/undo", "")
	default:
		return false
	}
	return true
}

func TestAnOpenPageIsAlwaysWhatAReloadWouldGive(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		sheets := []string{tb.hero}
		tb.compareWithReloads(func(random *rand.Rand) {
			sheet := sheets[random.IntN(len(sheets))]
			if len(sheets) < 4 && random.IntN(12) == 0 {
				sheets = append(sheets, tb.gm.create(`{"preset":"ash","readers":"all"}`))
			} else if !tb.shift(random, sheet) {
				tb.gm.act(sheet, "hurt", `"amount":1`)
			}
		})
	})
}

func TestAnOpenPageFollowsOnlookersRefsAndSecrets(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		sheets := []string{tb.hero, tb.hero, tb.gm.beast("Troll", true), tb.gm.beast("Lurker", false), tb.bo.fighter("Brin", `[]`)}
		tb.compareWithReloads(func(random *rand.Rand) {
			sheet, other := sheets[random.IntN(len(sheets))], sheets[random.IntN(len(sheets))]
			if random.IntN(2) == 0 && tb.shift(random, sheet) {
				return
			}
			switch random.IntN(7) {
			case 0:
				tb.gm.act(sheet, "set-revealed", fmt.Sprint(`"revealed":`, random.IntN(2) == 0))
			case 1:
				tb.gm.aim(tb.hero, "enlist", "recruit", other)
			case 2:
				tb.gm.patch(sheet, []string{`{"owners":[]}`, `{"owners":["` + tb.bo.id + `"]}`}[random.IntN(2)])
			case 3:
				tb.gm.act(sheet, "set-plan", fmt.Sprintf(`"plan":"Plan %d"`, random.Int()))
			case 4:
				tb.gm.aim(sheet, "hex", "victim", other, []string{`"curse":"doom"`, `"curse":""`}[random.IntN(2)])
			default:
				tb.gm.rob(sheet, other, 1)
			}
		})
	})
}

func TestOneChangeSendsOneRowAndNamesakesAreNumbered(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		var porters []string
		for _, name := range []string{"Porter", "Porter", "Porter", "Zoé B", "Zoe\u0301  B"} {
			porters = append(porters, tb.gm.create(`{"parameters":{"name":"`+name+`"}}`))
		}
		next := tb.gm.watch("")
		same(t, next().column("roster", "name"), []string{"Ash", "Porter", "Porter (2)", "Porter (3)", "Zoé B", "Zoe\u0301  B (2)"})
		tb.gm.act(porters[1], "hurt", `"amount":4`).ok()
		next().has("roster", nil, "rows.#", 1, "rows.0.name", "Porter (2)", "rows.0.health", 6)

		// A number would tell a player of a sheet that they may not read.
		tb.gm.patch(porters[2], `{"readers":"all"}`).ok()
		same(t, tb.bo.watch("")().column("roster", "name"), []string{"Ash", "Porter"})
	})
}

func TestAnOpenPageSpeaksTheWordsOfAnUpgrade(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.ana.act(tb.hero, "hurt", `"amount":1`).ok()
		next := tb.bo.with("Accept-Language", "fr").watch(tb.hero)
		next().has("log.lines.0.text", "Ash subit 1")
		tb.upgraded("locales/fr.json", "subit", "encaisse")
		update := next()
		for update.at("setting") == nil {
			update = next()
		}
		update.has("log.lines.0.text", "Ash encaisse 1")
		tb.ana.act(tb.hero, "hurt", `"amount":2`).ok()
		next().has("lines.0.text", "Ash encaisse 2")
	})
}
