package main

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/testkit/tlstest"
)

// hostingSuite times what a server does for itself on the internet: TLS, and backups during play.
func hostingSuite(b *bench) error {
	bundle := filepath.Join(b.scratch, "hosted.fabled")
	if _, err := output(inDir("..", b.fabledc, "build", "server/testdata/crypt", "-o", bundle)); err != nil {
		return err
	}
	return errors.Join(b.tlsRates(bundle), b.backupDelay(bundle))
}

func (b *bench) sqliteNamed(name string) servedStore {
	return servedStore{"SQLite", func() (string, error) { return filepath.Join(b.scratch, name+".db"), nil }}
}

// tlsRates sets two servers side by side. They take turns, so that a busy moment hits both.
func (b *bench) tlsRates(bundle string) error {
	const clients, turns, turn, goal = 16, 6, 500 * time.Millisecond, 0.8
	pair, err := tlstest.Write(b.scratch, time.Now().Add(time.Hour))
	if err != nil {
		return err
	}
	var sides [2][]*apiPlayer
	for i, flags := range [][]string{{"--tls-cert", pair.CertFile, "--tls-key", pair.KeyFile}, nil} {
		server, err := b.startAPI(bundle, b.sqliteNamed(fmt.Sprint("tls", i)), flags...)
		if err != nil {
			return err
		}
		defer func() { _ = server.stop() }()
		if flags != nil {
			server.tls = &tls.Config{RootCAs: pair.Roots, ServerName: "127.0.0.1"}
			server.client.Transport = &http.Transport{TLSClientConfig: server.tls.Clone(), ForceAttemptHTTP2: true}
		}
		if sides[i], err = server.seat(clients); err != nil {
			return err
		}
	}
	// A browser speaks HTTP/2 over TLS, which only http.Client does here; so its plain side uses one too.
	byClient := func(p *apiPlayer) error {
		return p.do("POST", p.element+"/actions/earn", `{"inputs":{"amount":1}}`, nil)
	}
	for _, c := range []struct {
		protocol string
		act      func(*apiPlayer) error
	}{{"HTTP/1.1", (*apiPlayer).act}, {"HTTP/2", byClient}} {
		for _, atOnce := range []int{1, clients} {
			var done, spent [2]float64
			for round := range 2 * turns {
				side, start := round%2, time.Now()
				more := func(int) bool { return time.Since(start) < turn }
				took, err := underLoad(atOnce, more, func(i int) error { return c.act(sides[side][i]) })
				if err != nil {
					return err
				}
				done[side] += float64(len(took))
				spent[side] += time.Since(start).Seconds()
			}
			secure, plain := done[0]/spent[0], done[1]/spent[1]
			b.rows = append(b.rows, row{
				work: fmt.Sprintf("actions over TLS, %d at once", atOnce), via: c.protocol,
				ours: fmt.Sprintf("%.0f/s", secure), peer: fmt.Sprintf("plain HTTP/1.1: %.0f/s", plain),
				ratio: showRatio(secure/plain) + " as fast", goal: "at least 0.8x", missed: secure < goal*plain,
			})
		}
	}
	return nil
}

// backupDelay takes the slowest action from the start of an upgrade's backup, which runs in the server, to its end.
func (b *bench) backupDelay(bundle string) error {
	const clients = 4
	large := b.sqliteNamed("large")
	path, _ := large.empty()
	defer os.RemoveAll(filepath.Join(b.scratch, "large.backups"))
	defer os.Remove(path)
	if err := errors.Join(fillStore(path, 1<<30), settle()); err != nil {
		return err
	}
	server, err := b.startAPI(bundle, large)
	if err != nil {
		return err
	}
	defer func() { _ = server.stop() }()
	players, err := server.seat(clients)
	if err != nil {
		return err
	}
	upgrade, err := server.upgrader(b)
	if err != nil {
		return err
	}
	var ended atomic.Bool
	failure, start := make(chan error, 1), time.Now()
	go func() {
		failure <- upgrade()
		ended.Store(true)
	}()
	took, err := underLoad(clients, func(int) bool { return !ended.Load() }, func(i int) error { return players[i].act() })
	if err := errors.Join(err, <-failure); err != nil {
		return err
	}
	if files, _ := filepath.Glob(filepath.Join(b.scratch, "large.backups", "*-upgrade.db")); len(files) != 1 {
		return errors.New("no backup was taken")
	}
	slowest := slices.Max(took)
	figure := fmt.Sprintf("%s, of %d in %s", showTime(slowest), len(took), showTime(time.Since(start)))
	b.figure("the slowest action during the backup of a 1 GB store", "HTTP", figure, "under 1 s", slowest < time.Second)
	return nil
}

// upgrader prepares the upgrade of an idle campaign of its own, which backs the whole store up first.
func (s *apiServer) upgrader(b *bench) (func() error, error) {
	dir := filepath.Join(b.scratch, "crypt-next")
	manifest := `{"id": "crypt", "name": "Crypt", "version": "2.0.0", "entry": "hero"}`
	err := errors.Join(os.CopyFS(dir, os.DirFS("../server/testdata/crypt")),
		os.WriteFile(filepath.Join(dir, "manifest", "project.json"), []byte(manifest), 0o644))
	if err == nil {
		_, err = output(inDir(dir, b.fabledc, "build", "-o", dir+".fabled"))
	}
	next, readErr := os.ReadFile(dir + ".fabled")
	idle, seatErr := s.seat(1)
	if err := errors.Join(err, readErr, seatErr); err != nil {
		return nil, err
	}
	var stored struct {
		Hash string `json:"hash"`
	}
	operator := &apiPlayer{server: s, token: apiOperator}
	return func() error {
		return operator.do("POST", idle[0].campaign+"/upgrade", `{"bundle":"`+stored.Hash+`"}`, nil)
	}, operator.do("POST", "/api/bundles", string(next), &stored)
}

// fillStore gives a store so many bytes of another campaign's entries.
func fillStore(path string, size int) error {
	const entryBytes, perCommit = 1300, 5000
	s, err := store.Open(context.Background(), path, func(string) {})
	if err != nil {
		return err
	}
	defer s.Close()
	const id = "0000000000000000"
	err = s.Commit("", store.AddCampaign(id, "Old", "", 0))
	for written := 0; written < size && err == nil; written += entryBytes * perCommit {
		batch := store.Advance(store.Campaign{ID: id}, 1, perCommit)
		for i := range perCommit {
			body := fmt.Sprintf("%*s", entryBytes, rand.Text())
			batch = append(batch, store.AppendEntry(store.NewEntry{Campaign: id, Kind: "notice", Body: body}, i)...)
		}
		err = s.Commit("", batch...)
	}
	return err
}
