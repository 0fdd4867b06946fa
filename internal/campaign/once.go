package campaign

import (
	"context"

	"fabled.example/fabledc/internal/campaign/store"
)

// A Receipt gives the statements that must commit with an effect, for its answer to be kept under the caller's Key.
type Receipt[T any] func(answer T) (store.Batch, error)

// NoReceipt is for work that no request asked for.
func NoReceipt[T any](T) (store.Batch, error) { return nil, nil }

// Once does a long piece of the operator's work, which commits by itself, and honours their Key as other writes do.
// The work goes on if the request is given up, and a repeat waits for it.
func Once[T any](ctx context.Context, c *Caller, work func(context.Context, Receipt[T]) (T, error)) (answer T, err error) {
	if err := c.MustOperate(); err != nil {
		return answer, err
	}
	unlock, err := c.service.locks.Lock(ctx, "the operator's work")
	if err != nil {
		return answer, err
	}
	defer unlock()
	ctx = context.WithoutCancel(ctx)
	if c.Key == "" {
		return work(ctx, NoReceipt[T])
	}
	if first, found, err := firstAnswer[T](ctx, c); found || err != nil {
		return first, err
	}
	answer, err = work(ctx, func(answer T) (store.Batch, error) {
		ch := &change{caller: c}
		err := ch.remember(answer, nil)
		return ch.Batch, err
	})
	if err != nil {
		// The key may have been cancelled meanwhile, or used on another server.
		if first, found, err := firstAnswer[T](ctx, c); found {
			return first, err
		}
	}
	return answer, err
}
