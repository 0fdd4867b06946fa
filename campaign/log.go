package campaign

import (
	"context"
	"strings"
	"time"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/ledger"
)

// A Line is one entry as the table's log shows it.
type Line struct {
	Seq     int64     `json:"seq"`
	Label   string    `json:"label" enum:"Game,Roll"`
	Text    string    `json:"text" doc:"Plain text. Where there are no sentences, it sums up the other keys in English."`
	Whisper bool      `json:"whisper"`
	Kind    Kind      `json:"kind" enum:"action,failed,roll,tray,undo,create"`
	Time    time.Time `json:"time"`
	Subject
	Sentences ledger.Line   `json:"sentences,omitempty" doc:"The rulebook's templates and their values."`
	Rolls     []ledger.Roll `json:"rolls,omitempty"`
	Rerolls   int           `json:"rerolls,omitzero" doc:"The rolls that were cancelled or expired before these."`
}

// A Subject says who did what to which element.
type Subject struct {
	Actor     Named  `json:"actor,omitzero"`
	Root      string `json:"root,omitempty"`
	Element   Named  `json:"element,omitzero"`
	Framework string `json:"framework,omitempty"`
	Action    Named  `json:"action,omitzero" doc:"Players are not told the name of an action that is for GMs only."`
}

func (c *Caller) subject(r *record) Subject {
	s := Subject{Actor: r.Actor, Root: r.root(), Framework: r.Framework}
	if s.Root != "" {
		s.Element = Named{ElementID(s.Root, r.Element), r.Name}
	}
	if !r.GMOnly || c.isGM() {
		s.Action = Named{r.Action, c.words.actionName(r)}
	}
	return s
}

// line shows a record to a caller who is in its audience.
func (c *Caller) line(r *record) *Line {
	l := &Line{
		Seq: r.Seq, Label: "Game", Whisper: r.Whisper, Kind: r.Kind, Time: storedTime(r.Time),
		Subject: c.subject(r), Sentences: r.Line, Rolls: r.Rolls, Rerolls: r.Rerolls,
	}
	if r.Kind == KindRoll || r.Kind == KindTray {
		l.Label = "Roll"
	}
	if l.Text = c.words.line(r); len(r.Line) == 0 {
		l.Text = diag.Printable(l.sumUp())
	}
	return l
}

func (l *Line) sumUp() string {
	what := l.Element.Name
	if l.Action.Name != "" {
		what += ": " + l.Action.Name
	}
	rolls := make([]string, len(l.Rolls))
	for i, roll := range l.Rolls {
		rolls[i] = roll.Dice.String()
	}
	faces := strings.Join(rolls, "; ")
	switch l.Kind {
	case KindTray:
		return l.Actor.Name + " rolls " + faces
	case KindRoll:
		return l.Actor.Name + " rolls " + faces + " (" + what + ")"
	case KindUndo:
		return l.Actor.Name + " undoes the last action (" + what + ")"
	case KindFailed:
		what += " has no effect"
	case KindCreate:
		what += " is created"
	}
	return what + " (" + faces + ")"
}

// linesFor reads one range of the index of audiences. A line about a tree
// is left out while the caller may not read that tree.
func linesFor(who string) string {
	return `SELECT seq FROM (SELECT seq FROM audiences a WHERE campaign = $4 AND who = ` + who + ` AND seq > $1 AND seq < $2
		AND (tree = '' OR (SELECT ` + readableBy + ` FROM trees WHERE campaign = $4 AND id = a.tree))
		ORDER BY seq {order} LIMIT $3) lines`
}

// Log returns a page of the lines that the caller may read.
func (c *Caller) Log(ctx context.Context, w Window) (lines []*Line, more bool, err error) {
	if err := c.mustBeMember(); err != nil {
		return nil, false, err
	}
	ranges := linesFor("$6") + " UNION " + linesFor("'"+everyMember+"'")
	if c.isGM() {
		ranges += " UNION " + linesFor("'"+everyGM+"'")
	}
	found, cut, err := records(ctx, pager{c}, w.Query(`SELECT seq, (SELECT body FROM entries WHERE campaign = $4 AND seq = page.seq)
		FROM (`+ranges+` ORDER BY seq {order} LIMIT $3) page ORDER BY seq {order}`, c.Campaign.ID, c.readerPattern(), c.Member.ID))
	if err != nil {
		return nil, false, err
	}
	found, more = Trim(w, found)
	for _, r := range found {
		lines = append(lines, c.line(r))
	}
	return lines, more || cut, nil
}
