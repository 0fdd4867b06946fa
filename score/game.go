package score

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/unicode/norm"
)

// A Game is all that the players entered. In JSON it has the form of a score sheet.
// To correct a round, replace it and tally again.
type Game struct {
	Players []string `json:"players"`
	Options Settings `json:"options,omitempty"`
	Rounds  []Round  `json:"rounds"`
}

// A Round has an entry for each player, in seating order.
type Round []Entry

// An Entry is one player's score in one round. In JSON it is a number, or an object of them.
type Entry struct {
	Points     Points            // counts when Categories is nil
	Categories map[string]Points // by id; one that is left out counts as 0
}

// MarshalJSON writes a number or an object.
func (e Entry) MarshalJSON() ([]byte, error) {
	if e.Categories == nil {
		return e.Points.MarshalJSON()
	}
	return json.Marshal(e.Categories, json.Deterministic(true))
}

// UnmarshalJSON reads a number or an object.
func (e *Entry) UnmarshalJSON(data []byte) error {
	*e = Entry{}
	if bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, &e.Categories)
	}
	return e.Points.UnmarshalJSON(data)
}

func (e Entry) sum(active map[string]bool) Points {
	if e.Categories == nil {
		return e.Points
	}
	var sum Points
	for id, points := range e.Categories {
		if active[id] {
			sum = sum.plus(points)
		}
	}
	return sum
}

// NewGame seats the players. The game holds every option's value, defaults included.
// A target of 0 or less gives a *[LowTarget].
func (d *Definition) NewGame(players []string, settings Settings) (*Game, error) {
	g := &Game{Players: cleanNames(players), Options: settings}
	if err := cmp.Or(d.check(g), d.checkChosenTarget(settings)); err != nil {
		return nil, err
	}
	g.Options = Settings{}
	for _, option := range d.Options {
		g.Options[option.ID] = option.valueIn(settings)
	}
	return g, nil
}

func cleanNames(players []string) []string {
	names := make([]string, len(players))
	for i, name := range players {
		names[i] = norm.NFC.String(strings.TrimSpace(name))
	}
	return names
}

func (d *Definition) check(g *Game) error {
	var first error
	d.checkPlayers(g.Players, func(_ int, err error) { first = cmp.Or(first, err) })
	if first != nil {
		return first
	}
	for _, id := range slices.Sorted(maps.Keys(g.Options)) {
		if _, err := d.setting(id, g.Options[id]); err != nil {
			return err
		}
	}
	known := categoryIDs(d.Categories)
	for r, round := range g.Rounds {
		if len(round) != len(g.Players) {
			return wrongWidth(r, len(round), len(g.Players))
		}
		for _, entry := range round {
			for id := range entry.Categories {
				if !known[id] {
					return fmt.Errorf("Round %d: %s has no category %q.", r+1, d.Name, id)
				}
			}
		}
	}
	return nil
}

// checkPlayers reports each mistake with its seat, which is -1 for the number of players.
func (d *Definition) checkPlayers(players []string, report func(seat int, err error)) {
	if n := len(players); n < d.MinPlayers || n > d.MaxPlayers {
		allowed := fmt.Sprint(d.MinPlayers)
		if d.MaxPlayers > d.MinPlayers {
			allowed += fmt.Sprint(" to ", d.MaxPlayers)
		}
		report(-1, fmt.Errorf("The number of players in %s is %s, not %d.", d.Name, allowed, n))
		return
	}
	for seat, name := range players {
		if name == "" {
			report(seat, fmt.Errorf("Player %d has no name.", seat+1))
		} else if slices.Index(players, name) < seat {
			report(seat, fmt.Errorf("Two players are called %.60q: add an initial to one.", name))
		}
	}
}

func wrongWidth(round, scores, players int) error {
	return fmt.Errorf("Round %d needs a score for each player: it has %d for %d.", round+1, scores, players)
}

func categoryIDs(categories []Category) map[string]bool {
	ids := make(map[string]bool, len(categories))
	for _, category := range categories {
		ids[category.ID] = true
	}
	return ids
}
