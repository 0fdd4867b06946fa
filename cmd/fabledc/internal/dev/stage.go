package dev

import (
	"context"
	"crypto/rand"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/server"
)

// The ids that every stage has, so that an address outlives a rebuild and a restart.
const (
	campaignID = "playtest00000000"
	gmID       = "gm00000000000000"
	playerID   = "player0000000000"
)

// A stage is one campaign in memory, on one bundle.
type stage struct {
	number   int
	bundle   []byte
	book     func() (*runtime.Rulebook, error)
	service  *campaign.Service
	server   *server.Server
	tokens   map[campaign.Role]string
	visitors sync.WaitGroup

	take  atomic.Pointer[take] // of the move under way, or nil
	rolls map[rollKey]openRoll
	stop  *stop // why a replay went no further, or nil
}

// A rollKey names one rolled input of one element's action.
type rollKey struct{ element, action, input string }

// An openRoll is the last one that was made for an input.
type openRoll struct {
	id    string
	faces []int
}

func openStage(ctx context.Context, bundle []byte) (s *stage, err error) {
	s = &stage{bundle: bundle, tokens: map[campaign.Role]string{}, rolls: map[rollKey]openRoll{}}
	s.book = sync.OnceValues(func() (*runtime.Rulebook, error) { return runtime.Load(bundle) })
	operator := rand.Text()
	s.service, err = campaign.Open(ctx, campaign.Options{
		Store: campaign.Memory, Bundle: bundle, OperatorToken: operator, Dice: s, IDs: s.nextID, Now: s.now,
	})
	if err != nil {
		return nil, err
	}
	s.server = server.New(s.service, server.Options{
		Scripts: []string{"dev/assets/dev.js"},
		Limits:  server.Limits{Rate: 1e9}, // a replay makes an evening's requests at once
		Tokens:  func(r *http.Request) []string { return []string{s.tokens[roleOf(r)]} },
	})
	if err := s.seat(ctx, operator); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// seat makes the campaign, with a GM and a player.
func (s *stage) seat(ctx context.Context, operator string) error {
	s.take.Store(newTake(&move{time: time.Now(), ids: []string{campaignID, gmID, playerID}}, nil))
	defer s.take.Store(nil)
	host, err := s.service.Enter(ctx, "", operator)
	if err != nil {
		return err
	}
	if _, err := host.CreateCampaign(ctx, "Playtest"); err != nil {
		return err
	}
	for _, m := range []campaign.Member{{Name: "Alpha", Role: campaign.GM}, {Name: "Beta", Role: campaign.Player}} {
		if host, err = s.service.Enter(ctx, campaignID, operator); err != nil {
			return err
		}
		invited, err := host.Invite(ctx, m.Name, m.Role)
		if err != nil {
			return err
		}
		s.tokens[m.Role] = invited.Token
	}
	return nil
}

func (s *stage) close() {
	s.server.EndStreams()
	s.visitors.Wait()
	_ = s.service.Close() // nothing in it is kept
}

// Face implements dice.Source. The campaign rolls only within a move.
func (s *stage) Face(low, high int) (int, error) { return s.take.Load().Face(low, high) }

func (s *stage) now() time.Time {
	if take := s.take.Load(); take != nil {
		return take.time
	}
	return time.Now()
}

// nextID gives the move the ids that it had the first time.
func (s *stage) nextID() string {
	take := s.take.Load()
	if take.named == len(take.ids) {
		take.ids = append(take.ids, strings.ToLower(rand.Text()[:len(campaignID)]))
	}
	take.named++
	return take.ids[take.named-1]
}

// inspect visits an element's tree, which must only be read.
func (s *stage) inspect(ctx context.Context, element string, visit func(campaign.Inspection) error) error {
	gm, err := s.service.Enter(ctx, campaignID, s.tokens[campaign.GM])
	if err != nil {
		return err
	}
	return gm.Inspect(ctx, element, visit)
}

// lend makes the player an owner of what the GM created, so that both views show the same sheet.
func (s *stage) lend(ctx context.Context, element string) error {
	gm, err := s.service.Enter(ctx, campaignID, s.tokens[campaign.GM])
	if err == nil {
		_, err = gm.Share(ctx, element, campaign.Sharing{Owners: &[]string{gmID, playerID}})
	}
	return err
}
