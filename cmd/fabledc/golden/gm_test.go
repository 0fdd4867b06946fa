package golden

import (
	"path/filepath"
	"reflect"
	"testing"

	"fabled.example/fabledc/campaign"
)

// A gm plays one campaign of a store.
type gm struct {
	*testing.T
	service         *campaign.Service
	campaign, token string
}

// ok wants a call to succeed, and gives its result: ok(call())(t).
func ok[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// sitDown opens the store in the reader's folder, and joins a campaign as a new GM. With no id, it starts one.
func (r *reader) sitDown(bundle []byte, id string) gm {
	const operator = "operator"
	options := campaign.Options{Store: filepath.Join(r.dir, "fabled.db"), Bundle: bundle, OperatorToken: operator}
	service := ok(campaign.Open(r.Context(), options))(r.T)
	r.Cleanup(func() { _ = service.Close() })
	if id == "" {
		id = ok(ok(service.Enter(r.Context(), "", operator))(r.T).CreateCampaign(r.Context(), "The Deep"))(r.T).ID
	}
	host := ok(service.Enter(r.Context(), id, operator))(r.T)
	return gm{r.T, service, id, ok(host.Invite(r.Context(), "Second GM", campaign.GM))(r.T).Token}
}

func (g gm) caller() *campaign.Caller {
	return ok(g.service.Enter(g.Context(), g.campaign, g.token))(g.T)
}

// elements gives every element of the campaign: each sheet, and then all that it holds.
func (g gm) elements() (all []*campaign.Element) {
	var add func(e *campaign.Element)
	add = func(e *campaign.Element) {
		all = append(all, e)
		for _, child := range e.Children.All() {
			add(child)
		}
		for _, members := range e.Collections.All() {
			for _, member := range members {
				add(member)
			}
		}
	}
	sheets, _, err := g.caller().Elements(g.Context(), false, campaign.Window{})
	for _, sheet := range ok(sheets, err)(g.T) {
		add(&ok(g.caller().Element(g.Context(), sheet.ID))(g.T).Element)
	}
	return all
}

func (g gm) named(name string) *campaign.Element {
	g.Helper()
	for _, e := range g.elements() {
		if found, _ := e.Fields.Get("name"); found == name {
			return e
		}
	}
	g.Fatalf("nothing is called %s", name)
	return nil
}

func (g gm) act(name, action string, inputs map[string]any) {
	g.Helper()
	ok(g.caller().Act(g.Context(), g.named(name).ID, action, campaign.Arguments{Inputs: inputs}))(g.T)
}

func (g gm) wants(name, field string, want any) {
	g.Helper()
	if found, _ := g.named(name).Fields.Get(field); !reflect.DeepEqual(found, want) {
		g.Errorf("%s has %s %v, wanted %v", name, field, found, want)
	}
}
