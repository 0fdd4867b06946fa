package score

import (
	"fmt"
	"slices"
)

// A Tally is the state of a game.
type Tally struct {
	Finished  bool       `json:"finished"`
	Standings []Standing `json:"standings"` // best first, ties in seating order

	// Steps has the rounds that count, each with a step for each player.
	// The game's rounds past these came after its end.
	Steps [][]Step `json:"-"`
}

// A Standing is a player's place. Equal totals share a rank: 1, 1, 3.
type Standing struct {
	Player string `json:"player"`
	Total  Points `json:"total"`
	Rank   int    `json:"rank"`
	Seat   int    `json:"-"` // the index in Game.Players
}

// A Step is what one round did to one player's total.
type Step struct {
	Score Points // the round's own, its active categories added up
	Total Points // after any reset
	Reset bool
}

// Tally adds a game up, as far as the round that ends it. It fails, in words
// that a player can read, for a game that does not fit the definition.
func (d *Definition) Tally(g *Game) (*Tally, error) {
	if err := d.check(g); err != nil {
		return nil, err
	}
	t, seats := new(Tally), len(g.Players)
	active := categoryIDs(d.ActiveCategories(g.Options))
	reset := d.Formula.resetRule(seats)
	target, targeted := d.TargetScore(g.Options)
	meetsTarget := func(total Points) bool {
		return total.Compare(target) > 0 || total == target && d.TargetCondition != "exceeds"
	}
	totals, steps := make([]Points, seats), make([]Step, len(g.Rounds)*seats)
	t.Steps = make([][]Step, 0, len(g.Rounds))
	for r := 0; r < len(g.Rounds) && !t.Finished; r++ {
		round := steps[r*seats : (r+1)*seats]
		for seat, entry := range g.Rounds[r] {
			step := &round[seat]
			step.Score = entry.sum(active)
			step.Total, step.Reset = reset(seat, totals[seat].plus(step.Score))
			totals[seat] = step.Total
			if step.Total.whole >= maxTotal || step.Total.whole < -maxTotal {
				return nil, fmt.Errorf("In round %d, the total of %s passes the limit of %d digits.",
					r+1, g.Players[seat], decimals)
			}
		}
		t.Steps = append(t.Steps, round)
		t.Finished = r+1 == d.FixedRounds || targeted && slices.ContainsFunc(totals, meetsTarget)
	}
	t.Standings = d.rank(g.Players, totals)
	return t, nil
}

// resetRule returns the function that each new total of one game passes through.
func (f Formula) resetRule(seats int) func(seat int, total Points) (Points, bool) {
	if !f.resets() {
		return func(_ int, total Points) (Points, bool) { return total, false }
	}
	threshold, to, spent := nearestPoints(*f.ResetThreshold), nearestPoints(*f.ResetTo), make([]bool, seats)
	return func(seat int, total Points) (Points, bool) {
		if total != threshold || spent[seat] {
			return total, false
		}
		spent[seat] = f.OncePerPlayer
		return to, true
	}
}

func (d *Definition) rank(players []string, totals []Points) []Standing {
	standings := make([]Standing, len(players))
	for seat, player := range players {
		standings[seat] = Standing{Player: player, Total: totals[seat], Seat: seat}
	}
	slices.SortStableFunc(standings, func(a, b Standing) int {
		if d.ScoreType == "negative" {
			return a.Total.Compare(b.Total)
		}
		return b.Total.Compare(a.Total)
	})
	for i := range standings {
		standings[i].Rank = i + 1
		if i > 0 && standings[i].Total == standings[i-1].Total {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings
}
