package dev

import (
	"context"
	"crypto/rand"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
	"fabled.example/fabledc/server"
)

// campaignID is the same on every stage, so that an address outlives a rebuild and a restart.
const campaignID = "playtest00000000"

// unlimitedRate lets a replay send an evening's requests at once.
const unlimitedRate = 1e9

// A stage is one campaign in memory, on one bundle.
type stage struct {
	number     int
	bundle     []byte
	model      *rulebook.Rulebook // nil without a bundle
	migrations map[string]int     // how many each Framework has
	book       func() (*runtime.Rulebook, error)
	service    *campaign.Service
	server     *server.Server
	tokens     map[seat]string
	visitors   sync.WaitGroup

	attempt atomic.Pointer[attempt] // of the move under way, or nil
	rolls   map[rollKey]openRoll
	roots   map[string]string // the Frameworks of sheets that are known to be in play, by id
	stop    *stop             // why a replay went no further, or nil
}

// A rollKey names one rolled input of one element's action. See parameterKey for a constructor's.
type rollKey struct{ element, action, input string }

// An openRoll is the last one that was made for an input.
type openRoll struct {
	id    string
	total int64
	faces []int
}

func openStage(ctx context.Context, bundle []byte) (s *stage, err error) {
	s = &stage{bundle: bundle, tokens: map[seat]string{}, rolls: map[rollKey]openRoll{}, roots: map[string]string{}}
	s.book = sync.OnceValues(func() (*runtime.Rulebook, error) { return runtime.Load(bundle) })
	operator := rand.Text()
	s.service, err = campaign.Open(ctx, campaign.Options{
		Store: campaign.Memory, Bundle: bundle, OperatorToken: operator, Dice: s, IDs: s.nextID, Now: s.now,
	})
	if err != nil {
		return nil, err
	}
	s.model = s.service.Rulebook()
	if s.model != nil {
		s.migrations = countMigrations(s.model)
	}
	s.server = server.New(s.service, server.Options{
		Scripts: []string{"dev/assets/dev.js"},
		Limits:  server.Limits{Rate: unlimitedRate},
		Tokens:  func(r *http.Request) []string { return []string{s.tokens[seatOf(r)]} },
	})
	if err := s.createCampaign(ctx, operator); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// createCampaign makes the campaign, with a member for each seat.
func (s *stage) createCampaign(ctx context.Context, operator string) error {
	ids := []string{campaignID}
	for _, m := range sitters {
		ids = append(ids, m.seat.memberID())
	}
	s.begin(&move{time: time.Now(), ids: ids}, nil)
	defer s.end()
	host, err := s.service.Enter(ctx, "", operator)
	if err != nil {
		return err
	}
	if _, err := host.CreateCampaign(ctx, "Playtest"); err != nil {
		return err
	}
	for _, m := range sitters {
		if host, err = s.service.Enter(ctx, campaignID, operator); err != nil {
			return err
		}
		invited, err := host.Invite(ctx, m.name, m.role)
		if err != nil {
			return err
		}
		s.tokens[m.seat] = invited.Token
	}
	return nil
}

func (s *stage) close() {
	s.server.EndStreams()
	s.visitors.Wait()
	_ = s.service.Close() // nothing in it is kept
}

// begin has the campaign take its dice, ids and time from a move, until end.
func (s *stage) begin(m *move, recorded []int) *attempt {
	a := newAttempt(m, recorded)
	s.attempt.Store(a)
	return a
}

func (s *stage) end() { s.attempt.Store(nil) }

// Face implements dice.Source. The campaign rolls only within a move.
func (s *stage) Face(low, high int) (int, error) { return s.attempt.Load().Face(low, high) }

func (s *stage) now() time.Time {
	if a := s.attempt.Load(); a != nil {
		return a.move.time
	}
	return time.Now()
}

// nextID gives the move the ids that it had the first time.
func (s *stage) nextID() string {
	a := s.attempt.Load()
	m := a.move
	if a.idsUsed == len(m.ids) {
		m.ids = append(m.ids, strings.ToLower(rand.Text()[:len(campaignID)]))
	}
	a.idsUsed++
	return m.ids[a.idsUsed-1]
}

func (s *stage) enter(ctx context.Context, seat seat) (*campaign.Caller, error) {
	return s.service.Enter(ctx, campaignID, s.tokens[seat])
}

// elements lists a sheet's root and all that it holds.
func (s *stage) elements(ctx context.Context, root string) ([]placed, error) {
	gm, err := s.enter(ctx, gmSeat)
	if err != nil {
		return nil, err
	}
	sheet, err := gm.Element(ctx, root)
	if err != nil {
		return nil, err
	}
	return elementsOf(&sheet.Element, nil), nil
}
