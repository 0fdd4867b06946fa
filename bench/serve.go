package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"fabled.example/fabledc/internal/testkit/pgtest"
)

// serveSuite times the real binary over HTTP on loopback, with durability on, on each store.
func serveSuite(b *bench) error {
	bundle := filepath.Join(b.scratch, "crypt.fabled")
	if _, err := output(inDir("..", b.fabledc, "build", "server/testdata/crypt", "-o", bundle)); err != nil {
		return err
	}
	return b.onEachStore(func(s servedStore) error {
		for _, measure := range []func(*bench, servedStore, *apiServer) error{actionRates, rollCost, streamMemory, ledgerGrowth} {
			server, err := b.startAPI(bundle, s)
			if err != nil {
				return err
			}
			if err := errors.Join(measure(b, s, server), server.stop()); err != nil {
				return err
			}
		}
		return nil
	})
}

// onEachStore measures on SQLite, and then on a durable PostgreSQL of its own.
func (b *bench) onEachStore(measure func(servedStore) error) error {
	postgres, err := pgtest.Start(true)
	if err != nil {
		return err
	}
	defer postgres.Stop()
	sqlite := func() (string, error) {
		dir, err := os.MkdirTemp(b.scratch, "store")
		return filepath.Join(dir, "fabled.db"), err
	}
	for _, s := range []servedStore{{"SQLite", sqlite}, {"PostgreSQL", postgres.NewStore}} {
		if err := measure(s); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

// A servedStore is one kind of store, of which empty gives a new one's address.
type servedStore struct {
	name  string
	empty func() (string, error)
}

// underLoad has each client work without a pause while more holds, and returns how long each call took.
func underLoad(clients int, more func(done int) bool, work func(client int) error) ([]time.Duration, error) {
	took, errs := make([][]time.Duration, clients), make([]error, clients)
	var all sync.WaitGroup
	for i := range clients {
		all.Go(func() {
			for errs[i] == nil && more(len(took[i])) {
				start := time.Now()
				errs[i] = work(i)
				took[i] = append(took[i], time.Since(start))
			}
		})
	}
	all.Wait()
	return slices.Concat(took...), errors.Join(errs...)
}

// actionRates sets an action beside a bare transaction of as many rows. They take turns, so that a busy moment hits both.
func actionRates(b *bench, s servedStore, server *apiServer) error {
	const tableSize, turns, turn = 4, 5, 500 * time.Millisecond
	var players []*apiPlayer
	for range 64 / tableSize {
		table, err := server.seat(tableSize)
		if err != nil {
			return err
		}
		players = append(players, table...)
	}
	bare, err := openBare(s, len(players), tableSize)
	if err != nil {
		return err
	}
	defer bare.db.Close()
	for _, clients := range []int{1, len(players)} {
		var took [3][]time.Duration
		var spent [3]time.Duration
		for range turns {
			for side, work := range []func(int) error{func(i int) error { return players[i].act() }, bare.transact, bare.transactTuned} {
				start := time.Now()
				times, err := underLoad(clients, func(int) bool { return time.Since(start) < turn }, work)
				if err != nil {
					return err
				}
				took[side], spent[side] = append(took[side], times...), spent[side]+time.Since(start)
			}
		}
		rate := func(side int) float64 { return float64(len(took[side])) / spent[side].Seconds() }
		show := func(side int) string {
			return fmt.Sprintf("%.0f/s, p50 %s, p99 %s", rate(side), showTime(quantile(took[side], 0.5)), showTime(quantile(took[side], 0.99)))
		}
		work := fmt.Sprintf("actions on %s, %d at once", s.name, clients)
		b.rows = append(b.rows, row{
			work: work, via: "HTTP", ours: show(0), peer: "bare transaction: " + show(1),
			ratio: showRatio(rate(0)/rate(1)) + " as fast", goal: "at least 0.5x", missed: rate(0) < rate(1)/2,
		}, row{
			work: work, via: "HTTP", ours: show(0), peer: "tuned transaction: " + show(2), ratio: showRatio(rate(0)/rate(2)) + " as fast",
		})
	}
	return nil
}

// rollCost sets a roll for the log beside an action, as each is one durable commit.
func rollCost(b *bench, s servedStore, server *apiServer) error {
	players, err := server.seat(1)
	if err != nil {
		return err
	}
	for _, text := range []string{"4d6kh3", "999d6"} {
		roll, err := players[0].repeat(players[0].campaign+"/rolls", `{"dice":"`+text+`"}`)
		if err != nil {
			return err
		}
		took, err := inTurn(200, roll.send, players[0].act)
		if err != nil {
			return err
		}
		b.within(fmt.Sprintf("rolling `%s` on %s", text, s.name), "HTTP", took[0].time, "an action", took[1].time, 0)
	}
	return nil
}

// streamMemory takes the server's peak memory with 1,000 streams, each of which has had 100 events.
func streamMemory(b *bench, s servedStore, server *apiServer) error {
	const tables, tableSize, events, most = 10, 100, 100, 200e6
	for range tables {
		players, err := server.seat(tableSize)
		if err != nil {
			return err
		}
		heard := make(chan error, tableSize)
		for _, p := range players {
			stream, err := p.open("GET", p.campaign+"/events", "")
			if err != nil {
				return err
			}
			defer stream.Close()
			go func() { heard <- awaitEvents(stream, events) }()
		}
		for range events {
			err = errors.Join(err, players[0].act())
		}
		for i := 0; i < tableSize && err == nil; i++ {
			err = <-heard
		}
		if err != nil {
			return err
		}
	}
	peak, err := server.peakMemory()
	b.figure("1,000 open event streams on "+s.name, "HTTP", showBytes(peak), "under 200 MB", peak < most)
	return err
}

func awaitEvents(stream io.Reader, n int) error {
	lines := bufio.NewScanner(stream)
	for n > 0 && lines.Scan() {
		if strings.HasPrefix(lines.Text(), "data:") {
			n--
		}
	}
	if n > 0 {
		return fmt.Errorf("a stream ended %d events short", n)
	}
	return nil
}

// ledgerGrowth sets a campaign with 100,000 entries beside one with 100, on a server and a store of its own.
func ledgerGrowth(b *bench, s servedStore, large *apiServer) error {
	small, err := b.startAPI(large.bundle, s)
	if err != nil {
		return err
	}
	defer func() { _ = small.stop() }()
	var sides [2]*apiPlayer
	for i, server := range []*apiServer{small, large} {
		if sides[i], err = server.grow([]int{100, 100_000}[i]); err != nil {
			return err
		}
	}
	// The action goes last, as it makes the ledgers longer.
	for _, c := range []struct {
		name string
		call func(*apiPlayer) error
	}{
		{"a sheet", func(p *apiPlayer) error { return p.do("GET", p.element, "", nil) }},
		{"the log's first page", func(p *apiPlayer) error { return p.do("GET", p.campaign+"/log?after=0&limit=50", "", nil) }},
		{"the log's last page", func(p *apiPlayer) error { return p.do("GET", p.campaign+"/log?newest&limit=50", "", nil) }},
		{"an action", (*apiPlayer).act},
	} {
		took, err := inTurn(200, func() error { return c.call(sides[0]) }, func() error { return c.call(sides[1]) })
		if err != nil {
			return err
		}
		b.within(c.name+" after 100,000 entries on "+s.name, "HTTP", took[1].time, "after 100", took[0].time, 1.25)
	}
	return nil
}
