package dev

import (
	"bytes"
	"context"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/scenario"
)

const elementsPath = "/api/campaigns/" + campaignID + "/elements"

// A kind says what a move does.
type kind string

const (
	creating kind = "create"
	acting   kind = "action"
	rolling  kind = "roll" // for a rolled input
	undoing  kind = "undo"
	other    kind = "other" // sharing, the dice tray, a skin and so on: made again as it was asked
)

// A move is one write to the API, with all that chance and the clock gave it.
type move struct {
	kind    kind
	request *http.Request
	body    []byte
	time    time.Time
	ids     []string
	faces   []int  // as they first fell
	seed    uint64 // of the dice that faces has nothing for

	root     string // the tree that it is about, or ""
	name     string // the element's, at the time
	creation scenario.Scenario
	step     scenario.Step // names elements by path, since an edit may renumber them
	rolled   []string      // the input that it rolls, or those whose rolls it spends
	refused  bool
	undoes   *move

	script  []int // every face under the present rules, as a scenario lists them
	strayed bool  // the present rules rolled a die that faces had nothing for
}

// A take is one making of a move.
type take struct {
	*move
	recorded []int
	fresh    dice.Source
	drawn    []int
	invented bool
	named    int // how many of the move's ids are used
}

func newTake(m *move, recorded []int) *take {
	return &take{move: m, recorded: recorded, fresh: dice.Seeded(m.seed)}
}

// Face gives the recorded face where the die has it, so that an edit to a rule's dice does not end the play.
func (t *take) Face(low, high int) (int, error) {
	face, err := t.fresh.Face(low, high)
	if i := len(t.drawn); i < len(t.recorded) && low <= t.recorded[i] && t.recorded[i] <= high {
		face = t.recorded[i]
	} else {
		t.invented = true
	}
	t.drawn = append(t.drawn, face)
	return face, err
}

// readMove works out what a request asks. It returns the element that the request names, if any.
// What makes no sense is left for the server to turn down.
func (s *stage) readMove(r *http.Request, body []byte) (m *move, element string) {
	m = &move{kind: other, request: r.Clone(context.Background()), body: body, time: time.Now(), seed: rand.Uint64()}
	rest, ok := strings.CutPrefix(r.URL.EscapedPath(), elementsPath)
	if !ok {
		return m, ""
	}
	var asked struct {
		campaign.Creation
		campaign.Arguments
		Input string `json:"input"`
	}
	_ = json.Unmarshal(bytes.TrimPrefix(body, []byte("\uFEFF")), &asked)
	parts := strings.Split(rest, "/")[1:]
	for i := range parts {
		parts[i], _ = url.PathUnescape(parts[i])
	}
	switch n := len(parts); {
	case n == 0:
		m.kind, m.creation = creating, scenario.Scenario{Framework: asked.Framework, Preset: asked.Preset, Parameters: asked.Parameters}
		return m, ""
	case n == 2 && parts[1] == "undo":
		m.kind = undoing
	case n == 3 && parts[1] == "actions":
		m.kind, m.step, m.rolled = acting, scenario.Step{Action: parts[2], Inputs: asked.Inputs}, slices.Collect(maps.Keys(asked.Rolls))
	case n == 4 && parts[1] == "actions":
		m.kind, m.step, m.rolled = rolling, scenario.Step{Action: parts[2]}, []string{asked.Input}
	}
	_ = s.inspect(r.Context(), parts[0], m.locate)
	return m, parts[0]
}

// locate puts paths in place of the ids of the move's elements.
func (m *move) locate(in campaign.Inspection) error {
	m.root = in.Root
	paths := map[any]string{}
	in.Tree.View().Walk(func(path string, v *view) {
		paths[campaign.ElementID(in.Root, v.ID)], paths[float64(v.ID)] = path, path
		if v.ID == in.Element {
			m.step.On, m.name = path, nameOf(v)
		}
	})
	if action := in.Tree.Framework(in.Element).Action(m.step.Action); action != nil {
		for name, input := range action.Inputs.All() {
			switch given := m.step.Inputs[name].(type) {
			case string, float64:
				if path, ok := paths[given]; ok && input.Type.Kind == rulebook.ElementRef {
					m.step.Inputs[name] = path
				}
			}
		}
	}
	return nil
}

func nameOf(v *view) string {
	if name, ok := v.Fields.Get("name"); ok {
		return rulebook.Show(name)
	}
	return v.Framework
}

// repeats reports whether the move is an earlier one again, which the server answers without acting.
func (m *move) repeats(earlier *move) bool {
	const header = "Idempotency-Key"
	key := m.request.Header.Get(header)
	return key != "" && key == earlier.request.Header.Get(header) && roleOf(m.request) == roleOf(earlier.request) &&
		(!earlier.refused || len(earlier.faces) > 0)
}
