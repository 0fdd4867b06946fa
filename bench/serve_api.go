package main

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/go-json-experiment/json"
)

// An apiServer is a running `fabledc serve`.
type apiServer struct {
	process     *exec.Cmd
	url, bundle string
	client      *http.Client
	tls         *tls.Config // nil for plain HTTP
}

const apiOperator = "bench"

func (b *bench) startAPI(bundle string, s servedStore, flags ...string) (*apiServer, error) {
	store, err := s.empty()
	if err != nil {
		return nil, err
	}
	// The limit on one member's rate is raised, and is still checked.
	process := exec.Command(b.fabledc, "serve", bundle, "--addr", "127.0.0.1:0", "--store", store, "--rate", "1e9")
	process.Args = append(append(process.Args, "--backups", "0"), flags...)
	process.Env = append(os.Environ(), "FABLED_ADMIN_TOKEN="+apiOperator)
	url, err := startServer(process)
	if err != nil {
		return nil, err
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 128}}
	return &apiServer{process: process, url: url, bundle: bundle, client: client}, nil
}

func (s *apiServer) stop() error {
	if s.process.ProcessState != nil {
		return nil
	}
	s.client.CloseIdleConnections()
	return errors.Join(s.process.Process.Signal(syscall.SIGTERM), s.process.Wait())
}

// peakMemory ends the server.
func (s *apiServer) peakMemory() (int64, error) {
	if err := s.stop(); err != nil {
		return 0, err
	}
	return peakMemory(s.process), nil
}

// An apiPlayer owns one hero, whom everyone may read.
type apiPlayer struct {
	server            *apiServer
	token             string
	campaign, element string // paths
	earning           *repeater
}

// seat starts a campaign for some players.
func (s *apiServer) seat(n int) (players []*apiPlayer, err error) {
	var made struct {
		ID    string `json:"id"`
		Token string `json:"token"`
	}
	operator := &apiPlayer{server: s, token: apiOperator}
	err = operator.do("POST", "/api/campaigns", `{"name":"Bench"}`, &made)
	for campaign := "/api/campaigns/" + made.ID; len(players) < n && err == nil; {
		err = operator.do("POST", campaign+"/members", `{"name":"Player","role":"player"}`, &made)
		p := &apiPlayer{server: s, token: made.Token, campaign: campaign}
		err = errors.Join(err, p.do("POST", campaign+"/elements", `{"preset":"ash","readers":"all"}`, &made))
		p.element, players = campaign+"/elements/"+made.ID, append(players, p)
		if err == nil {
			p.earning, err = p.repeat(p.element+"/actions/earn", `{"inputs":{"amount":1}}`)
		}
	}
	return players, err
}

// grow plays a campaign until it has some entries, and returns one of its players.
func (s *apiServer) grow(entries int) (*apiPlayer, error) {
	const clients = 10
	players, err := s.seat(clients)
	if err != nil {
		return nil, err
	}
	_, err = underLoad(clients, func(done int) bool { return done < entries/clients }, func(i int) error { return players[i].act() })
	return players[0], err
}

// act stores an entry, the tree and a line of the log.
func (p *apiPlayer) act() error {
	return p.earning.send()
}

func (p *apiPlayer) open(method, path, body string) (io.ReadCloser, error) {
	request, err := http.NewRequest(method, p.server.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+p.token)
	response, err := p.server.client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		text, _ := io.ReadAll(response.Body)
		return nil, errors.Join(fmt.Errorf("%s %s: %s", method, path, text), response.Body.Close())
	}
	return response.Body, nil
}

func (p *apiPlayer) do(method, path, body string, into any) error {
	answer, err := p.open(method, path, body)
	if err != nil {
		return err
	}
	defer answer.Close()
	if into != nil {
		return json.UnmarshalRead(answer, into)
	}
	_, err = io.Copy(io.Discard, answer)
	return err
}
