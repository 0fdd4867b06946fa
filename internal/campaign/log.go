package campaign

import (
	"cmp"
	"context"
	"strings"
	"time"

	"fabled.example/fabledc/internal/campaign/store"
	"fabled.example/fabledc/internal/rulebook"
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
	Parts     []rulebook.Part `json:"parts,omitempty" doc:"The text of the sentences, with each value apart."`
	Sentences ledger.Line     `json:"sentences,omitempty" doc:"The rulebook's templates and their values."`
	Rolls     []ledger.Roll   `json:"rolls,omitempty"`
	Rerolls   int             `json:"rerolls,omitzero" doc:"The rolls that were cancelled or expired before these."`
	Edit      *Edit           `json:"edit,omitzero" doc:"For the action of an editable field."`
	Undoes    *Undone         `json:"undoes,omitzero" doc:"For an undo."`
	Undone    bool            `json:"undone,omitzero" doc:"In the log: a later line has taken this action back."`
}

// Undone is the action that an undo took back.
type Undone struct {
	Seq   int64           `json:"seq" doc:"That of its line, if it has one."`
	Text  string          `json:"text,omitempty" doc:"Its sentences, if it has any."`
	Parts []rulebook.Part `json:"parts,omitempty"`
}

// A Subject says who did what to which element. It is empty for a reader who does not know the acting sheet.
type Subject struct {
	Actor     Named          `json:"actor,omitzero"`
	Root      string         `json:"root,omitempty"`
	Element   Named          `json:"element,omitzero"`
	Framework string         `json:"framework,omitempty"`
	Action    Named          `json:"action,omitzero" doc:"Players are not told the name of an action that is for GMs only."`
	Secret    ledger.Secrecy `json:"secret,omitzero" doc:"Of the acting element, or of the field that was edited."`
}

func (l *Line) sumUp(someone string) string {
	actor, what := cmp.Or(l.Actor.Name, someone), cmp.Or(l.Element.Name, someone)
	if l.Action.Name != "" {
		what += ": " + l.Action.Name
	}
	rolls := make([]string, len(l.Rolls))
	for i, roll := range l.Rolls {
		rolls[i] = roll.Dice.String()
	}
	faces := strings.Join(rolls, "; ")
	if l.Edit != nil {
		return actor + " changes " + l.Edit.sumUp() + " (" + l.Element.Name + ")"
	}
	switch l.Kind {
	case KindTray:
		return actor + " rolls " + faces
	case KindRoll:
		return actor + " rolls " + faces + " (" + what + ")"
	case KindUndo:
		return actor + " undoes the last action (" + what + ")" + l.Undoes.sumUp()
	case KindFailed:
		what += " has no effect"
	case KindCreate:
		what += " is created"
	}
	return what + " (" + faces + ")"
}

func (e *Edit) sumUp() string {
	if e.New == nil {
		return e.Label
	}
	return e.Label + " from " + rulebook.Show(e.Old.Any) + " to " + rulebook.Show(e.New.Any)
}

func (u *Undone) sumUp() string {
	if u == nil || u.Text == "" {
		return ""
	}
	return ": “" + u.Text + "”"
}

// Log returns a page of the lines that the caller may read.
func (c *Caller) Log(ctx context.Context, w Window) (lines []*Line, more bool, err error) {
	if err := c.mustBeMember(); err != nil {
		return nil, false, err
	}
	v := c.viewer()
	return listing[*Line]{
		read: func(w store.Window) (store.Page, error) {
			return store.Lines(ctx, pager{c}, c.Campaign.ID, v.stored(), w)
		},
		place: func(r *record) int64 { return r.Seq },
		show: func(page store.Page, records []*record) (lines []*Line, err error) {
			v.now, err = presentAccess(ctx, pager{c}, c.Campaign.ID, records)
			for i, r := range records {
				if line := v.line(r); line != nil {
					line.Undone = page.Entries[i].Undone
					lines = append(lines, line)
				}
			}
			return lines, err
		},
	}.page(c.service, w)
}
