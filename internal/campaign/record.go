package campaign

import (
	"context"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/campaign/store"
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
	KindRemove  Kind = "remove"
	KindRestore Kind = "restore"
	KindTray    Kind = "tray"   // a roll for no element
	KindNotice  Kind = "notice" // something about the whole campaign changed
)

// A record is a ledger entry as it is stored, with nothing left out for any reader. An entry that wrote several
// sheets is a record for each, one after another: the acting sheet's has all but the others' Changes.
type record struct {
	Format  int      `json:"format"`
	Edition int      `json:"edition,omitzero"` // of the engine that wrote it; none stands for the first
	Seq     int64    `json:"-"`                // its place in the campaign's ledger
	Kind    Kind     `json:"kind"`
	Roots   []string `json:"roots,omitempty"`  // the trees that it is about: one, or none
	Version int64    `json:"version,omitzero"` // its place among its tree's entries
	Time    int64    `json:"time"`             // in Unix milliseconds
	Actor   Named    `json:"actor,omitzero"`
	Bundle  string   `json:"bundle,omitempty"`

	Written int `json:"written,omitzero"` // how many records of other sheets follow
	Part    int `json:"part,omitzero"`    // how many records back the acting sheet's is

	Reach    *reach   `json:"reach,omitzero"`     // nil unless its reports may go beyond its Audience
	Then     accesses `json:"then,omitempty"`     // of the sheets that it names, if any reader may not know them
	Audience []string `json:"audience,omitempty"` // members' ids, "@gm" or "*"
	Whisper  bool     `json:"whisper,omitzero"`

	ledger.Entry
	Name       string    `json:"name,omitempty"` // the element's, at the time
	ActionName string    `json:"actionName,omitempty"`
	GMOnly     bool      `json:"gmOnly,omitzero"`
	Preset     string    `json:"preset,omitempty"`
	Hidden     []string  `json:"hidden,omitempty"`  // the inputs that are hidden
	Refs       []string  `json:"refs,omitempty"`    // the inputs whose values are ledger.IDs, or lists of them
	Touched    []touched `json:"touched,omitempty"` // the other elements that its changes name
	Edit       *Edit     `json:"edit,omitzero"`     // for the action of an editable field
	TookBack   *tookBack `json:"tookBack,omitzero"` // for an undo

	Spent   []int64 `json:"spent,omitempty"`  // the versions of the rolls that an action spent
	Rerolls int     `json:"rerolls,omitzero"` // the rolls that were given up before those
	Prior   int64   `json:"prior,omitzero"`   // the version of the action to undo after this one
	Undoes  int64   `json:"undoes,omitzero"`  // the version of the action that an undo reverts
	Stopped bool    `json:"stopped,omitzero"` // it was the host that made the action fail

	Created   bool `json:"created,omitzero"`   // a rule made the tree
	Returned  bool `json:"returned,omitzero"`  // an undo brought it back into play
	Discarded bool `json:"discarded,omitzero"` // an undo removed it for good

	Alters ledger.Secrecy `json:"alters,omitzero"` // the least clearance for which the tree now looks different
	Public bool           `json:"public,omitzero"` // it does to onlookers

	State jsontext.Value `json:"state,omitempty"` // the tree after a creation, by a rule too, or an upgrade
	Veils int64          `json:"veils,omitzero"`  // an upgrade keeps the tree's entries up to this seq from players

	Owners  []string `json:"owners,omitempty"`  // when it was written
	Readers []string `json:"readers,omitempty"` // after a creation or a change of access
	Lost    []string `json:"lost,omitempty"`    // the members who knew the tree until this entry
	Gained  []string `json:"gained,omitempty"`  // those who know it, and in another standing than before

	Topic string `json:"topic,omitempty"` // what a notice is about
	Ended string `json:"ended,omitempty"` // the member whose token it ends
}

// A touched is an element as an entry left it or, if it left the tree, as the entry found it.
type touched struct {
	ID        ledger.ID      `json:"id"`
	Framework string         `json:"framework"`
	Name      string         `json:"name"`
	Secret    ledger.Secrecy `json:"secret,omitzero"`
}

// tookBack is the action that an undo reverts, as the log had it.
type tookBack struct {
	Seq  int64       `json:"seq"`
	Line ledger.Line `json:"line,omitempty"`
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
		if in.TakesElements() && !in.IsTarget() && !in.IsComputed() {
			r.Refs = append(r.Refs, name)
		}
	}
}

// spentRoll is an input's roll in an action that has run, which says how secret it is.
func (r *record) spentRoll(input string, roll dice.Roll) ledger.Roll {
	secrecy, _ := r.SecretInputs.Get(input)
	return ledger.Roll{Input: input, Dice: roll, Secret: max(r.Secret, secrecy)}
}

// named lists the sheets whose present access decides what a reader gets of the record.
func (r *record) named() []string {
	ids := slices.Concat(r.Roots, targetsOf(r), slices.Collect(maps.Keys(r.Then)))
	if r.Reach != nil {
		ids = slices.AppendSeq(ids, maps.Keys(r.Reach.Sheets))
	}
	for _, change := range r.Changes {
		if change.Op == ledger.Refs {
			ids = slices.Concat(ids, idsIn(change.Old), idsIn(change.New))
		}
	}
	return ids
}

// presentAccess looks up the sheets that the records name.
func presentAccess(ctx context.Context, from store.Querier, campaign string, records []*record) (accesses, error) {
	var ids []string
	for _, r := range records {
		ids = append(ids, r.named()...)
	}
	now := accesses{}
	return now, now.lookUp(ctx, from, campaign, ids)
}

// changedIDs lists each element that is written, attached or detached.
func changedIDs(changes []ledger.Change) []ledger.ID {
	var ids []ledger.ID
	for _, change := range changes {
		ids = append(ids, change.Element)
		if change.Member != nil {
			ids = append(ids, change.Member.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
