package campaign

import (
	"errors"
	"iter"

	"fabled.example/fabledc/internal/campaign/store"
)

// A Filing is what one entry says that the rest of the store must hold for it.
type Filing struct {
	Bundle     string           // the hash of the one that it ran on, or ""
	Deliveries []store.Delivery // of its line
	Damage     error            // why the entry cannot be read, in place of the rest
}

// Filings visits the entries that read gives, page after page, and ends with the first error of the store.
func Filings(read func(after int64) (store.Page, error)) iter.Seq2[Filing, error] {
	return func(yield func(Filing, error) bool) {
		for after := int64(0); ; {
			page, err := read(after)
			if err != nil {
				yield(Filing{}, err)
			}
			if err != nil || page.Entries == nil {
				return
			}
			for _, entry := range page.Entries {
				if !yield(filingOf(entry)) {
					return
				}
				after = entry.Seq
			}
		}
	}
}

func filingOf(entry store.Entry) (Filing, error) {
	r, err := decodeRecord(entry.Seq, entry.Body)
	if errors.As(err, new(unreadable)) {
		return Filing{Damage: err}, nil
	} else if err != nil {
		return Filing{}, err
	}
	return Filing{Bundle: r.Bundle, Deliveries: r.deliveries()}, nil
}
