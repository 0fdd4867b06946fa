package campaign

import (
	"context"
	"maps"
	"slices"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
)

const (
	// overtakenLimit is how often other servers may get in first before a write makes the campaign wait for it.
	overtakenLimit = 3
	// turnTime is how long that wait lasts at most, should the write's server die.
	turnTime = 3 * time.Second
)

// A transaction holds the sheets of one request, from its first attempt to its last.
//
// On one server, locks keep the requests that share a sheet in order. A request waits for a lock only while
// it holds no later one, so none deadlock. Between servers, the commit conflicts if any of the sheets has changed.
type transaction struct {
	caller  *Caller
	wanted  []string          // the acting sheet first
	unlocks map[string]func() // of the locks that are held

	sheets    map[string]*lent // of this attempt; nil for an id of nothing
	useCache  bool             // without asking the store, which is worth trying until the first conflict
	overtaken int              // the attempts that found a sheet changed since the one before
	hold      int64            // until when the campaign waits for this request, in Unix milliseconds

	dice   tape
	newIDs []string // for the sheets that rules make, kept from one attempt to the next
	made   int      // in this attempt
}

func (c *Caller) begin(root string) *transaction {
	return &transaction{
		caller: c, wanted: []string{root}, unlocks: map[string]func(){}, useCache: true,
		dice: tape{source: c.service.options.Dice},
	}
}

// want has the next attempt start with these sheets.
func (tx *transaction) want(ids ...string) {
	for _, id := range ids {
		if !slices.Contains(tx.wanted, id) {
			tx.wanted = append(tx.wanted, id)
		}
	}
}

// start readies an attempt, with every wanted sheet locked and loaded.
func (tx *transaction) start(ctx context.Context) error {
	if err := tx.lockWanted(ctx); err != nil {
		return err
	}
	if err := tx.claimTurn(); err != nil {
		return err
	}
	earlier, moved := tx.sheets, false
	tx.sheets = make(map[string]*lent, len(tx.wanted))
	tx.made, tx.dice.played = 0, 0
	for _, id := range tx.wanted {
		if err := tx.load(ctx, id); err != nil {
			return err
		}
		was, is := earlier[id], tx.sheets[id]
		moved = moved || was != nil && is != nil && was.before.version != is.version
	}
	if moved {
		tx.overtaken++
	}
	return nil
}

func (tx *transaction) key(id string) string { return treeKey(tx.caller.Campaign.ID, id) }

func (tx *transaction) tryLock(id string) bool {
	if tx.unlocks[id] != nil {
		return true
	}
	unlock, ok := tx.caller.service.locks.TryLock(tx.key(id))
	if ok {
		tx.unlocks[id] = unlock
	}
	return ok
}

// lockWanted lets go of everything if one lock is busy, and then waits for them all in the order of their ids.
func (tx *transaction) lockWanted(ctx context.Context) error {
	if !slices.ContainsFunc(tx.wanted, func(id string) bool { return !tx.tryLock(id) }) {
		return nil
	}
	tx.release()
	for _, id := range slices.Sorted(slices.Values(tx.wanted)) {
		unlock, err := tx.caller.service.locks.Lock(ctx, tx.key(id))
		if err != nil {
			return err
		}
		tx.unlocks[id] = unlock
	}
	return nil
}

// claimTurn stops every other commit to the campaign, once other servers have overtaken this request too often.
func (tx *transaction) claimTurn() error {
	now := time.Now()
	if tx.overtaken < overtakenLimit || tx.hold > now.UnixMilli() {
		return nil
	}
	until := now.Add(turnTime).UnixMilli()
	err := tx.caller.service.store.Commit("", store.ClaimHold(tx.caller.Campaign.ID, now.UnixMilli(), until))
	if err == nil {
		tx.hold = until
	}
	return err
}

// release gives up the turn and the locks.
func (tx *transaction) release() {
	if tx.hold != 0 {
		// If this fails, the turn runs out by itself.
		_ = tx.caller.service.store.Commit("", store.ReleaseHold(tx.caller.Campaign.ID, tx.hold))
		tx.hold = 0
	}
	for _, unlock := range tx.unlocks {
		unlock()
	}
	clear(tx.unlocks)
}

// guards make the commit conflict if a sheet that was read, and not written, has changed.
func (tx *transaction) guards() (guards []store.Statement) {
	for id, l := range tx.sheets {
		if l != nil && l.version > 0 && l.version == l.before.version {
			guards = append(guards, store.KeepVersion(l.campaign, id, l.version))
		}
	}
	return guards
}

// confirm gives store.ErrConflict unless the sheets are still as the attempt found them.
// A refusal or an offer commits nothing, so this is its only proof that it did not rest on a stale one.
func (tx *transaction) confirm(ctx context.Context) error {
	if !tx.useCache && len(tx.sheets) == 1 {
		return nil
	}
	c := tx.caller
	rows, err := store.Trees(ctx, c.service.store, c.Campaign.ID, slices.Collect(maps.Keys(tx.sheets)))
	for _, row := range rows {
		if l := tx.sheets[row.ID]; l != nil && l.before.version != row.Version {
			return store.ErrConflict
		}
	}
	return err
}
