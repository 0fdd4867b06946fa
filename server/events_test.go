package server_test

import (
	"fmt"
	"testing"
)

func TestAStreamResumesWithoutLossOrRepeat(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		const trees, each = 6, 50
		heroes := make([]string, trees)
		for i := range heroes {
			heroes[i] = tb.ana.create(fmt.Sprintf(`{"parameters":{"name":"H%d"},"readers":"all"}`, i))
		}
		events, done := tb.bo.follow(), make(chan map[int]int)
		start := tb.bo.get("/log").text("seq")
		go func() {
			done <- together(trees*each, func(i int) answer { return tb.ana.act(heroes[i%trees], "earn", `"amount":1`) })
		}()
		var heard []string
		for len(heard) < trees*each {
			event := events.next().ok()
			event.has("seq", event.header.Get("Id"), "changed", event.at("line.root"))
			if heard = append(heard, event.text("line.text")); len(heard)%70 == 0 {
				must(t, events.close())
				events = tb.bo.with("Last-Event-ID", event.header.Get("Id")).follow()
			}
		}
		same(t, <-done, map[int]int{200: trees * each})
		same(t, heard, tb.bo.log())
		same(t, len(tb.bo.with("Last-Event-ID", start).follow().until(heard[len(heard)-1])), len(heard)-1)
	})
}

func TestRevokingATokenEndsItsStreams(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		bo, ana, gm := tb.bo.follow(), tb.ana.follow(), tb.gm.follow()
		tb.gm.do("DELETE", "/members/"+tb.bo.id, "").ok()
		renewed := tb.ana
		renewed.token = tb.operator.post("/members/"+tb.ana.id+"/token", "").ok().text("token")
		renewed.act(tb.hero, "hurt", `"amount":1`).ok()
		same(t, bo.next().status, 0)
		ana.next().has("topic", "members")
		same(t, ana.next().status, 0)
		gm.until("Ash takes 1")
		renewed.with("Last-Event-ID", "0").follow().until("Ash takes 1")
		tb.bo.get(tb.hero).fails(401)
		tb.ana.get(tb.hero).fails(401)
		renewed.get("/members").has("members.#", 2, "members.0.name", "Gwen", "members.0.audience", nil, "members.1.audience", "everyone")
	})
}

func TestShutdownEndsStreams(t *testing.T) {
	t.Parallel()
	tb := startHost(t, ":memory:", crypt(t), noLimits).newTable()
	events := tb.bo.follow()
	tb.stop()
	same(t, events.next().status, 0)
}
