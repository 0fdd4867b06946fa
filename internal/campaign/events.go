package campaign

import (
	"context"
	"errors"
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
		page, err := round.read(ctx, c.service, c.Campaign.ID, after)
		if errors.As(err, new(*Problem)) { // the campaign has been erased
			return nil
		} else if err != nil {
			return err
		}
		events, tokenEnded := c.events(ctx, page)
		if err := send(events); err != nil || tokenEnded {
			return err
		}
		if len(page.records) > 0 {
			after = page.records[len(page.records)-1].Seq
		}
		if !page.more {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-round.over:
			}
		}
	}
}

// events stops at an entry that ends the caller's token.
func (c *Caller) events(ctx context.Context, page news) (events []Event, tokenEnded bool) {
	for _, entry := range page.records {
		isNew := entry.Seq > c.seq
		if isNew && entry.Ended == c.Member.ID {
			return events, true
		}
		if isNew && entry.Kind == KindNotice && entry.Bundle != "" {
			c.followUpgrade(ctx, entry.Bundle)
		}
		v := c.viewer()
		v.now = page.now
		if e := v.event(entry); e != (Event{Seq: entry.Seq}) {
			events = append(events, e)
		}
	}
	return events, false
}

// feedPage is how many entries a stream reads at a time.
const feedPage = 128

// news are some of a campaign's entries, with who may use their sheets at the time of reading.
type news struct {
	records []*record
	now     accesses
	more    bool // the ledger may go on after them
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
	pages map[int64]news
}

// round gives a campaign's present one. It is kept until the next wake, which comes every few seconds.
func (f *feeds) round(campaign string) *round {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.rounds[campaign] == nil {
		f.rounds[campaign] = &round{over: make(chan struct{}), pages: map[int64]news{}}
	}
	return f.rounds[campaign]
}

// wake ends a campaign's round, or with "" every campaign's.
func (f *feeds) wake(campaign string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if campaign == "" {
		for _, r := range f.rounds {
			close(r.over)
		}
		clear(f.rounds)
	} else if r := f.rounds[campaign]; r != nil {
		close(r.over)
		delete(f.rounds, campaign)
	}
}

func (r *round) read(ctx context.Context, s *Service, campaign string, after int64) (page news, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if page, ok := r.pages[after]; ok {
		return page, nil
	}
	stored, err := store.Feed(ctx, s.store, campaign, after, feedPage)
	if page.records, err = decodePage(stored, err); err != nil {
		return page, err
	}
	page.now, err = presentAccess(ctx, s.store, campaign, page.records)
	if err == nil && page.records == nil {
		_, err = Stored(ctx, s.store, campaign)
	}
	page.more = stored.Cut || len(page.records) == feedPage
	// Keeping full pages would hold the whole ledger of a stream that is catching up.
	if err == nil && !page.more {
		r.pages[after] = page
	}
	return page, err
}
