package campaign

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// statements store the record once the campaign's seq has been raised for it and for those that follow it.
func (r *record) statements(campaign string, following int) ([]store.Statement, error) {
	r.Format, r.Edition = recordFormat, runtime.Edition
	body, err := json.Marshal(r)
	entry := store.NewEntry{
		Campaign: campaign, Kind: string(r.Kind), Body: string(body), Tree: r.root(), Version: r.Version, Undoes: r.Undoes,
		Deliveries: r.deliveries(),
	}
	return store.AppendEntry(entry, following), err
}

// Unreadable marks an entry that is damaged, as against a store that has failed.
type Unreadable struct{ error }

func decodeRecord(entry store.Entry) (*record, error) {
	r := &record{Seq: entry.Seq}
	if err := json.Unmarshal([]byte(entry.Body), r); err != nil {
		return nil, Unreadable{fmt.Errorf("entry %d cannot be read: %w", r.Seq, err)}
	}
	if r.Format > recordFormat {
		return nil, fmt.Errorf("entry %d was written by a later release of fabledc", r.Seq)
	}
	for _, name := range r.Refs {
		if value, stored := r.Inputs.Get(name); stored {
			r.Inputs.Set(name, convertChoices(value, storedID))
		}
	}
	return r, nil
}

func storedID(value any) any {
	if id, ok := value.(float64); ok {
		return ledger.ID(id)
	}
	return value
}

// decodePage takes the results of a read from the store.
func decodePage(page store.Page, err error) ([]*record, error) {
	if err != nil {
		return nil, err
	}
	var all []*record
	for _, entry := range page.Entries {
		r, err := decodeRecord(entry)
		if err != nil {
			return nil, err
		}
		all = append(all, r)
	}
	return all, nil
}

// recordAt returns the entry for a version of a tree, or nil.
func recordAt(ctx context.Context, from store.Querier, campaign, tree string, version int64) (*record, error) {
	found, err := decodePage(store.EntryAt(ctx, from, campaign, tree, version))
	if found == nil {
		return nil, err
	}
	return found[0], nil
}

// FilingOf says what the rest of the store must hold for an entry:
// the hash of the bundle that it ran on, if any, and the deliveries of its line.
func FilingOf(entry store.Entry) (bundle string, deliveries []store.Delivery, err error) {
	r, err := decodeRecord(entry)
	if err != nil {
		return "", nil, err
	}
	return r.Bundle, r.deliveries(), nil
}
