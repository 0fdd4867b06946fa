// Package scoring keeps members' score definitions and games in a campaign's store.
// Package score holds their rules. A request that is turned down gives a *campaign.Problem.
package scoring

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/store"
)

// Limits on keeping score.
const (
	MaxFile   = 16 << 20 // bytes in an imported definition
	maxRules  = 1 << 20  // of those, without its pictures
	maxID     = 200      // characters in its id
	maxTiles  = 500      // definitions of one member
	maxGames  = 10_000   // games of one member
	maxRounds = 1000     // rounds in one game
	maxSheet  = 4 << 20  // bytes in all that was entered in one game
)

func overLimit(format string, args ...any) *campaign.Problem {
	return campaign.Problemf(http.StatusUnprocessableEntity, "over-limit", format, args...)
}

// A Service keeps score in the campaigns of one store. It is safe for concurrent use.
type Service struct {
	campaigns *campaign.Service
	annex     campaign.Annex
	parsing   chan struct{} // holds a value while a definition is being parsed
	creating  sync.Mutex    // is held while the operator's campaign is looked for and made
}

// New makes a Service, which lasts as long as the campaigns'.
func New(campaigns *campaign.Service) *Service {
	return &Service{campaigns: campaigns, annex: campaigns.Annex(), parsing: make(chan struct{}, 1)}
}

// A Keeper reaches one caller's definitions and games, and nobody else's. Those are the ones that were made
// under one of the caller's tokens, so what an operator keeps as a member is found with either token.
type Keeper struct {
	service *Service
	caller  *campaign.Caller
	rows    store.ScoreKeeper
	from    store.Querier
}

// Keeper serves for as long as the caller does.
func (s *Service) Keeper(caller *campaign.Caller) Keeper {
	rows := store.ScoreKeeper{Campaign: caller.Campaign.ID, ID: caller.ID(), Operator: caller.Operator}
	return Keeper{s, caller, rows, s.annex.Store}
}

// OperatorsCampaigns lists where the operator keeps score: in each
// campaign that has no bundle, and in any other that holds their tiles or games.
func (s *Service) OperatorsCampaigns(ctx context.Context) ([]campaign.Campaign, error) {
	ids, err := store.OperatorsScoreCampaigns(ctx, s.annex.Store)
	if err != nil {
		return nil, err
	}
	all, err := s.campaigns.Campaigns(ctx)
	return slices.DeleteFunc(all, func(c campaign.Campaign) bool { return !slices.Contains(ids, c.ID) }), err
}

// EnsureCampaign gives the operator a campaign to keep score in, and makes one of that name if there is none.
// Devices that ask one server at once get the same.
func (k Keeper) EnsureCampaign(ctx context.Context, name string) (campaign.Campaign, error) {
	k.service.creating.Lock()
	defer k.service.creating.Unlock()
	hosted, err := k.service.OperatorsCampaigns(ctx)
	switch {
	case err != nil:
		return campaign.Campaign{}, err
	case len(hosted) > 0 && k.caller.Operator:
		return hosted[0], nil
	}
	return k.caller.CreateCampaign(ctx, name) // which refuses anyone else
}

func decode(text string, into any) error { return json.Unmarshal([]byte(text), into) }

// storable makes a key from a request safe for any store to look up. One that it changes finds nothing.
func storable(key string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(key, "?"), "\x00", "?")
}
