package campaign

import "context"

// A seat is what a member's token was last found to be. It holds for as long as the roster's revision.
type seat struct {
	campaign Campaign
	member   string
	revision int64
}

// Presume is Enter for one call of Act, Roll or Undo, and for nothing else. It takes a token that it
// knows on trust, since their commit conflicts if the members have changed. Any error that
// comes of the request must go through Confirm before the caller is told of it.
func (s *Service) Presume(ctx context.Context, campaign string, tokens ...string) (*Caller, error) {
	if len(tokens) == 1 {
		known, r := s.seats.get(hash(tokens[0])), s.rosters.get(campaign)
		if r != nil && known.campaign.ID == campaign && known.revision == r.revision && r.byID[known.member] != nil {
			return &Caller{
				Campaign: known.campaign, Member: r.byID[known.member],
				service: s, tokens: tokens, token: tokens[0], roster: r, presumed: true,
			}, nil
		}
	}
	return s.Enter(ctx, campaign, tokens...)
}

// Confirm fails if a token that was taken on trust is no longer valid.
func (c *Caller) Confirm(ctx context.Context) error {
	if !c.presumed {
		return nil
	}
	return c.reenter(ctx)
}
