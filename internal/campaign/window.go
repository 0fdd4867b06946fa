package campaign

import (
	"cmp"
	"context"
	"math"
	"slices"

	"fabled.example/fabledc/internal/campaign/store"
)

// The sizes of a page.
const (
	defaultPage = 200
	MaxPage     = 1000
)

// A Window picks a page from a list that is in the order of its seq. A page is always in that order.
type Window struct {
	After, Before int64 // both left out; 0 is no bound
	Limit         int   // by default 200
	Newest        bool  // take the last that fit, and not the first
}

func (w Window) limit() int { return min(cmp.Or(max(w.Limit, 0), defaultPage), MaxPage) }

// Stored is the window for the store, which is asked for one more than fits.
func (w Window) Stored() store.Window {
	return store.Window{After: w.After, Before: cmp.Or(w.Before, math.MaxInt64), Limit: w.limit() + 1, Newest: w.Newest}
}

// Trim makes a page of what a window's query found, and reports whether the window holds more.
func Trim[T any](w Window, found []T) (page []T, more bool) {
	page = found[:min(len(found), w.limit())]
	if w.Newest {
		slices.Reverse(page)
	}
	return page, len(found) > len(page)
}

// A pager reads one page of a campaign's lists at a time. A page may look at every sheet
// of its campaign, and must not take the connections that other campaigns need.
type pager struct{ *Caller }

// Each implements store.Querier.
func (p pager) Each(ctx context.Context, query store.Statement, targets []any, visit func() error) error {
	unlock, err := p.service.locks.Lock(ctx, "page "+p.Campaign.ID)
	if err != nil {
		return err
	}
	defer unlock()
	return p.service.store.Each(ctx, query, targets, visit)
}
