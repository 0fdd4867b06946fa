package campaign

import (
	"context"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/campaign/internal/store"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// recordFormat is the version of the JSON form of a record.
const recordFormat = 1

// A Kind says what a ledger entry is about.
type Kind string

// The kinds of entry.
const (
	KindCreate  Kind = "create"
	KindAction  Kind = "action"
	KindFailed  Kind = "failed" // an action that was refused or faulted after its rule had rolled
	KindRoll    Kind = "roll"   // for a rolled input
	KindUndo    Kind = "undo"
	KindUpgrade Kind = "upgrade"
	KindAccess  Kind = "access" // new owners or readers
	KindTray    Kind = "tray"   // a roll for no element
	KindNotice  Kind = "notice" // something about the whole campaign changed
)

// A record is a ledger entry as it is stored, with nothing left out for any reader.
type record struct {
	Format  int      `json:"format"`
	Seq     int64    `json:"-"` // its place in the campaign's ledger
	Kind    Kind     `json:"kind"`
	Roots   []string `json:"roots,omitempty"`  // the trees that it is about: one, or none
	Version int64    `json:"version,omitzero"` // its place among its tree's entries
	Time    int64    `json:"time"`             // in Unix milliseconds
	Actor   Named    `json:"actor,omitzero"`
	Bundle  string   `json:"bundle,omitempty"`

	Audience []string `json:"audience,omitempty"` // members' ids, "@gm" or "*"
	Whisper  bool     `json:"whisper,omitzero"`

	ledger.Entry
	Name       string   `json:"name,omitempty"` // the element's, at the time
	ActionName string   `json:"actionName,omitempty"`
	GMOnly     bool     `json:"gmOnly,omitzero"`
	Preset     string   `json:"preset,omitempty"`
	Hidden     []string `json:"hidden,omitempty"` // the inputs that are hidden
	Refs       []string `json:"refs,omitempty"`   // the inputs whose values are ledger.IDs

	Spent   []int64 `json:"spent,omitempty"`  // the versions of the rolls that an action spent
	Rerolls int     `json:"rerolls,omitzero"` // the rolls that were given up before those
	Prior   int64   `json:"prior,omitzero"`   // the version of the action to undo after this one
	Undoes  int64   `json:"undoes,omitzero"`  // the version of the action that an undo reverts
	Stopped bool    `json:"stopped,omitzero"` // it was the host that made the action fail

	State jsontext.Value `json:"state,omitempty"` // the tree after a creation or an upgrade

	Owners  []string `json:"owners,omitempty"` // after a creation or a change of access
	Readers []string `json:"readers,omitempty"`
	Lost    []string `json:"lost,omitempty"` // the members who could read until this entry

	Topic string `json:"topic,omitempty"` // what a notice is about
	Ended string `json:"ended,omitempty"` // the member whose token it ends
}

// Named is a member, an element or an action, with the name that it had at the time.
type Named struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// root is the id of the record's tree, or "".
func (r *record) root() string {
	if len(r.Roots) == 0 {
		return ""
	}
	return r.Roots[0]
}

// describeInputs notes what readers need to know about the inputs without the rulebook.
func (r *record) describeInputs(inputs rulebook.Inputs) {
	for name, in := range inputs.All() {
		if in.Hidden {
			r.Hidden = append(r.Hidden, name)
		}
		if in.Type.Kind == rulebook.ElementRef {
			r.Refs = append(r.Refs, name)
		}
	}
}

// hasLine reports whether the log shows the record to its audience.
func (r *record) hasLine() bool {
	return r.Kind == KindUndo || len(r.Line) > 0 || len(r.Rolls) > len(r.Spent)
}

// statements store the record once the campaign's seq has been raised for it and for those that follow it.
// Of two records for one version of a tree, the second conflicts.
func (r *record) statements(campaign string, following int) ([]store.Statement, error) {
	r.Format = recordFormat
	body, err := json.Marshal(r)
	var tree, version any
	if r.root() != "" {
		tree, version = r.root(), r.Version
	}
	statements := []store.Statement{store.SQL(`INSERT INTO entries (campaign, seq, tree, version, kind, body)
		VALUES ($1, (SELECT seq - $6 FROM campaigns WHERE id = $1), $2, $3, $4, $5)`, campaign, tree, version, string(r.Kind), string(body), following)}
	if r.hasLine() {
		for _, who := range r.Audience {
			statements = append(statements, store.SQL(`INSERT INTO audiences (campaign, who, seq, tree)
				VALUES ($1, $2, (SELECT seq - $4 FROM campaigns WHERE id = $1), $3)`, campaign, who, r.root(), following))
		}
	}
	return statements, err
}

// unreadable marks an entry that is damaged, as against a store that has failed.
type unreadable struct{ error }

func decodeRecord(seq int64, body string) (*record, error) {
	r := &record{Seq: seq}
	if err := json.Unmarshal([]byte(body), r); err != nil {
		return nil, unreadable{fmt.Errorf("entry %d cannot be read: %w", seq, err)}
	}
	if r.Format > recordFormat {
		return nil, fmt.Errorf("entry %d was written by a later release of fabledc", seq)
	}
	for _, name := range r.Refs {
		value, _ := r.Inputs.Get(name)
		if id, ok := value.(float64); ok {
			r.Inputs.Set(name, ledger.ID(id))
		}
	}
	return r, nil
}

// pageBytes is how much of the ledger one read holds at a time, however many entries were asked for.
const pageBytes = 512 << 10

// eachRecord runs a query for seq, body and any further targets. It stops after
// the entry that fills a page, and reports whether that left any unread.
func eachRecord(ctx context.Context, from store.Querier, query store.Statement, visit func(*record), further ...any) (cut bool, err error) {
	var seq int64
	var body string
	size := 0
	err = from.Each(ctx, query, append([]any{&seq, &body}, further...), func() error {
		if cut = size >= pageBytes; cut {
			return io.EOF
		}
		size += len(body)
		r, err := decodeRecord(seq, body)
		if err == nil {
			visit(r)
		}
		return err
	})
	if cut {
		return true, nil
	}
	return false, err
}

// records is eachRecord, into a list.
func records(ctx context.Context, from store.Querier, query store.Statement) (all []*record, cut bool, err error) {
	cut, err = eachRecord(ctx, from, query, func(r *record) { all = append(all, r) })
	return all, cut, err
}

// recordAt returns the entry for a version of a tree, or nil.
func recordAt(ctx context.Context, from store.Querier, campaign, tree string, version int64) (*record, error) {
	found, _, err := records(ctx, from,
		store.SQL(`SELECT seq, body FROM entries WHERE tree = $2 AND version = $3 AND campaign = $1`, campaign, tree, version))
	if err != nil || found == nil {
		return nil, err
	}
	return found[0], nil
}

func eachEntry(ctx context.Context, from store.Querier, campaign string, visit func(*record) error) error {
	for after := int64(0); ; {
		page, _, err := records(ctx, from,
			store.SQL(`SELECT seq, body FROM entries WHERE campaign = $1 AND seq > $2 ORDER BY seq LIMIT 500`, campaign, after))
		if err != nil || page == nil {
			return err
		}
		for _, r := range page {
			if err := visit(r); err != nil {
				return err
			}
			after = r.Seq
		}
	}
}
