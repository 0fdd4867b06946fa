package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// sheetsSuite holds the server's actions on several sheets to those on fewer, and its secrets to having none.
func sheetsSuite(b *bench) error {
	return b.onEachStore(func(s servedStore) error {
		return errors.Join(
			b.serveFiles("together", togetherFiles, s, actionsAcrossSheets),
			b.serveFiles("secrets", secretFiles, s, projectionCost))
	})
}

// serveFiles builds a rulebook, and measures a server on it.
func (b *bench) serveFiles(
	name string, files map[string]string, s servedStore, measure func(*bench, servedStore, *apiServer) error,
) error {
	dir, err := b.writeFiles(name, files)
	if err != nil {
		return err
	}
	built, err := compile(dir)
	if err != nil {
		return err
	}
	bundle := filepath.Join(dir, "served.fabled")
	if err := os.WriteFile(bundle, built.Bundle, 0o644); err != nil {
		return err
	}
	server, err := b.startAPI(bundle, s)
	if err != nil {
		return err
	}
	return errors.Join(measure(b, s, server), server.stop())
}

// newCampaign starts one whose only player makes sheets, and returns their ids.
func (s *apiServer) newCampaign(creation string, sheets int) (p *apiPlayer, ids []string, err error) {
	var made struct {
		ID    string `json:"id"`
		Token string `json:"token"`
	}
	operator := &apiPlayer{server: s, token: apiOperator}
	if err := operator.do("POST", "/api/campaigns", `{"name":"Bench"}`, &made); err != nil {
		return nil, nil, err
	}
	p = &apiPlayer{server: s, campaign: "/api/campaigns/" + made.ID}
	err = operator.do("POST", p.campaign+"/members", `{"name":"Player","role":"player"}`, &made)
	p.token = made.Token
	for len(ids) < sheets && err == nil {
		err = p.do("POST", p.campaign+"/elements", creation, &made)
		ids = append(ids, made.ID)
	}
	return p, ids, err
}

func actionsAcrossSheets(b *bench, s servedStore, server *apiServer) error {
	const few, many, rounds = 100, 2000, 200
	small, ids, err := server.newCampaign("", few)
	if err != nil {
		return err
	}
	large, others, err := server.newCampaign("", many)
	if err != nil {
		return err
	}
	list := func(ids []string) string { return `"targets":["` + strings.Join(ids, `","`) + `"]` }
	var calls []func() error
	for _, c := range []struct {
		player                *apiPlayer
		sheet, action, inputs string
	}{
		{small, ids[0], "toil", `"amount":3`},
		{small, ids[0], "strike", `"amount":3,"target":"` + ids[1] + `"`},
		{large, others[0], "strike", `"amount":3,"target":"` + others[1] + `"`},
		{small, ids[0], "blast", list(ids[:10])},
		{small, ids[0], "blast", list(ids)},
	} {
		path := c.player.campaign + "/elements/" + c.sheet + "/actions/" + c.action
		action, err := c.player.repeat(path, `{"inputs":{`+c.inputs+`}}`)
		if err != nil {
			return err
		}
		calls = append(calls, action.send)
	}
	light, err := inTurn(rounds, calls[:3]...)
	if err != nil {
		return err
	}
	heavy, err := inTurn(rounds, calls[3:]...)
	if err != nil {
		return err
	}
	on := ", on " + s.name
	b.within("three reads and two writes on two sheets"+on, "HTTP", light[1].time, "on one", light[0].time, 1.5)
	b.within("an action that writes 100 sheets"+on, "HTTP", heavy[1].time, "10 sheets", heavy[0].time, 12)
	b.within("an action on two of 2,000 sheets"+on, "HTTP", light[2].time, "two of 100", light[1].time, 1.2)
	return nil
}

// secretFiles has a hero with 500 items, each with a field that is kept from their owner.
var secretFiles = map[string]string{
	"manifest/project.json": manifest,
	"schemas/hero.json": `{"id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/hero.ts",
		"collections": {"pack": {"frameworks": ["item"]}}}`,
	"schemas/item.json": `{"id": "item", "name": "Item", "elementType": "item", "constructor": "rules/item.ts",
		"secret": {"curse": "gm"}}`,
	"rules/hero.ts": `interface Item { framework: FrameworkRef; params: { name: string } }
	export function construct(): { values: { name: string }; children: { pack: Item[] } } {
		const pack = Array.from({ length: 500 }, (_, i): Item => ({ framework: "item", params: { name: "Item " + i } }));
		return { values: { name: "Ash" }, children: { pack } };
	}`,
	"rules/item.ts": `export function construct(name: string): { name: string; weight: number; worth: number; curse: number } {
		return { name, weight: 2, worth: 30, curse: 1 };
	}`,
}

// projectionCost sets a sheet with secrets beside the same from a rulebook that has none.
func projectionCost(b *bench, s servedStore, server *apiServer) error {
	plainFiles := maps.Clone(secretFiles)
	plainFiles["schemas/item.json"] = strings.Replace(secretFiles["schemas/item.json"], `"curse": "gm"`, "", 1)
	return b.serveFiles("no-secrets", plainFiles, s, func(_ *bench, _ servedStore, whole *apiServer) error {
		var reads []func() error
		for _, server := range []*apiServer{server, whole} {
			p, ids, err := server.newCampaign("", 1)
			if err != nil {
				return err
			}
			reads = append(reads, func() error { return p.do("GET", p.campaign+"/elements/"+ids[0], "", nil) })
		}
		costs, err := inTurn(200, reads...)
		if err != nil {
			return err
		}
		work := fmt.Sprint("a sheet of 500 items with secrets, for its owner, on ", s.name)
		b.within(work, "HTTP", costs[0].time, "whole, with none", costs[1].time, 1.2)
		return nil
	})
}
