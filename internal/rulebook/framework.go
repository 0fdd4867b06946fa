package rulebook

import (
	"cmp"
	"strings"
	"sync"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
)

// A Framework is one kind of element: a file of schemas/, completed from its rules' signatures.
type Framework struct {
	ID              string                   `json:"id" jsonschema:"The id that other files use for this Framework."`
	Name            string                   `json:"name" jsonschema:"The name that players see."`
	ElementType     string                   `json:"elementType" jsonschema:"A lower-case word such as character, item or monster."`
	Description     string                   `json:"description,omitempty" jsonschema:"A sentence or two for players."`
	Constructor     string                   `json:"constructor" jsonschema:"The rule file that exports construct."`
	Traits          []string                 `json:"traits,omitempty" jsonschema:"The ids of traits, whose rules and fields stand after the Framework's own."`
	Inputs          Inputs                   `json:"inputs,omitempty" jsonschema:"Labels and limits for the constructor's parameters, by name."`
	ChildFrameworks ordered.Map[string]      `json:"childFrameworks,omitempty" jsonschema:"The Framework id of the child in each slot."`
	Collections     ordered.Map[*Collection] `json:"collections,omitempty" jsonschema:"Children that come and go, by name."`
	Refs            ordered.Map[*Collection] `json:"refs,omitempty" jsonschema:"Ordered lists of other sheets, by name, which actions set and follow."`
	Sections        []*Section               `json:"sections,omitempty" jsonschema:"The steps of the creation wizard. Every input is in one."`
	Actions         []*Action                `json:"actions,omitempty" jsonschema:"What players can do."`
	LedgerFunctions []*LedgerFunction        `json:"ledgerFunctions,omitempty" jsonschema:"The functions that derive fields."`
	Invariants      []*Invariant             `json:"invariants,omitempty" jsonschema:"What must hold after every action."`
	Editable        Inputs                   `json:"editable,omitempty" jsonschema:"Fields that players may type over, each with its input's keys."`
	Combat          *Combat                  `json:"combat,omitempty" jsonschema:"What the pages show of a fight: health and status, which logs may not name, and whose turn it is."`
	Seen            any                      `json:"seen,omitzero" jsonschema:"Every member sees the name and public fields of its sheets: always with true, or while the boolean field of this name is true."`
	Public          []string                 `json:"public,omitempty" jsonschema:"The scalar fields that onlookers see beside the name."`
	Secret          ordered.Map[string]      `json:"secret,omitempty" enum:"owner,gm,nobody" jsonschema:"Who may read a field, slot or collection: the sheet's owners and the GMs, the GMs, or rules alone."`
	Create          string                   `json:"create,omitempty" enum:"anyone,gm,rules" jsonschema:"Who is offered to make its sheets. Rules and scenarios may always."`
	Frames          []*Frame                 `json:"frames,omitempty" jsonschema:"The layouts that draw this Framework."`
	Content         []*Preset                `json:"content,omitempty" jsonschema:"Presets: named sets of constructor inputs."`
	Migrations      []*Migration             `json:"migrations,omitempty" jsonschema:"How stored elements follow changes to the fields. Only ever add to the end."`

	// Fields are the constructor's declared values, then those of traits; nil while its signature is unknown.
	Fields ordered.Map[*Type] `json:"fields" compiled:"true"`
	// Wrapped says that the constructor returns { values, children } and not the values alone.
	Wrapped bool `json:"wrapped,omitzero" compiled:"true"`
	// Starts has the starting value of each field that a trait gave.
	Starts ledger.Object `json:"starts,omitempty" compiled:"true"`
	// Lent has the id of the trait for each field, collection and list of refs that one gave.
	Lent ordered.Map[string] `json:"lent,omitempty" compiled:"true"`
	// Tabs are the layouts that traits add to the default frame, each under its trait's id.
	Tabs []*Frame `json:"tabs,omitempty" compiled:"true"`

	// Partial says that the schema could not be read whole, so that something which the Framework lacks may exist.
	Partial bool `json:"-"`

	fields   map[string]int
	actions  map[string]*Action
	assemble sync.Once
	sheet    *Node // the default frame, with its tabs
}

// A Collection holds children that actions attach and detach. Under refs, it lists other sheets.
type Collection struct {
	Frameworks []string `json:"frameworks" jsonschema:"The ids of the Frameworks that it may hold. A trait's id stands for all that have it."`
	Max        *int     `json:"max,omitzero" jsonschema:"The most members that it may hold."`
}

// A Section is one step of the creation wizard.
type Section struct {
	ID          string   `json:"id" jsonschema:"An id, unique among the sections."`
	Title       string   `json:"title" jsonschema:"The step's heading."`
	Description string   `json:"description,omitempty" jsonschema:"Text under the heading."`
	Inputs      []string `json:"inputs" jsonschema:"The inputs that this step asks for."`
	Summary     string   `json:"summary,omitempty" jsonschema:"An export of the constructor's file. It takes inputs of this step or earlier ones by name, and returns a sentence for the wizard, or refuses."`
	Swap        bool     `json:"swap,omitzero" jsonschema:"Let players exchange the totals of this step's inputs that roll the same dice."`

	// Takes names the inputs that Summary is given, in the order of its parameters.
	Takes []string `json:"takes,omitempty" compiled:"true"`
}

// Key is the Summary's key in the script.
func (s *Section) Key(f *Framework) string { return FunctionKey(f.Constructor, s.Summary) }

// A Rule is what actions, ledger functions and invariants have in common.
type Rule struct {
	ID     string `json:"id" jsonschema:"An id, unique in the Framework. The rule is the export of that name, with - read as _."`
	Name   string `json:"name" jsonschema:"The name that players see."`
	Source string `json:"source" jsonschema:"The rule file that exports the function."`

	// Trait is the id of the trait that gave the rule, if one did.
	Trait string `json:"trait,omitempty" compiled:"true"`
}

// Function is the rule's key in the script.
func (r *Rule) Function() string { return FunctionKey(r.Source, r.ExportName()) }

// ExportName is the name that the rule's file exports it by.
func (r *Rule) ExportName() string { return strings.ReplaceAll(r.ID, "-", "_") }

// An Action is something that a player or GM does to an element.
type Action struct {
	Rule
	Description string `json:"description,omitempty" jsonschema:"Text for the action's dialog."`
	Export      string `json:"export,omitempty" jsonschema:"The function's name, where that is not the id."`
	Inputs      Inputs `json:"inputs,omitempty" jsonschema:"Labels and limits for the function's parameters, by name."`
	Log         string `json:"log,omitempty" jsonschema:"A line for the table's log, with {input} and {field} placeholders."`
	Access      string `json:"access,omitempty" enum:"all,gm" jsonschema:"Who may use the action. With gm, players neither see nor use it."`

	// Sets names the editable field that this action stores its one input in. It has no Source.
	Sets string `json:"sets,omitempty" compiled:"true"`
}

// Function is the action's key in the script.
func (a *Action) Function() string { return FunctionKey(a.Source, a.ExportName()) }

// ExportName is the name that the action's file exports it by.
func (a *Action) ExportName() string { return cmp.Or(a.Export, a.Rule.ExportName()) }

// GMOnly reports whether players are refused the action.
func (a *Action) GMOnly() bool { return a.Access == "gm" }

// A LedgerFunction derives a field from its stored value and from what it reads.
type LedgerFunction struct {
	Rule
	Field  string   `json:"field,omitempty" jsonschema:"The scalar field that it derives."`
	Fields []string `json:"fields,omitempty" jsonschema:"Several fields, in place of field. The function receives each name as its third parameter."`
}

// Targets lists the fields that the function derives.
func (l *LedgerFunction) Targets() []string {
	if l.Field != "" {
		return []string{l.Field}
	}
	return l.Fields
}

// An Invariant must return true after construction and after each action in its tree.
type Invariant struct{ Rule }

// Combat names the fields that tell how a fight is going.
type Combat struct {
	Health    string   `json:"health,omitempty" jsonschema:"The field that holds current health."`
	MaxHealth string   `json:"maxHealth,omitempty" jsonschema:"The field that holds the most health."`
	Status    []string `json:"status,omitempty" jsonschema:"Fields that hold conditions."`
	Order     string   `json:"order,omitempty" jsonschema:"The refs that hold a turn order. The pages keep it in view while turn is not empty."`
	Turn      string   `json:"turn,omitempty" jsonschema:"The refs that hold the sheets whose turn it is. Their owners are told."`
	Waiting   []string `json:"waiting,omitempty" jsonschema:"Collections and true/false fields. While one has members or is true, the sheet's owners are told."`
}

// Calls reports whether the block, which may be nil, can tell a player that the table waits for them.
func (c *Combat) Calls() bool { return c != nil && (c.Turn != "" || len(c.Waiting) > 0) }

// A Preset is a named set of constructor inputs.
type Preset struct {
	ID          string         `json:"id" jsonschema:"An id, unique among the Framework's presets."`
	Name        string         `json:"name" jsonschema:"The name that players see."`
	Description string         `json:"description,omitempty" jsonschema:"A sentence or two for players."`
	Parameters  map[string]any `json:"parameters,omitempty" jsonschema:"A value for each input that has no default."`

	// Trait is the id of the trait that gave the preset, if one did.
	Trait string `json:"trait,omitempty" compiled:"true"`
}

// A Migration brings a stored element one step nearer to today's fields. Its parts act in this order.
type Migration struct {
	Rename ordered.Map[string] `json:"rename,omitempty" jsonschema:"The new name for each old one."`
	Add    ledger.Object       `json:"add,omitempty" jsonschema:"A starting value for each new field."`
	Drop   []string            `json:"drop,omitempty" jsonschema:"Fields whose stored values are given up."`
	Source string              `json:"source,omitempty" jsonschema:"A rule file that exports migrate(old), which returns the new stored values."`
}

// Function is the migration's key in the script, where it has a Source.
func (m *Migration) Function() string { return FunctionKey(m.Source, "migrate") }

// Function is the constructor's key in the script.
func (f *Framework) Function() string { return FunctionKey(f.Constructor, "construct") }

// FieldIndex returns a field's place in Fields, or -1.
func (f *Framework) FieldIndex(name string) int {
	if f.fields == nil {
		return f.Fields.Index(name)
	}
	if i, ok := f.fields[name]; ok {
		return i
	}
	return -1
}

// Field returns a field's type, or nil.
func (f *Framework) Field(name string) *Type {
	if i := f.FieldIndex(name); i >= 0 {
		return f.Fields[i].Value
	}
	return nil
}

// Action returns the action with that id, or nil.
func (f *Framework) Action(id string) *Action { return f.actions[id] }

// ActionIDs lists the ids of the actions.
func (f *Framework) ActionIDs() []string {
	return mapped(f.Actions, func(a *Action) string { return a.ID })
}

// Preset returns the preset with that id, or nil.
func (f *Framework) Preset(id string) *Preset {
	for _, p := range f.Content {
		if p.ID == id {
			return p
		}
	}
	return nil
}

// PresetIDs lists the ids of the presets.
func (f *Framework) PresetIDs() []string {
	return mapped(f.Content, func(p *Preset) string { return p.ID })
}

func (f *Framework) link() {
	const few = 12 // fields, which are quicker to scan than to hash
	f.fields = nil
	if len(f.Fields) > few {
		f.fields = make(map[string]int, len(f.Fields))
		for i, field := range f.Fields {
			f.fields[field.Key] = i
		}
	}
	f.actions = index(f.Actions, func(a *Action) string { return a.ID })
}
