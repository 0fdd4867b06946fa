package campaign

import (
	"context"
	"time"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
)

// An Annex is what the packages that build on this one (archive, display and scoring) need of a Service.
// Nothing that it reads is checked against a caller's rights.
type Annex struct {
	Store *store.Store
	Now   func() time.Time
	IDs   func() string

	service *Service
}

// Annex gives the service's.
func (s *Service) Annex() Annex { return Annex{s.store, s.options.Now, s.options.IDs, s} }

// StoredRulebook loads the stored bundle that has a hash. If it is missing or damaged, the error is a BundleError.
func (a Annex) StoredRulebook(ctx context.Context, hash string) (*rulebook.Rulebook, error) {
	return modelOf(a.service.book(ctx, a.Store, hash))
}

// TryBundle loads a bundle that is not stored yet, as the service would.
func (a Annex) TryBundle(ctx context.Context, data []byte) (*rulebook.Rulebook, error) {
	return modelOf(a.service.loadBundle(ctx, data))
}

// Commit stores the statements that attempt adds, unless it fails. Like any write of the caller's,
// it honours their Key, and attempt runs again whenever a statement breaks a constraint.
func Commit[T any](ctx context.Context, c *Caller, attempt func(*store.Batch) (T, error)) (T, error) {
	return write(ctx, c, func(ch *change) (T, error) { return attempt(&ch.Batch) })
}

// Announce is Commit, which also raises the campaign's Revision and gives its streams an event with a topic.
func Announce[T any](ctx context.Context, c *Caller, topic string, attempt func(*store.Batch) (T, error)) (T, error) {
	return write(ctx, c, func(ch *change) (T, error) {
		answer, err := attempt(&ch.Batch)
		if err == nil {
			ch.append(&record{Kind: KindNotice, Topic: topic})
			ch.Add(store.NextRoster(c.Campaign.ID))
		}
		return answer, err
	})
}

// AnnounceToAll is Announce for every campaign of the store. The caller must be the operator.
func AnnounceToAll[T any](ctx context.Context, c *Caller, topic string, attempt func(*store.Batch) (T, error)) (T, error) {
	defer c.service.store.Broadcast()
	return Commit(ctx, c.outsideCampaign(ctx), func(batch *store.Batch) (T, error) {
		answer, err := attempt(batch)
		if err != nil {
			return answer, err
		}
		notice, err := json.Marshal(&record{Format: recordFormat, Kind: KindNotice, Topic: topic, Time: c.service.now()})
		batch.Add(store.NoticeToAll(string(notice))...)
		return answer, err
	})
}

// outsideCampaign gives an operator no campaign, so that a commit to all campaigns does not lock one of them first.
func (c *Caller) outsideCampaign(ctx context.Context) *Caller {
	outside := &Caller{service: c.service, Operator: true, Key: c.Key, Request: c.Request}
	for _, token := range c.tokens {
		if found, _ := outside.enterAsOperator(ctx, token); found { // one that cannot be checked is not taken along
			outside.tokens = []string{token}
		}
	}
	return outside
}

// A Revision says how far a campaign's members, name and skin have come.
type Revision struct {
	Imported int64 // revisions of two imports cannot be compared
	Changes  int64
}

// Revision is the campaign's when the caller's token was checked.
func (c *Caller) Revision() Revision { return Revision{c.roster.of.Imported, c.roster.of.Roster} }
