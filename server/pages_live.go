package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/server/internal/sheet"
	"fabled.example/fabledc/skin"
)

// openingLines is how much of the log a stream starts with.
const openingLines = 60

// An update is one message to the table page. A stream's first has all that the page shows.
type update struct {
	Setting *setting         `json:"setting,omitzero"`
	Roster  []rosterItem     `json:"roster,omitzero"`
	Sheet   *sheet.Sheet     `json:"sheet,omitzero"` // what has changed of it
	Log     *logPage         `json:"log,omitzero"`   // in the first alone
	Lines   []*campaign.Line `json:"lines,omitempty"`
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
	Language    string           `json:"language"`
	Kinds       []campaign.Named `json:"kinds"` // the Frameworks, the entry first
}

// A seat is one table page, and what it has been sent.
type seat struct {
	*call
	element string // the root in view, if any
	model   *rulebook.Rulebook
	words   *rulebook.Translator
	roster  []rosterItem
	look    skin.Resolved
	pen     *sheet.Pen
	drawn   *sheet.Sheet
}

// followTable sends drawn sheets and not mere news of them, which spares each change a round trip.
func (s *Server) followTable(c *call) error {
	st := &seat{call: new(*c), element: c.r.URL.Query().Get("element")}
	lines, more, err := c.Log(c.ctx, campaign.Window{Before: c.Seq() + 1, Limit: openingLines, Newest: true})
	if err != nil {
		return err
	}
	next := update{Log: &logPage{Lines: lines, More: more}}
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
	for _, e := range events {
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
		return st.survey(u)
	}
	if slices.Contains(u.Changed, st.element) {
		if err := st.draw(u); err != nil {
			return err
		}
	}
	return st.relist(u)
}

// survey puts all but the log into an update.
func (st *seat) survey(u *update) (err error) {
	u.Setting = &setting{Campaign: st.Campaign, Me: st.Member, Members: st.Members(), Operator: st.Operator}
	if st.model, err = st.Rulebook(st.ctx); err != nil || st.model == nil {
		return err
	}
	merged, err := st.Skin(st.ctx)
	if err != nil {
		return err
	}
	st.look, _ = merged.Resolve("", skin.Mode(st.r.URL.Query().Get("mode")))
	u.Setting.Origins, st.words = st.look.Origins, st.translator(st.model)
	wording := st.words.Rulebook()
	book := &cover{Name: wording.Name, Description: wording.Description, Language: st.words.Language()}
	for _, f := range st.model.Frameworks {
		place := len(book.Kinds)
		if f.ID == st.model.Entry {
			place = 0
		}
		book.Kinds = slices.Insert(book.Kinds, place, campaign.Named{ID: f.ID, Name: st.words.Framework(f).Name})
	}
	u.Setting.Rulebook, st.pen = book, nil
	if st.roster, err = st.list(campaign.Window{}); err != nil {
		return err
	}
	u.Roster = st.roster
	return st.draw(u)
}

// draw adds what has changed on the sheet. Of one that may not be read, the roster's silence says enough.
func (st *seat) draw(u *update) error {
	err := st.Inspect(st.ctx, st.element, func(in campaign.Inspection) error {
		rights := sheet.Read
		if st.Member.Role == campaign.GM {
			rights = sheet.Run
		} else if in.MayAct {
			rights = sheet.Act
		}
		if model, root := in.Rulebook.Model(), in.Root; st.pen == nil || st.pen.Book != model || st.pen.Rights != rights {
			st.pen = &sheet.Pen{Book: model, Words: st.translator(model), Rights: rights, Look: st.look, Address: skinAddress(st.model),
				ID: func(id ledger.ID) string { return campaign.ElementID(root, id) }}
		}
		drawn := st.pen.Draw(in.Tree.View())
		if u.Log != nil {
			st.drawn = nil // the page has not been sent it yet
		}
		u.Sheet, st.drawn = drawn.Since(st.drawn), drawn
		return nil
	})
	if p, ok := errors.AsType[*campaign.Problem](err); ok && p.Status == http.StatusNotFound {
		return nil
	}
	return err
}

// translator words a rulebook in the languages that the request asks for.
func (c *call) translator(model *rulebook.Rulebook) *rulebook.Translator {
	return model.Translator(cmp.Or(c.r.URL.Query().Get("lang"), c.r.Header.Get("Accept-Language")))
}
