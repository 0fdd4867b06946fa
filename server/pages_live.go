package server

import (
	"cmp"
	"context"
	"slices"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/server/internal/sheet"
	"fabled.example/fabledc/skin"
)

// openingLines is how much of the log a stream starts with.
const openingLines = 60

// An update is one message to the table page. A stream's first has all that the page shows.
// One with a Setting has the whole Roster, and the whole Sheet if there is one to show.
type update struct {
	Setting *setting         `json:"setting,omitzero"`
	Roster  []rosterItem     `json:"roster,omitzero"`
	Rows    []rosterItem     `json:"rows,omitempty"`    // of the roster, new or changed
	Gone    []string         `json:"gone,omitempty"`    // root elements that have left the roster
	Sheet   *sheet.Sheet     `json:"sheet,omitzero"`    // what has changed of it
	Log     *logPage         `json:"log,omitzero"`      // in place of all the lines that the page has
	Lines   []*campaign.Line `json:"lines,omitempty"`   // new ones, where there is no Log
	Changed []string         `json:"changed,omitempty"` // root elements
	Topics  []string         `json:"topics,omitempty"`
}

type setting struct {
	Campaign campaign.Campaign `json:"campaign"`
	Me       *campaign.Member  `json:"me"`
	Members  []campaign.Member `json:"members"`
	Rulebook *aboutRulebook    `json:"rulebook,omitzero"`
	Operator bool              `json:"operator"`
	Origins  []string          `json:"origins"` // of the skin's links
}

type aboutRulebook struct {
	Name        string           `json:"name"`
	Description string           `json:"description,omitempty"`
	Language    string           `json:"language"` // of its texts for this member
	Languages   []string         `json:"languages"`
	Kinds       []campaign.Named `json:"kinds"`          // the Frameworks that the member may create, the entry first
	Targets     []string         `json:"targets"`        // the Frameworks that some action can be aimed at
	Calls       bool             `json:"calls,omitzero"` // the table may come to wait for a player
}

// A livePage is one table page, and what it has been sent.
type livePage struct {
	*call
	element string // the root in view, if any
	model   *rulebook.Rulebook
	words   *rulebook.Translator
	roster  roster
	look    skin.Resolved
	stage   stage
}

// followTable sends the drawn sheet with each change, so that the page need not ask for it.
func (s *Server) followTable(c *call) error {
	lp := &livePage{call: new(*c), element: c.r.URL.Query().Get("element")}
	var next update
	if err := lp.readLog(&next, c.Seq()); err != nil {
		return err
	}
	if err := lp.refresh(&next); err != nil {
		return err
	}
	return s.stream(c, c.ID(), func(ctx context.Context, send func([]byte) error) error {
		var sent time.Time
		return c.Follow(ctx, c.Seq(), func(events []campaign.Event) error {
			if err := lp.follow(s, events, &next); err != nil {
				return err
			}
			// A script cannot see the stream's own heartbeat, so it is sent an empty update.
			if len(events) == 0 && time.Since(sent) < heartbeat {
				return nil
			}
			news := next
			next, sent = update{}, time.Now()
			return sendJSON(send, news)
		})
	})
}

// follow adds to an update what the events change on the page.
func (lp *livePage) follow(s *Server, events []campaign.Event, u *update) (err error) {
	// The page's lines go stale when a sheet is shown or hidden, and when an upgrade rewords them.
	staleLog := u.Log != nil && len(events) > 0
	for _, e := range events {
		staleLog = staleLog || e.Gone != "" || e.Revealed || e.Topic == "rulebook"
		if e.Line != nil {
			u.Lines = append(u.Lines, e.Line)
		}
		if root := cmp.Or(e.Changed, e.Gone); root != "" && !slices.Contains(u.Changed, root) {
			u.Changed = append(u.Changed, root)
		}
		if e.Topic != "" {
			u.Topics = append(u.Topics, e.Topic)
		}
	}
	if u.Topics != nil {
		if lp.Caller, err = s.service.Enter(lp.ctx, lp.Campaign.ID, s.tokens(lp.r, lp.Campaign.ID)...); err != nil {
			return err
		}
		lp.Speak(lp.ctx, lp.languages())
	}
	if staleLog {
		if err := lp.readLog(u, events[len(events)-1].Seq); err != nil {
			return err
		}
	}
	if u.Topics != nil || u.Setting != nil && len(events) > 0 {
		return lp.refresh(u)
	}
	if err := lp.relist(u, staleLog); err != nil {
		return err
	}
	// A sheet that has just come to be listed is drawn whole, as the page dropped it when it went.
	if !lp.roster.has(lp.element) {
		lp.stage = stage{}
	} else if lp.isStale(u.Changed) {
		return lp.draw(u)
	}
	return nil
}

// readLog gives an update the end of the log, up to a seq.
func (lp *livePage) readLog(u *update, seq int64) error {
	lines, more, err := lp.Log(lp.ctx, campaign.Window{Before: seq + 1, Limit: openingLines, Newest: true})
	u.Log, u.Lines = &logPage{Lines: lines, More: more}, nil
	return err
}

// refresh puts all but the log into an update.
func (lp *livePage) refresh(u *update) (err error) {
	u.Setting = &setting{Campaign: lp.Campaign, Me: lp.Member, Members: lp.Members(), Operator: lp.Operator}
	if lp.model, err = lp.Rulebook(lp.ctx); err != nil || lp.model == nil {
		return err
	}
	merged, err := lp.display.Skin(lp.ctx, lp.Caller)
	if err != nil {
		return err
	}
	lp.look, _ = merged.Resolve("", skin.Mode(lp.r.URL.Query().Get("mode")))
	u.Setting.Origins = lp.look.Origins
	lp.words = lp.translator(lp.model)
	u.Setting.Rulebook = lp.about()
	u.Sheet, lp.stage = nil, stage{} // so that it is drawn whole
	if err := lp.list(u); err != nil {
		return err
	}
	return lp.draw(u)
}

func (lp *livePage) about() *aboutRulebook {
	wording := lp.words.Rulebook()
	book := &aboutRulebook{
		Name: wording.Name, Description: wording.Description,
		Language: lp.words.Language(), Languages: lp.model.Languages(),
	}
	for _, f := range lp.model.Frameworks {
		book.Calls = book.Calls || f.Combat.Calls()
		book.Targets = appendTargets(book.Targets, lp.model, f)
		if !lp.MayCreate(f) {
			continue
		}
		place := len(book.Kinds)
		if f.ID == lp.model.Entry {
			place = 0
		}
		book.Kinds = slices.Insert(book.Kinds, place, campaign.Named{ID: f.ID, Name: lp.words.Framework(f).Name})
	}
	slices.Sort(book.Targets)
	book.Targets = slices.Compact(book.Targets)
	return book
}

// appendTargets adds those that f's actions may be aimed at. A function reaches the sheets that any refs list.
func appendTargets(frameworks []string, model *rulebook.Rulebook, f *rulebook.Framework) []string {
	var listed []string
	for _, other := range model.Frameworks {
		for _, refs := range other.Refs.All() {
			listed = append(listed, refs.Frameworks...)
		}
	}
	for _, a := range f.Actions {
		for _, in := range a.Inputs.All() {
			if in.IsTarget() {
				frameworks = append(frameworks, in.OptionsFrom.Sheets...)
			} else if in.IsComputed() && in.TakesElements() {
				frameworks = append(frameworks, listed...)
			}
		}
	}
	return frameworks
}

// languages are those that the request asks for, as in an Accept-Language header.
func (c *call) languages() string {
	return cmp.Or(c.r.URL.Query().Get("lang"), c.r.Header.Get("Accept-Language"))
}

// translator words a rulebook in the languages that the request asks for.
func (c *call) translator(model *rulebook.Rulebook) *rulebook.Translator {
	return model.Translator(c.languages())
}
