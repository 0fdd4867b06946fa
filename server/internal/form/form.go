// Package form words what the pages ask a member for: an action's dialog, and
// the steps of the creation wizard.
package form

import (
	"strings"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// A Form is a dialog, or one step of a wizard.
type Form struct {
	Title       string   `json:"title"`
	Description string   `json:"description,omitempty"`
	Inputs      []Input  `json:"inputs"`
	Edits       bool     `json:"edits,omitzero"` // the value of its one input is that of a field, to send back as "was"
	Summary     *Summary `json:"summary,omitzero"`
}

// A Summary is what a step has to ask the server for as the player types.
type Summary struct {
	ID    string   `json:"id"` // of its section
	Takes []string `json:"takes"`
}

// An Input is one control.
type Input struct {
	Name        string            `json:"name"`
	Label       string            `json:"label"`
	Description string            `json:"description,omitempty"`
	Kind        string            `json:"kind"` // number, text, prose (several lines), boolean, choice, choices or roll
	Value       any               `json:"value,omitzero"`
	Min         *float64          `json:"min,omitzero"`
	Max         *float64          `json:"max,omitzero"`
	Integer     bool              `json:"integer,omitzero"`
	Options     []rulebook.Option `json:"options,omitzero"`
	Roll        string            `json:"roll,omitempty"`
	Frameworks  []string          `json:"frameworks,omitempty"` // of a target, whose options are in the page's roster
	Secret      ledger.Secrecy    `json:"secret,omitzero"`

	Computed bool     `json:"computed,omitzero"` // the server is asked for its options, whenever an input that it Takes changes
	Takes    []string `json:"takes,omitempty"`
	Swaps    []string `json:"swaps,omitempty"` // the inputs whose totals it may be given, its own included
	// Shown has the translation of each text that the input may start as, which is sent untranslated unless it is changed.
	Shown map[string]string `json:"shown,omitempty"`
}

// A Wizard makes an element of one Framework.
type Wizard struct {
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Presets     []Preset `json:"presets"`
	Steps       []Form   `json:"steps"`
	Shared      bool     `json:"shared"` // the table may read the sheet, unless its maker says otherwise

	Rolls map[string]campaign.Rolled `json:"rolls"` // that the member has open
}

// A Preset is a place to start from.
type Preset struct {
	ID          string         `json:"id"`
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Values      map[string]any `json:"values"`
}

// Dialog words the inputs that are asked of an action. live gives the options that depend on the acting
// element, and stored is the present value of the field that the action edits, if it edits one.
func Dialog(
	words *rulebook.Translator, f *rulebook.Framework, a *rulebook.Action,
	asked rulebook.Inputs, live map[string][]rulebook.Option, stored any,
) Form {
	wording := words.Action(f, a)
	dialog := Form{Title: wording.Name, Description: wording.Description, Edits: a.Sets != ""}
	for name, in := range asked.All() {
		input := control(words, f, a, name, in)
		if options, isLive := live[name]; isLive {
			input.Options = options
		}
		if a.Sets != "" {
			dialog.Title = input.Label
			input.Value = stored
			input.show(stored, words.FieldValue(f, a.Sets, stored))
			if input.Kind == "text" && a.Sets != "name" {
				input.Kind = "prose"
			}
		} else if in.Label == "" && input.Label == rulebook.Humanize(name) {
			input.Label = name // the published format labels such an input by its bare name
		}
		dialog.Inputs = append(dialog.Inputs, input)
	}
	return dialog
}

// NewWizard has a step for each section that asks for something, or one step where there are no sections.
func NewWizard(words *rulebook.Translator, f *rulebook.Framework, asked rulebook.Inputs) Wizard {
	wording := words.Framework(f)
	wizard := Wizard{Name: wording.Name, Description: wording.Description}
	for _, section := range f.Steps(nil) {
		if len(f.Sections) > 0 {
			wording = words.Section(f, section)
		}
		form := Form{Title: wording.Name, Description: wording.Description}
		for _, name := range section.Inputs {
			if in, ok := asked.Get(name); ok {
				form.Inputs = append(form.Inputs, parameter(words, f, name, in))
			}
		}
		if section.Summary != "" {
			form.Summary = &Summary{section.ID, section.Takes}
		}
		if form.Inputs != nil {
			wizard.Steps = append(wizard.Steps, form)
		}
	}
	names := rulebook.Namesakes{}
	for _, preset := range f.Content {
		values := map[string]any{}
		for name := range asked.All() {
			if value, ok := preset.Parameters[name]; ok {
				values[name] = value
			}
		}
		wording := words.Preset(f, preset)
		wizard.Presets = append(wizard.Presets, Preset{preset.ID, names.Claim(wording.Name), wording.Description, values})
	}
	return wizard
}

// parameter words an input of the constructor.
func parameter(words *rulebook.Translator, f *rulebook.Framework, name string, in *rulebook.Input) Input {
	input := control(words, f, nil, name, in)
	if swaps := f.Swappable(name); len(swaps) > 1 {
		input.Swaps = swaps
	}
	for _, preset := range f.Content {
		input.show(preset.Parameters[name], words.InputValue(f, nil, name, preset.Parameters[name]))
	}
	return input
}

// show notes the translation of a text that a box may start as.
func (input *Input) show(value, translated any) {
	text, isText := value.(string)
	if !isText || translated == value || input.Kind != "text" && input.Kind != "prose" {
		return
	}
	if input.Shown == nil {
		input.Shown = map[string]string{}
	}
	input.Shown[text] = rulebook.Show(translated)
}

// control words an input of an action or, where a is nil, of the constructor.
func control(
	words *rulebook.Translator, f *rulebook.Framework, a *rulebook.Action, name string, in *rulebook.Input,
) Input {
	wording := words.Input(f, a, name)
	input := Input{
		Name: name, Label: wording.Name, Description: wording.Description, Kind: "text", Value: in.DefaultValue,
		Min: in.Min, Max: in.Max, Integer: in.Integer, Roll: in.Roll,
	}
	input.Options = rulebook.TellApart(words.Options(f, a, name))
	if in.IsComputed() {
		input.Computed, input.Takes = true, in.OptionsFrom.Takes
	}
	input.Secret = f.InputSecrecy(a, name)
	if in.IsTarget() {
		input.Frameworks = in.OptionsFrom.Sheets
	}
	text, _ := in.DefaultValue.(string)
	switch {
	case in.Roll != "":
		input.Kind = "roll"
	case in.Type.Kind == rulebook.Array:
		input.Kind = "choices"
	case input.Options != nil || in.OptionsFrom != nil:
		input.Kind = "choice"
	case in.Type.Kind == rulebook.Number || in.Type.Kind == rulebook.Boolean:
		input.Kind = string(in.Type.Kind)
	case strings.Contains(text, "\n"):
		input.Kind = "prose"
	}
	input.show(in.DefaultValue, words.InputValue(f, a, name, in.DefaultValue))
	return input
}
