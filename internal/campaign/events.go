package campaign

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"fabled.example/fabledc/internal/campaign/store"
)

// An Event is what one ledger entry means to one member.
type Event struct {
	Seq      int64  `json:"seq"`
	Line     *Line  `json:"line,omitzero" doc:"A new line of the log."`
	Changed  string `json:"changed,omitempty" doc:"A root element that is new, has changed, or has other owners or readers."`
	Version  int64  `json:"version,omitzero" doc:"The version that the changed element reached."`
	Revealed bool   `json:"revealed,omitzero" doc:"The member's standing on the changed element is new, so the log's earlier lines may now be others."`
	Gone     string `json:"gone,omitempty" doc:"A root element that the member no longer knows."`
	Topic    string `json:"topic,omitempty" doc:"Something about the campaign that has changed, such as members or rulebook."`
}

// Seq is that of the campaign's last entry when the caller's token was checked.
func (c *Caller) Seq() int64 { return c.seq }

// Follow sends the caller's events that come after a seq, in order, until the context ends, send
// fails or the token is revoked. It calls send at once and then every few seconds, even with none.
func (c *Caller) Follow(ctx context.Context, after int64, send func([]Event) error) error {
	if err := c.mustBeMember(); err != nil {
		return err
	}
	for after = min(after, c.seq); ; {
		round := c.service.feeds.round(c.Campaign.ID)
		page, more, err := round.read(ctx, c.service, c.Campaign.ID, after)
		if errors.As(err, new(*Problem)) { // the campaign has been erased
			return nil
		} else if err != nil {
			return err
		}
		events, tokenEnded := c.events(ctx, page)
		if err := send(events); err != nil || tokenEnded {
			return err
		}
		if len(page) > 0 {
			after = page[len(page)-1].Seq
		}
		if !more {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-round.over:
			}
		}
	}
}

// events stops at an entry that ends the caller's token.
func (c *Caller) events(ctx context.Context, page []feedEntry) (events []Event, tokenEnded bool) {
	for _, entry := range page {
		isNew := entry.Seq > c.seq
		if isNew && entry.Ended == c.Member.ID {
			return events, true
		}
		if isNew && entry.Kind == KindNotice && entry.Bundle != "" {
			c.followUpgrade(ctx, entry.Bundle)
		}
		v := c.viewer()
		v.now = entry.now
		if e := v.event(entry.record); e != (Event{Seq: entry.Seq}) {
			events = append(events, e)
		}
	}
	return events, false
}

// feedPage is how many entries a stream reads at a time.
const feedPage = 128

// A feedEntry is a record, with who may use its sheets at the time of reading.
type feedEntry struct {
	*record
	now accesses
}

// feeds wake the streams of each campaign that has any.
type feeds struct {
	mu     sync.Mutex
	rounds map[string]*round
}

// A round lasts until its campaign may have changed. Within one, streams that are in step share one read.
type round struct {
	over  chan struct{}
	mu    sync.Mutex
	pages map[int64][]feedEntry
}

// round gives a campaign's present one. It is kept until the next wake, which comes every few seconds.
func (f *feeds) round(campaign string) *round {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.rounds[campaign] == nil {
		f.rounds[campaign] = &round{over: make(chan struct{}), pages: map[int64][]feedEntry{}}
	}
	return f.rounds[campaign]
}

// wake ends a campaign's round, or with "" every campaign's.
func (f *feeds) wake(campaign string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	ending := []string{campaign}
	if campaign == "" {
		ending = slices.Collect(maps.Keys(f.rounds))
	}
	for _, id := range ending {
		if r := f.rounds[id]; r != nil {
			close(r.over)
			delete(f.rounds, id)
		}
	}
}

func (r *round) read(
	ctx context.Context, s *Service, campaign string, after int64,
) (page []feedEntry, more bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if page, ok := r.pages[after]; ok {
		return page, false, nil
	}
	stored, err := store.Feed(ctx, s.store, campaign, after, feedPage)
	found, err := decodePage(stored, err)
	if err != nil {
		return nil, false, err
	}
	now, err := presentAccess(ctx, s.store, campaign, found)
	for _, record := range found {
		page = append(page, feedEntry{record, now})
	}
	if err == nil && page == nil {
		_, err = Stored(ctx, s.store, campaign)
	}
	more = stored.Cut || len(page) == feedPage
	// Keeping full pages would hold the whole ledger of a stream that is catching up.
	if err == nil && !more {
		r.pages[after] = page
	}
	return page, more, err
}
