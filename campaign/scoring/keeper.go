// Package scoring keeps members' score definitions and games in a campaign's store.
// Package score holds their rules. A request that is turned down gives a *campaign.Problem.
package scoring

import (
	"net/http"
	"strings"

	"fabled.example/fabledc/campaign"
)

// Limits on keeping score.
const (
	MaxFile   = 16 << 20 // bytes in an imported definition
	MaxRules  = 1 << 20  // of those, without its pictures
	MaxID     = 200      // characters in its id
	MaxTiles  = 500      // definitions of one member
	MaxGames  = 10_000   // games of one member
	MaxRounds = 1000     // rounds in one game
	MaxSheet  = 4 << 20  // bytes in all that was entered in one game
)

func overLimit(format string, args ...any) *campaign.Problem {
	return campaign.Problemf(http.StatusUnprocessableEntity, "over-limit", format, args...)
}

// A Service keeps score in the campaigns of one store. It is safe for concurrent use.
type Service struct {
	annex   campaign.Annex
	parsing chan struct{} // holds a value while a definition is being parsed
}

// New makes a Service, which lasts as long as the campaigns'.
func New(campaigns *campaign.Service) *Service {
	return &Service{campaigns.Annex(), make(chan struct{}, 1)}
}

// A Keeper reaches one caller's definitions and games, and nobody else's.
type Keeper struct {
	service *Service
	caller  *campaign.Caller
}

// Keeper serves for as long as the caller does.
func (s *Service) Keeper(caller *campaign.Caller) Keeper { return Keeper{s, caller} }

// scope gives a query's arguments: the campaign, the two keepers whose tiles and games are the caller's,
// and the rest. The operator keeps score without being a member, and does not lose sight of it by becoming one.
func (k Keeper) scope(rest ...any) []any {
	also := k.caller.ID()
	if k.caller.Operator {
		also = "operator"
	}
	return append([]any{k.caller.Campaign.ID, k.caller.ID(), also}, rest...)
}

// storable makes a key from a request safe for any store to look up. One that it changes finds nothing.
func storable(key string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(key, "?"), "\x00", "?")
}
