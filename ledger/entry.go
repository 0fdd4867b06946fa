package ledger

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/ordered"
)

// An Entry records what one creation, action or undo did to a tree.
type Entry struct {
	Element   ID       `json:"element"`
	Framework string   `json:"framework"`
	Action    string   `json:"action,omitempty"`
	Inputs    Object   `json:"inputs,omitempty"` // every input, defaults and hidden ones included
	Rolls     []Roll   `json:"rolls,omitempty"`  // in the order they were made
	Changes   []Change `json:"changes,omitempty"`
	Line      Line     `json:"line,omitempty"`
}

// A Roll is one that a rule made, or that filled a rolled input.
type Roll struct {
	Input string    `json:"input,omitempty"`
	Dice  dice.Roll `json:"dice"`
	Faces bool      `json:"faces,omitzero"` // the rule read the faces, so their total means nothing
}

// A Line is what an action says in the table's log. It is kept as templates
// and values, so that each reader can have it in their language.
type Line []Sentence

// A Sentence is an action's log template, or one that its rule reported.
type Sentence struct {
	Template string `json:"template"`
	Values   Object `json:"values,omitempty"` // one for each placeholder
	Reported bool   `json:"reported,omitzero"`
}

// An Op is a kind of Change.
type Op string

// The kinds of change.
const (
	Set    Op = "set"
	Attach Op = "attach"
	Detach Op = "detach"
)

// A Change is one write to a tree, with all that is needed to revert it.
type Change struct {
	Op      Op       `json:"op"`
	Element ID       `json:"element"`
	Name    string   `json:"name"`             // the field, or the collection
	Old     Value    `json:"old,omitzero"`     // for Set
	New     Value    `json:"new,omitzero"`     // for Set
	Edits   []Edit   `json:"edits,omitempty"`  // for Set, in place of Old and New; see Shortened
	Index   int      `json:"index,omitzero"`   // the member's place in the collection
	Member  *Element `json:"member,omitempty"` // the member as it was when attached or detached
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
		case Set:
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
