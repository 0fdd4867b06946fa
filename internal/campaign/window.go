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

// A listing is a list of records, of which a reader gets some.
type listing[T any] struct {
	read  func(store.Window) (store.Page, error)
	place func(*record) int64 // as the window counts
	show  func(store.Page, []*record) ([]T, error)
}

// page reads on until it is full of what the reader gets, so that its length says nothing of the rest.
func (l listing[T]) page(s *Service, w Window) (page []T, more bool, err error) {
	for within := w.Stored(); ; {
		stored, err := l.read(within)
		if err != nil {
			return nil, false, err
		}
		records, err := s.sharedRecords(stored)
		if err != nil {
			return nil, false, err
		}
		shown, err := l.show(stored, records)
		if err != nil {
			return nil, false, err
		}
		page = append(page, shown...)
		ended := !stored.Cut && len(records) < within.Limit
		if ended || len(page) > w.limit() || stored.Cut && len(page) > 0 {
			page, more = Trim(w, page)
			return page, more || stored.Cut, nil
		}
		within = within.Past(l.place(records[len(records)-1]))
	}
}

// sharedRecords decodes a page into records that must not be changed. They are cached by their stored text,
// since all the members of a table read the same latest lines, and again whenever a sheet is shown or hidden.
func (s *Service) sharedRecords(page store.Page) (records []*record, err error) {
	for _, entry := range page.Entries {
		r := s.records.Get(entry.Body)
		if r == nil || r.Seq != entry.Seq {
			if r, err = decodeRecord(entry); err != nil {
				return nil, err
			}
			s.records.Put(entry.Body, r, recordCacheMinimum+len(entry.Body))
		}
		records = append(records, r)
	}
	return records, nil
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
