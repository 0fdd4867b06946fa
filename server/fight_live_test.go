package server_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAnOpenFightIsAlwaysWhatAReloadWouldGive(t *testing.T) {
	t.Parallel()
	s := newSkirmish(t)
	knights, beasts := []string{s.hero, s.birch}, []string{s.goblin, s.wolf, s.lurker}
	all := []string{s.hero, s.goblin, s.lurker, s.wolf, s.birch, s.battle}
	random := rand.New(rand.NewPCG(1, 2))
	oneOf := func(list []string) string { return list[random.IntN(len(list))] }
	begin := func() answer { return s.gm.act(s.battle, "begin", `"fighters":[`+sheetIDs(all[:5]...)+`]`) }
	moves := []func() answer{
		begin,
		func() answer { return s.gm.act(s.battle, oneOf([]string{"next", "next", "next", "end"}), "") },
		func() answer { return s.gm.act(s.battle, "next", "") },
		func() answer { return s.gm.act(oneOf(beasts), "lurk", "") },
		func() answer { return s.gm.act(oneOf(beasts), "breathe", `"target":`+sheetIDs(oneOf(knights))) },
		func() answer { return s.gm.act(oneOf(knights), "strike", `"target":`+sheetIDs(oneOf(all[:5]))) },
		func() answer { return s.gm.act(oneOf(knights), "search", "") },
		func() answer { return s.gm.patch(oneOf(all), oneOf([]string{`{"readers":[]}`, `{"readers":"all"}`})) },
		func() answer {
			return s.gm.patch(oneOf(all), oneOf([]string{`{"owners":[]}`, `{"owners":["` + s.bo.id + `"]}`}))
		},
		func() answer { return s.gm.post(oneOf(all)+"/undo", "") },
		func() answer { return s.gm.do("DELETE", oneOf(beasts), "") },
		func() answer { return s.gm.post(oneOf(beasts)+"/restore", "") },
		func() answer { return s.gm.post(oneOf(beasts)+"/restore", "") },
	}
	begin().ok()
	readers := []user{s.gm, s.bo, s.bo, s.bo}
	inView := []string{s.battle, s.battle, s.goblin, s.hero}
	var screens []*screen
	for i, reader := range readers {
		screens = append(screens, reader.open(inView[i]))
	}
	for round := range 60 {
		for range 1 + random.IntN(3) {
			move := moves[random.IntN(len(moves))]
			move() // some are refused
		}
		last := fmt.Sprint(1000 + round)
		s.ana.post("/rolls", `{"dice":"`+last+`"}`).ok()
		for i, page := range screens {
			for heard := false; !heard; {
				update := page.next()
				page.hear(update)
				heard = strings.Contains(update.body, "Ana rolls "+last)
			}
			reloaded := readers[i].open(inView[i])
			same(t, page.Roster, reloaded.Roster)
			same(t, page.Sheet, reloaded.Sheet)
		}
		if t.Failed() {
			t.Fatalf("in round %d", round)
		}
	}
}
