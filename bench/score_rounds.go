package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// roundsSuite times entering a game's 10th round and its 100th, on the real binary with its default store.
func roundsSuite(b *bench) (err error) {
	const games = 41
	definition, err := os.ReadFile("../examples/scores/summit.json")
	if err != nil {
		return err
	}
	bundle := filepath.Join(b.scratch, "scores.fabled")
	if _, err := output(inDir("..", b.fabledc, "build", "examples/keeper", "-o", bundle)); err != nil {
		return err
	}
	server, err := b.startAPI(bundle, servedStore{"SQLite", func() (string, error) { return filepath.Join(b.scratch, "scores.db"), nil }})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.stop()) }()
	var made struct {
		ID string `json:"id"`
	}
	keeper := &apiPlayer{server: server, token: apiOperator}
	err = keeper.do("POST", "/api/campaigns", `{"name":"Bench"}`, &made)
	scores := "/api/campaigns/" + made.ID + "/scores"
	err = cmp.Or(err, keeper.do("POST", scores+"/definitions", string(definition), nil))
	took := map[int][]time.Duration{}
	for game := 0; game < games && err == nil; game++ {
		err = keeper.do("POST", scores+"/games", `{"definition":"summit","players":["Ana","Bo","Cy","Di"]}`, &made)
		for round := 1; round <= 100 && err == nil; round++ {
			body, start := fmt.Sprintf(`{"round":%d,"scores":["4","2,5","-1","%d"]}`, round, round%5), time.Now()
			err = keeper.do("POST", scores+"/games/"+made.ID+"/rounds", body, nil)
			took[round] = append(took[round], time.Since(start))
		}
	}
	if err == nil {
		b.within("entering round 100 of a score game, 4 players", "HTTP", quantile(took[100], 0.5), "round 10", quantile(took[10], 0.5), 12)
	}
	return err
}
