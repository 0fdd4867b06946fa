package campaign

import (
	"context"
	"errors"

	"fabled.example/fabledc/internal/campaign/store"
)

// An Ending says what became of the write that has a key.
type Ending struct {
	Outcome string `json:"outcome" enum:"cancelled,done,refused" doc:"Unless it is cancelled, a repeat gets the answer."`
}

var (
	endedCancelled = Ending{"cancelled"}
	endedDone      = Ending{"done"}
	endedRefused   = Ending{"refused"} // after its rule had rolled, which leaves an entry
)

// Cancel sees to it that no write of the caller's with this key takes effect from now on, and says whether one has.
func (c *Caller) Cancel(ctx context.Context, key string) (Ending, error) {
	holder := *c
	holder.Key = key
	ending, err := holder.spendKey(ctx)
	if err != nil || ending != endedCancelled || !c.Operator || c.Member == nil {
		return ending, err
	}
	// A member who is also the operator writes the team's skin as the operator alone.
	return holder.outsideCampaign(ctx).spendKey(ctx)
}

// spendKey takes the row that the key's write would commit with its effect, so only one of the two can succeed.
func (c *Caller) spendKey(ctx context.Context) (Ending, error) {
	s := c.service
	err := s.store.Commit("", store.AddAnswer(c.Campaign.ID, store.Answer{ID: c.answerID(), Sealed: []byte{0}}, s.now()))
	if !errors.Is(err, store.ErrConflict) {
		return endedCancelled, err
	}
	row, _, err := store.GetAnswer(ctx, s.store, c.answerID())
	if err != nil || row.Request == "" {
		return endedCancelled, err
	}
	var first answer[any]
	err = c.unseal(row.Sealed, &first)
	switch {
	case errors.As(err, new(*Problem)):
		return endedDone, nil // only a success is sealed under a token
	case first.Problem != nil:
		return endedRefused, nil
	}
	return endedDone, err
}
