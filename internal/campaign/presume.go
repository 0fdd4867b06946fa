package campaign

import "context"

// Presume is Enter for a request that is likely to commit, and spares it a read of the store by trusting the
// cached roster. That is safe because a commit conflicts if the members have changed since they were cached.
// The caller must be told nothing, not even of an error, until Confirm has passed.
func (s *Service) Presume(ctx context.Context, campaign string, tokens ...string) (*Caller, error) {
	if r := s.rosters.Get(campaign); r != nil && len(tokens) == 1 {
		if m := r.byToken[Hash(tokens[0])]; m != nil {
			c := &Caller{Campaign: campaignOf(r.of), Member: m, service: s, roster: r, presumed: true}
			c.tokens, c.token = tokens, tokens[0]
			return c, nil
		}
	}
	return s.Enter(ctx, campaign, tokens...)
}

// Confirm checks a token that was presumed, unless a commit has borne it out.
func (c *Caller) Confirm(ctx context.Context) error {
	if !c.presumed {
		return nil
	}
	err := c.reenter(ctx)
	if err != nil {
		c.service.rosters.Drop(c.Campaign.ID) // so that the token is not presumed again
	}
	return err
}
