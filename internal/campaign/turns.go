package campaign

import "context"

// runRules runs one campaign's rules at a time, so that runaway ones take one core at most.
// Each member has one request at most in the queue, so members take turns however much one of them sends.
func runRules[T any](ctx context.Context, c *Caller, run func() (T, error)) (result T, err error) {
	for _, queue := range []string{"rules of " + c.ID() + " in ", "rules in "} {
		unlock, err := c.service.locks.Lock(ctx, queue+c.Campaign.ID)
		if err != nil {
			return result, err
		}
		defer unlock()
	}
	return run()
}

// awaitTurn has a member's writes wait for each other before they lock their trees.
// Otherwise a tablemate who wanted one of those trees would wait for them all.
func (c *Caller) awaitTurn(ctx context.Context) (done func(), err error) {
	return c.service.locks.Lock(ctx, "writes of "+c.ID()+" in "+c.Campaign.ID)
}
