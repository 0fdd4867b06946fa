package campaign

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"fabled.example/fabledc/campaign/internal/store"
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

// Query is for reading a page from the store. It puts the bounds in $1 and $2, one more than
// the limit in $3, and the direction in {order}.
func (w Window) Query(text string, args ...any) store.Statement {
	order := "ASC"
	if w.Newest {
		order = "DESC"
	}
	bounds := []any{w.After, cmp.Or(w.Before, math.MaxInt64), w.limit() + 1}
	return store.SQL(strings.ReplaceAll(text, "{order}", order), append(bounds, args...)...)
}

// Trim makes a page of what a window's query found, and reports whether the window holds more.
func Trim[T any](w Window, found []T) (page []T, more bool) {
	page = found[:min(len(found), w.limit())]
	if w.Newest {
		slices.Reverse(page)
	}
	return page, len(found) > len(page)
}

// A pager reads one page of a campaign's lists at a time. A page passes over any number of
// rows that its reader may not see, and must not take the connections that other campaigns need.
type pager struct{ *Caller }

// Each implements store.Querier.
func (p pager) Each(ctx context.Context, query store.Statement, targets []any, visit func() error) error {
	unlock, err := p.service.locks.lock(ctx, "page "+p.Campaign.ID)
	if err != nil {
		return err
	}
	defer unlock()
	return p.service.store.Each(ctx, query, targets, visit)
}
