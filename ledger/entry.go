package ledger

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/ordered"
)

// An Entry records what one creation, action or undo did. Sheets go by the ids that their host gave them.
type Entry struct {
	Element   ID       `json:"element"`
	Framework string   `json:"framework"`
	Action    string   `json:"action,omitempty"`
	Inputs    Object   `json:"inputs,omitempty"`  // every input, defaults and hidden ones included
	Rolls     []Roll   `json:"rolls,omitempty"`   // in the order they were made
	Changes   []Change `json:"changes,omitempty"` // to the acting sheet
	Line      Line     `json:"line,omitempty"`

	Removed bool                  `json:"removed,omitzero"`  // the action removed its own sheet
	Others  []Part                `json:"others,omitempty"`  // the other sheets that it wrote, in the order first reached
	Targets ordered.Map[[]string] `json:"targets,omitempty"` // the sheets that were given, by input

	Secret       Secrecy              `json:"secret,omitzero"` // of the acting element, or of the field that was edited
	SecretInputs ordered.Map[Secrecy] `json:"secretInputs,omitempty"`
	Secretly     bool                 `json:"secretly,omitzero"`  // the rule entered secretly, or shuffled
	Shuffles     []int                `json:"shuffles,omitempty"` // the draws of dice.shuffle, for replay alone
}

// A Part is what an entry did to one sheet.
type Part struct {
	Sheet   string   `json:"sheet"`
	Changes []Change `json:"changes,omitempty"`
	Created bool     `json:"created,omitzero"`
	Removed bool     `json:"removed,omitzero"`
}

// Parts lists every sheet that the entry wrote. The acting sheet, whose id is given, is always the first.
func (e Entry) Parts(acting string) []Part {
	return append([]Part{{Sheet: acting, Changes: e.Changes, Removed: e.Removed}}, e.Others...)
}

// UsedDice reports whether chance or a secret had a say, so that taking the action back could be a way to try again.
func (e Entry) UsedDice() bool { return len(e.Rolls) > 0 || e.Secretly }

// A Roll is one that a rule made, or that filled a rolled input.
type Roll struct {
	Input  string    `json:"input,omitempty"`
	Dice   dice.Roll `json:"dice"`
	Faces  bool      `json:"faces,omitzero"` // the rule read the faces, so their total means nothing
	Secret Secrecy   `json:"secret,omitzero"`
}

// An Op is a kind of Change.
type Op string

// The kinds of change. To move a member is to detach it and attach it.
const (
	Set    Op = "set"
	Attach Op = "attach"
	Detach Op = "detach"
	Refs   Op = "refs" // as Set, for a list of sheets' ids
)

// A Change is one write to a tree, with all that is needed to revert it.
type Change struct {
	Op      Op       `json:"op"`
	Element ID       `json:"element"`
	Name    string   `json:"name"`             // the field, the collection or the refs
	Old     Value    `json:"old,omitzero"`     // for Set
	New     Value    `json:"new,omitzero"`     // for Set
	Edits   []Edit   `json:"edits,omitempty"`  // for Set, in place of Old and New; see Shortened
	Index   int      `json:"index,omitzero"`   // the member's place in the collection
	Member  *Element `json:"member,omitempty"` // the member as it was when attached or detached
	Secret  Secrecy  `json:"secret,omitzero"`
}

// MarshalJSONTo writes the change Shortened, so that a ledger grows with what was changed.
func (c Change) MarshalJSONTo(enc *jsontext.Encoder) error {
	type fields Change // without this method
	return json.MarshalEncode(enc, fields(c.Shortened()))
}

// Revert returns the changes that take a tree back to where it was before the given ones.
func Revert(changes []Change) []Change {
	reverted := make([]Change, len(changes))
	for i, c := range changes {
		switch c.Op {
		case Set, Refs:
			c.Old, c.New, c.Edits = c.New, c.Old, revertEdits(c.Edits)
		case Attach:
			c.Op = Detach
		case Detach:
			c.Op = Attach
		}
		reverted[len(changes)-1-i] = c
	}
	return reverted
}

// A Value boxes a value so that its objects keep their order through JSON.
type Value struct{ Any any }

// MarshalJSON writes the boxed value.
func (v Value) MarshalJSON() ([]byte, error) { return json.Marshal(v.Any) }

// UnmarshalJSONFrom reads any value.
func (v *Value) UnmarshalJSONFrom(dec *jsontext.Decoder) (err error) {
	v.Any, err = ordered.ReadValue(dec)
	return err
}

// UnmarshalJSON serves encoding/json.
func (v *Value) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, v) }
