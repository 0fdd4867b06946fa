package campaign

import (
	"path/filepath"
	"sync"
	"testing"

	"fabled.example/fabledc/internal/campaign/store"
)

func TestSlowPagesLeaveConnectionsForOtherCampaigns(t *testing.T) {
	s, err := Open(t.Context(), Options{Store: filepath.Join(t.TempDir(), "store.db")})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	page := func(campaign string, visit func() error) {
		p := pager{&Caller{service: s, Campaign: Campaign{ID: campaign}}}
		if err := p.Each(t.Context(), store.Statement{Text: `SELECT 1`}, []any{new(int)}, visit); err != nil {
			t.Error(err)
		}
	}
	const many = 64 // more than the store has connections
	reading, release := make(chan struct{}, many), make(chan struct{})
	var slow sync.WaitGroup
	for range many {
		slow.Go(func() {
			page("busy", func() error {
				reading <- struct{}{}
				<-release
				return nil
			})
		})
	}
	<-reading
	for range many {
		page("other", func() error { return nil })
	}
	if len(reading) > 0 {
		t.Errorf("one campaign reads %d pages at once", 1+len(reading))
	}
	close(release)
	slow.Wait()
}
