package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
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
	Rulebook *cover            `json:"rulebook,omitzero"`
	Operator bool              `json:"operator"`
	Origins  []string          `json:"origins"` // of the skin's links
}

type cover struct {
	Name        string           `json:"name"`
	Description string           `json:"description,omitempty"`
	Language    string           `json:"language"` // of its texts for this member
	Languages   []string         `json:"languages"`
	Kinds       []campaign.Named `json:"kinds"` // the Frameworks, the entry first
}

// A seat is one table page, and what it has been sent.
type seat struct {
	*call
	element string // the root in view, if any
	model   *rulebook.Rulebook
	words   *rulebook.Translator
	roster  roster
	look    skin.Resolved
	pen     *sheet.Pen
	drawn   *sheet.Sheet
}

// followTable sends drawn sheets and not mere news of them, which spares each change a round trip.
func (s *Server) followTable(c *call) error {
	st := &seat{call: new(*c), element: c.r.URL.Query().Get("element")}
	var next update
	if err := st.readLog(&next, c.Seq()); err != nil {
		return err
	}
	if err := st.survey(&next); err != nil {
		return err
	}
	return s.stream(c, c.ID(), func(ctx context.Context, send func([]byte) error) error {
		var sent time.Time
		return c.Follow(ctx, c.Seq(), func(events []campaign.Event) error {
			if err := st.hear(s, events, &next); err != nil {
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

func (st *seat) hear(s *Server, events []campaign.Event, u *update) (err error) {
	// The lines that a page has stop being those of the log when a sheet comes or goes, or the rulebook rewords them.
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
		if st.Caller, err = s.service.Enter(st.ctx, st.Campaign.ID, s.tokens(st.r, st.Campaign.ID)...); err != nil {
			return err
		}
		st.Speak(st.ctx, st.languages())
	}
	if staleLog {
		if err := st.readLog(u, events[len(events)-1].Seq); err != nil {
			return err
		}
	}
	if u.Topics != nil || u.Setting != nil && len(events) > 0 {
		return st.survey(u)
	}
	if err := st.relist(u); err != nil {
		return err
	}
	// A sheet that has just come to be listed is drawn whole, as the page dropped it when it went.
	if !st.roster.has(st.element) {
		st.drawn = nil
	} else if slices.Contains(u.Changed, st.element) {
		return st.draw(u)
	}
	return nil
}

// readLog gives an update the end of the log, up to a seq.
func (st *seat) readLog(u *update, seq int64) error {
	lines, more, err := st.Log(st.ctx, campaign.Window{Before: seq + 1, Limit: openingLines, Newest: true})
	u.Log, u.Lines = &logPage{Lines: lines, More: more}, nil
	return err
}

// survey puts all but the log into an update.
func (st *seat) survey(u *update) (err error) {
	u.Setting = &setting{Campaign: st.Campaign, Me: st.Member, Members: st.Members(), Operator: st.Operator}
	if st.model, err = st.Rulebook(st.ctx); err != nil || st.model == nil {
		return err
	}
	merged, err := st.display.Skin(st.ctx, st.Caller)
	if err != nil {
		return err
	}
	st.look, _ = merged.Resolve("", skin.Mode(st.r.URL.Query().Get("mode")))
	u.Setting.Origins, st.words = st.look.Origins, st.translator(st.model)
	wording := st.words.Rulebook()
	book := &cover{Name: wording.Name, Description: wording.Description, Language: st.words.Language()}
	book.Languages = st.model.Languages()
	for _, f := range st.model.Frameworks {
		place := len(book.Kinds)
		if f.ID == st.model.Entry {
			place = 0
		}
		book.Kinds = slices.Insert(book.Kinds, place, campaign.Named{ID: f.ID, Name: st.words.Framework(f).Name})
	}
	u.Setting.Rulebook, u.Sheet, st.pen, st.drawn = book, nil, nil, nil
	if err := st.list(u); err != nil {
		return err
	}
	return st.draw(u)
}

// draw adds what has changed on the sheet. Of one that may not be read, the roster's silence says enough.
func (st *seat) draw(u *update) error {
	view, err := st.View(st.ctx, st.element)
	if p, ok := errors.AsType[*campaign.Problem](err); ok && p.Status == http.StatusNotFound {
		return nil
	} else if err != nil {
		return err
	}
	rights := sheet.Read
	if st.Member.Role == campaign.GM {
		rights = sheet.Run
	} else if view.MayAct {
		rights = sheet.Act
	}
	if st.pen == nil || st.pen.Book != view.Rulebook || st.pen.Rights != rights {
		root := view.Root
		st.pen = &sheet.Pen{
			Book: view.Rulebook, Words: st.translator(view.Rulebook), Rights: rights,
			Look: st.look, Address: skinAddress(st.model),
			ID: func(id ledger.ID) string { return campaign.ElementID(root, id) },
		}
	}
	drawn := st.pen.Draw(view.Tree)
	u.Sheet, st.drawn = drawn.Since(st.drawn), drawn
	return nil
}

// languages are those that the request asks for, as in an Accept-Language header.
func (c *call) languages() string {
	return cmp.Or(c.r.URL.Query().Get("lang"), c.r.Header.Get("Accept-Language"))
}

// translator words a rulebook in the languages that the request asks for.
func (c *call) translator(model *rulebook.Rulebook) *rulebook.Translator {
	return model.Translator(c.languages())
}
