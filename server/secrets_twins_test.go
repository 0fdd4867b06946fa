package server_test

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/server"
)

// A twin is one of two campaigns that differ only in what Bo may not read. Bo owns Brin, reads Ash,
// is at times an onlooker of the troll, and does not know the witch. Both have the same ids and the same time.
type twin struct {
	*table
	second             bool
	brin, troll, witch string
	link               string
	routes             []string
	events             *stream
	dice               atomic.Pointer[dice.Source]
}

func (tw *twin) Face(low, high int) (int, error) { return (*tw.dice.Load()).Face(low, high) }

// seed gives both twins the same dice for what Bo will see, and different ones for the rest.
func (tw *twin) seed(n int, secret bool) {
	if secret && tw.second {
		n += 1 << 20
	}
	tw.dice.Store(new(dice.Seeded(uint64(n))))
}

func (tw *twin) either(first, second string) string {
	if tw.second {
		return second
	}
	return first
}

func newTwin(t *testing.T, second bool) *twin {
	tw := &twin{second: second}
	var ids atomic.Int64
	service, err := campaign.Open(t.Context(), campaign.Options{
		Store: campaign.Memory, Bundle: arena(t), OperatorToken: operatorToken, Dice: tw,
		IDs: func() string { return fmt.Sprintf("id%014d", ids.Add(1)) },
		Now: func() time.Time { return time.Unix(1e9, 0) },
	})
	must(t, err)
	t.Cleanup(func() { must(t, service.Close()) })
	tw.routes = server.New(service, server.Options{}).Patterns()
	tw.table = (&host{t: t, service: service, url: startHostOn(t, service, noLimits)}).newTable()
	tw.ana.do("DELETE", tw.hero, "").ok()
	preset := `{"preset":"` + tw.either("ash", "twin") + `","readers":"all","parameters":`
	tw.hero = tw.ana.create(preset + `{"plan":"` + tw.either("Fight", "") + `"}}`)
	tw.brin = tw.bo.create(preset + `{"name":"Brin"}}`)
	tw.troll, tw.witch = tw.gm.beast("Troll", true), tw.gm.fighter("Witch", `[]`)
	for _, recruit := range []string{tw.brin, tw.troll, tw.witch} {
		tw.gm.aim(tw.hero, "enlist", "recruit", recruit).ok()
	}
	tw.gm.aim(tw.witch, "enlist", "recruit", tw.brin).ok()
	tw.link = tw.ana.post(tw.hero+"/links", "").ok().text("token")
	tw.events = tw.bo.follow()
	return tw
}

// A move succeeds in both twins, and tells Bo nothing that depends on a secret. It returns the sheet that acted.
type move func(tw *twin, n int) string

func moves() []move {
	act := func(u user, sheet, action, inputs string) string {
		u.act(sheet, action, inputs).ok()
		return sheet
	}
	secret := func(tw *twin, n int) string {
		return []string{tw.either("", "a"), tw.either("b", ""), tw.either("c", "dd")}[n%3]
	}
	card := func(tw *twin) string { return tw.ana.get(tw.hero).text("collections.hand.0.id") }
	return []move{
		func(tw *twin, n int) string { return act(tw.ana, tw.hero, "set-plan", `"plan":"`+secret(tw, n)+`"`) },
		func(tw *twin, n int) string { return act(tw.gm, tw.hero, "set-curse", `"curse":"`+secret(tw, n)+`"`) },
		func(tw *twin, n int) string { return act(tw.gm, tw.brin, "set-curse", `"curse":"`+secret(tw, n)+`"`) },
		func(tw *twin, n int) string { return act(tw.gm, tw.witch, "set-curse", `"curse":"`+secret(tw, n)+`"`) },
		func(tw *twin, _ int) string { return act(tw.ana, tw.hero, "shuffle", "") },
		func(tw *twin, _ int) string { return act(tw.bo, tw.brin, "shuffle", "") },
		func(tw *twin, _ int) string { return act(tw.ana, tw.hero, "draw", "") },
		func(tw *twin, _ int) string { return act(tw.ana, tw.hero, "search", "") },
		func(tw *twin, _ int) string { return act(tw.bo, tw.brin, "search", "") },
		func(tw *twin, _ int) string { return act(tw.ana, tw.hero, "spread", "") },
		func(tw *twin, _ int) string { return act(tw.gm, tw.witch, "spread", "") },
		func(tw *twin, n int) string { return act(tw.bo, tw.brin, "find", fmt.Sprintf(`"what":"Rope %d"`, n)) },
		func(tw *twin, n int) string {
			return act(tw.bo, tw.brin, "set-plan", fmt.Sprintf(`"plan":"Plan %d"`, n))
		},
		func(tw *twin, n int) string {
			return act(tw.gm, tw.troll, "set-revealed", fmt.Sprint(`"revealed":`, n%3 > 0))
		},
		func(tw *twin, _ int) string {
			return act(tw.gm, tw.troll, "rob", `"gold":1,"victim":"`+idOf(tw.brin)+`"`)
		},
		func(tw *twin, _ int) string {
			return act(tw.bo, tw.brin, "rob", `"gold":1,"victim":"`+idOf(tw.hero)+`"`)
		},
		func(tw *twin, n int) string {
			return act(tw.gm, tw.witch, "hex", fmt.Sprintf(`"victim":%q,"curse":%q`, idOf(tw.brin), secret(tw, n)))
		},
		func(tw *twin, n int) string {
			tw.seed(n, false)
			return act(tw.ana, tw.hero, "gamble", `"cheat":false,"rival":"`+idOf(tw.brin)+`"`)
		},
		func(tw *twin, n int) string {
			var roll answer
			for range 1 + len(secret(tw, n)) {
				roll = tw.ana.post(tw.hero+"/actions/bid/rolls", `{"input":"nerve"}`).ok()
			}
			tw.ana.post(tw.hero+"/actions/bid", `{"rolls":{"nerve":"`+roll.text("id")+`"}}`).ok()
			return tw.hero
		},
		func(tw *twin, _ int) string {
			act(tw.ana, tw.hero, "draw", "")
			if card(tw) != "<nil>" {
				act(tw.ana, "/elements/"+card(tw), "mark", "")
			}
			return tw.hero
		},
	}
}

// unnumbered leaves out what may differ: places in the ledger, which have gaps, and new tokens.
var unnumbered = regexp.MustCompile(`("(seq|version|undoes)":)\d+|("(token|link)":)"[^"]*"|(-r)\d+`)

// ask gives an answer as text. Of a stream it gives the first message, or all up to the given end.
func (tw *twin) ask(method, path, end string) string {
	response, err := user{t: tw.t, base: tw.url, token: tw.bo.token}.with("Last-Event-ID", "0").send(method, path, "")
	must(tw.t, err)
	defer response.Body.Close()
	var body []byte
	if response.Header.Get("Content-Type") == "text/event-stream" {
		if !strings.Contains(path, "/events") {
			end = "data: "
		}
		for lines := bufio.NewReader(response.Body); !strings.Contains(string(body), end); {
			line, err := lines.ReadString('\n')
			must(tw.t, err)
			if strings.HasPrefix(line, "data: ") {
				body = append(body, line...)
			}
		}
	} else {
		body, err = io.ReadAll(response.Body)
		must(tw.t, err)
	}
	answer{t: tw.t, request: method + " " + path, body: string(body)}.lacks(idOf(tw.witch), "Witch")
	return fmt.Sprint(response.StatusCode, " ", strings.ReplaceAll(unnumbered.ReplaceAllString(string(body), "$1$3$5"), tw.url, ""))
}

// paths fills a route's pattern with everything that Bo might try.
func (tw *twin) paths(pattern string) []string {
	elements := []string{idOf(tw.hero), idOf(tw.brin), idOf(tw.troll), idOf(tw.witch)}
	for card := 2; card <= 4; card++ {
		elements = append(elements, fmt.Sprint(idOf(tw.hero), "-", card), fmt.Sprint(idOf(tw.brin), "-", card))
	}
	values := map[string][]string{
		"{campaign}": {tw.id}, "{element}": elements, "{member}": {tw.ana.id}, "{$}": {""},
		"{field}":     {"gold", "luck", "plan", "curse", "marks", "deck"},
		"{action}":    {"bid", "hex", "mark", "peek", "rob", "search", "set-curse", "set-plan", "shuffle", "spread"},
		"{framework}": {"fighter", "beast", "thing"},
	}
	// These name nothing that a sheet holds.
	for _, name := range strings.Fields("link key slot name name... hash game round file id definition picture") {
		values["{"+name+"}"] = []string{"1"}
	}
	paths := []string{""}
	for _, step := range strings.Split(pattern, "/")[1:] {
		choices, known := values[step]
		if !known && strings.HasPrefix(step, "{") {
			tw.t.Fatalf("%s: say what Bo may try for %s", pattern, step)
		} else if !known {
			choices = []string{step}
		}
		var longer []string
		for _, path := range paths {
			for _, choice := range choices {
				longer = append(longer, path+"/"+choice)
			}
		}
		paths = longer
	}
	if strings.Contains(pattern, "{element}") {
		return paths
	}
	var asked []string
	for _, path := range paths {
		for _, sheet := range elements[:3] {
			asked = append(asked, fmt.Sprintf("%s?campaign=%s&link=%s&element=%s", path, tw.id, tw.link, sheet))
		}
	}
	return append(asked, paths[0]+"?newest&limit=3")
}

// sameForBo asks both twins on every route that has one of the methods.
func sameForBo(t *testing.T, twins [2]*twin, end string, methods ...string) {
	t.Helper()
	for _, method := range methods {
		for _, route := range slices.Sorted(slices.Values(twins[0].routes)) {
			pattern, ok := strings.CutPrefix(route, method+" ")
			if !ok {
				continue
			}
			others := twins[1].paths(pattern)
			for i, path := range twins[0].paths(pattern) {
				twins[0].seed(i, false)
				twins[1].seed(i, false)
				if a, b := twins[0].ask(method, path, end), twins[1].ask(method, others[i], end); a != b {
					t.Fatalf("%s %s tells the twins apart:\n%s\n%s", method, path, a, b)
				}
			}
		}
	}
}

func TestCampaignsThatDifferOnlyInSecretsLookTheSame(t *testing.T) {
	t.Parallel()
	const steps, between = 120, 40
	random := rand.New(rand.NewPCG(17, 0))
	twins, all := [2]*twin{newTwin(t, false), newTwin(t, true)}, moves()
	var end string
	for n := 1; n <= steps; n++ {
		next, undo := all[random.IntN(len(all))], random.IntN(5) == 0
		end = fmt.Sprint("Gwen rolls ", 1000+n)
		var heard [2][]string
		// An event goes by the access at the time that it is sent, so each is awaited before the next change.
		hear := func(i int, until string) {
			for _, event := range twins[i].events.until(until) {
				heard[i] = append(heard[i], unnumbered.ReplaceAllString(event.body, "$1"))
			}
		}
		for i, tw := range twins {
			tw.seed(n, true)
			sheet := next(tw, n)
			if undo {
				tw.gm.post("/rolls", `{"dice":"1"}`).ok()
				hear(i, "Gwen rolls 1")
				tw.gm.post(sheet+"/undo", "").ok()
			}
			tw.gm.post("/rolls", fmt.Sprintf(`{"dice":"%d"}`, 1000+n)).ok()
			hear(i, end)
		}
		if !slices.Equal(heard[0], heard[1]) {
			t.Fatalf("the events of step %d tell the twins apart:\n%s\n%s", n, heard[0], heard[1])
		}
		if n%between == 0 {
			sameForBo(t, twins, end, "GET")
		}
	}
	if twins[0].gm.get(twins[0].hero+"/history").body == twins[1].gm.get(twins[1].hero+"/history").body {
		t.Fatal("the twins do not differ at all")
	}
	sameForBo(t, twins, end, "PATCH", "PUT", "POST", "DELETE")
}
