package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// campaignSuite sets a long campaign of Delver beside a short one. In both, the fights
// of parties that have since been removed lie between the players' earlier lines and their last.
func campaignSuite(b *bench) error {
	bundle := filepath.Join(b.scratch, "delver.fabled")
	if _, err := output(inDir("..", b.fabledc, "build", "examples/delver", "-o", bundle)); err != nil {
		return err
	}
	return b.onEachStore(func(s servedStore) error {
		server, err := b.startAPI(bundle, s)
		if err != nil {
			return err
		}
		return errors.Join(b.campaignGrowth(server, s.name), server.stop())
	})
}

func (b *bench) campaignGrowth(server *apiServer, store string) error {
	const fewParties, manyParties, rounds = 4, 40, 100
	short, long := playDelver(server, fewParties), playDelver(server, manyParties)
	for _, c := range []struct {
		name string
		call func(*delverTable)
		most float64
	}{
		{"a hero's sheet", func(t *delverTable) { t.get("/elements/" + t.hero) }, 1.25},
		{"a player's last 50 lines", func(t *delverTable) { t.get("/log?newest&limit=50") }, 1.25},
		{"50 lines under those of removed sheets", func(t *delverTable) { t.get(t.buriedLines) }, 5},
		{"a page of a hero's history", func(t *delverTable) { t.get("/elements/" + t.hero + "/history?newest&limit=50") }, 1.25},
		{"a player's list of sheets", func(t *delverTable) { t.get("/elements") }, 5},
		{"a turn of a fight, and its undo", (*delverTable).turnAndUndo, 1.25},
	} {
		on := func(t *delverTable) func() error {
			return func() error {
				c.call(t)
				return t.err
			}
		}
		took, err := inTurn(rounds, on(short), on(long))
		if err != nil {
			return err
		}
		work := fmt.Sprintf("%s, after %d fights, on %s", c.name, manyParties*fightsOfAParty, store)
		b.within(work, "HTTP", took[1].time, "a tenth as many", took[0].time, c.most)
	}
	return nil
}

const fightsOfAParty = 8

// A delverTable is a campaign with a GM and one player, who owns every hero. It does nothing after its first error.
type delverTable struct {
	gm, player       *apiPlayer
	hero, expedition string
	buriedLines      string // the path of a page of the log
	err              error
}

// A delverAnswer has what is needed of any answer.
type delverAnswer struct {
	ID      string `json:"id"`
	Token   string `json:"token"`
	Seq     int64  `json:"seq"`
	Element struct {
		Fields struct {
			Phase string `json:"phase"`
		} `json:"fields"`
	} `json:"element"`
}

func playDelver(server *apiServer, parties int) *delverTable {
	t := &delverTable{}
	operator := &apiPlayer{server: server, token: apiOperator}
	operator.campaign = "/api/campaigns/" + t.send(operator, "POST", "/api/campaigns", `{"name":"Bench"}`).ID
	invite := func(role string) *apiPlayer {
		token := t.send(operator, "POST", "/members", `{"name":"Member","role":"`+role+`"}`).Token
		return &apiPlayer{server: server, token: token, campaign: operator.campaign}
	}
	t.gm, t.player = invite("gm"), invite("player")
	heroes, expedition := t.gather()
	t.hero, t.expedition = heroes[0], expedition
	t.fight(heroes, expedition)
	for range parties {
		heroes, expedition := t.gather()
		t.fight(heroes, expedition)
		for _, sheet := range append(heroes, expedition) {
			t.send(t.gm, "DELETE", "/elements/"+sheet, "")
		}
	}
	t.buriedLines = fmt.Sprint("/log?newest&limit=50&before=", t.send(t.gm, "GET", "/log?limit=1", "").Seq)
	t.fight(heroes, expedition)
	t.act(expedition, "add-foes", `"monster":"slag-wyrm","count":3`)
	return t
}

func (t *delverTable) send(as *apiPlayer, method, path, body string) (answer delverAnswer) {
	if t.err == nil {
		t.err = as.do(method, as.campaign+path, body, &answer)
	}
	return answer
}

// get has the player take an answer, without the cost of decoding it.
func (t *delverTable) get(path string) {
	if t.err == nil {
		t.err = t.player.do("GET", t.player.campaign+path, "", nil)
	}
}

// act is the GM's, and gives the phase of an expedition.
func (t *delverTable) act(sheet, action, inputs string) string {
	return t.send(t.gm, "POST", "/elements/"+sheet+"/actions/"+action, `{"inputs":{`+inputs+`}}`).Element.Fields.Phase
}

func (t *delverTable) gather() (heroes []string, expedition string) {
	for _, preset := range []string{"brannoch", "wren", "odile", "issak"} {
		heroes = append(heroes, t.send(t.player, "POST", "/elements", `{"preset":"`+preset+`"}`).ID)
	}
	expedition = t.send(t.gm, "POST", "/elements", `{"framework":"expedition","readers":"all"}`).ID
	t.act(expedition, "gather", `"heroes":["`+strings.Join(heroes, `","`)+`"]`)
	return heroes, expedition
}

// fight plays a party's fights. The heroes are warded, so that no luck of the dice kills one.
func (t *delverTable) fight(heroes []string, expedition string) {
	for range fightsOfAParty {
		for _, hero := range heroes {
			t.act(hero, "ward", `"amount":99`)
		}
		phase := t.act(expedition, "add-foes", `"monster":"cellar-rat","count":3`)
		for phase == "Fighting" {
			phase = t.act(expedition, "play-turn", "")
		}
		t.act(expedition, "end-encounter", "")
	}
}

func (t *delverTable) turnAndUndo() {
	t.act(t.expedition, "play-turn", "")
	t.send(t.gm, "POST", "/elements/"+t.expedition+"/undo", "")
}
