package campaign

import (
	"context"
	"fmt"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/runtime"
)

// A BundleError says why a bundle cannot be used.
type BundleError struct{ error }

func (e BundleError) Unwrap() error { return e.error }

func (s *Service) loadBundle(ctx context.Context, data []byte) (*runtime.Rulebook, error) {
	if s.options.Trial != nil {
		if err := s.options.Trial(ctx, data); err != nil {
			return nil, BundleError{err}
		}
	}
	book, err := runtime.Load(data)
	if err != nil {
		return nil, BundleError{err}
	}
	s.books.Put(book.Model().Hash, book, len(data))
	return book, nil
}

// book loads the stored bundle that has a hash.
func (s *Service) book(ctx context.Context, from store.Querier, hash string) (*runtime.Rulebook, error) {
	if s.current != nil && s.current.Model().Hash == hash {
		return s.current, nil
	}
	unlock, err := s.locks.Lock(ctx, "bundle "+hash)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if book := s.books.Get(hash); book != nil {
		return book, nil
	}
	data, found, err := store.GetBundle(ctx, from, hash)
	if err != nil {
		return nil, err
	} else if !found {
		return nil, BundleError{fmt.Errorf("the store lacks the bundle %.12s", hash)}
	}
	book, err := s.loadBundle(ctx, data)
	if err == nil && book.Model().Hash != hash {
		return nil, BundleError{fmt.Errorf("the stored bundle %.12s has been replaced by another", hash)}
	}
	return book, err
}

// keepCurrent stores the bundle of new campaigns.
func (s *Service) keepCurrent() store.Statement {
	return store.KeepBundle(s.current.Model().Hash, s.options.Bundle)
}

// Rulebook returns the rulebook of new campaigns, or nil.
func (s *Service) Rulebook() *rulebook.Rulebook {
	if s.current == nil {
		return nil
	}
	return s.current.Model()
}

// Rulebook returns the whole of the campaign's rulebook, or nil if it has none. It holds
// what players must not be sent: hidden inputs' values, and actions for GMs only.
func (c *Caller) Rulebook(ctx context.Context) (*rulebook.Rulebook, error) {
	if c.Campaign.Bundle == "" {
		return nil, nil
	}
	return modelOf(c.service.book(ctx, c.service.store, c.Campaign.Bundle))
}

func modelOf(book *runtime.Rulebook, err error) (*rulebook.Rulebook, error) {
	if err != nil {
		return nil, err
	}
	return book.Model(), nil
}

// A Bundle is a stored one.
type Bundle struct {
	Hash    string `json:"hash"`
	Name    string `json:"name"`
	Version string `json:"version"`
}

// AddBundle tries a bundle and stores it, for the operator to upgrade campaigns to. It may give a BundleError.
func (c *Caller) AddBundle(ctx context.Context, data []byte) (Bundle, error) {
	return Once(ctx, c, func(ctx context.Context, receipt Receipt[Bundle]) (Bundle, error) {
		model, err := modelOf(c.service.loadBundle(ctx, data))
		if err != nil {
			return Bundle{}, err
		}
		added := Bundle{model.Hash, model.Name, model.Version}
		batch, err := receipt(added)
		if err != nil {
			return Bundle{}, err
		}
		return added, c.service.store.Commit("", append(batch, store.KeepBundle(model.Hash, data))...)
	})
}
