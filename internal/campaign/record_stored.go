package campaign

import (
	"context"
	"errors"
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

// unreadable marks an entry that is damaged, as against a store that has failed.
type unreadable struct{ error }

func decodeRecord(entry store.Entry) (*record, error) {
	r := &record{Seq: entry.Seq}
	if err := json.Unmarshal([]byte(entry.Body), r); err != nil {
		return nil, unreadable{fmt.Errorf("entry %d cannot be read: %w", r.Seq, err)}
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

// A Filing is what one entry says that the rest of the store must hold for it.
type Filing struct {
	Bundle     string           // the hash of the one that it ran on, or ""
	Deliveries []store.Delivery // of its line
	Damage     error            // why the entry cannot be read, in place of the rest
}

// FilingOf reads an entry for package archive.
func FilingOf(entry store.Entry) (Filing, error) {
	r, err := decodeRecord(entry)
	if errors.As(err, new(unreadable)) {
		return Filing{Damage: err}, nil
	} else if err != nil {
		return Filing{}, err
	}
	return Filing{Bundle: r.Bundle, Deliveries: r.deliveries()}, nil
}
