package display

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/skin"
)

// A Fault is something in a skin layer that cannot be used.
type Fault struct {
	Preset  string    `json:"preset"`
	Slot    string    `json:"slot" doc:"The slot or key at fault; empty if it is the whole preset."`
	Code    diag.Code `json:"code"`
	Message string    `json:"message"`
	Near    string    `json:"near,omitempty"`
	Old     bool      `json:"old" doc:"The stored layer has this fault already, so it does not stop a save."`

	file string
}

// tryLayer merges presets as one of the layers, and says where in them each mistake is.
func tryLayer(bundled *skin.Skin, files [skin.Site + 1]skin.File, layer skin.Layer, presets string) (*skin.Stack, []Fault) {
	files[layer] = layerFile(layer, presets)
	var lines []jsontext.Pointer
	files[layer].Data, lines = spread(files[layer].Data)
	stack, diags := bundled.Stack(files[skin.Team], files[skin.Site])
	var faults []Fault
	for _, d := range diags {
		f := Fault{Code: d.Code, Message: d.Message, Near: d.Near, file: d.At.Path}
		if d.At.Path == layer.String() && d.At.Line < len(lines) {
			path := append(slices.Collect(lines[d.At.Line].Tokens()), "", "", "")
			f.Preset, f.Slot = path[1], path[2]
		}
		if d.Severity == diag.Error {
			faults = append(faults, f)
		}
	}
	return stack, faults
}

// slotDepth is that of a slot in {"presets": {"day": {"slot": …}}}.
const slotDepth = 3

// spread gives each member of valid JSON a line of its own, and lists the JSON pointer of each line by its
// number. A diagnostic has only a line, and this leads from that to a preset and a slot.
func spread(data jsontext.Value) (jsontext.Value, []jsontext.Pointer) {
	_ = data.Format(jsontext.WithIndent(""))
	lines := []jsontext.Pointer{"", ""}
	tokens := jsontext.NewDecoder(bytes.NewReader(data))
	var at jsontext.Pointer
	for start := int64(0); ; start = tokens.InputOffset() {
		if _, err := tokens.ReadToken(); err != nil {
			return data, lines
		}
		if tokens.StackDepth() <= slotDepth {
			at = tokens.StackPointer()
		}
		if slices.Contains(data[start:tokens.InputOffset()], '\n') {
			lines = append(lines, at)
		}
	}
}

// markOld marks the faults that were known before. Those of a lower layer are not this one's concern.
func markOld(faults, known []Fault, layer skin.Layer) []Fault {
	for i, f := range faults {
		faults[i].Old = slices.Contains(known, f)
	}
	return slices.DeleteFunc(faults, func(f Fault) bool { return f.Old && f.file != layer.String() })
}

// refusal words the first new fault, or returns nil.
func refusal(faults []Fault) error {
	fresh := slices.DeleteFunc(slices.Clone(faults), func(f Fault) bool { return f.Old })
	if len(fresh) == 0 {
		return nil
	}
	first := fresh[0]
	p := campaign.BadInput(first.Slot, "%s", first.Message)
	p.Code, p.Near = string(first.Code), first.Near
	if first.Slot != "" {
		p.Detail += fmt.Sprintf(" It is in the preset %s.", rulebook.Quote(first.Preset))
	}
	if len(fresh) > 1 {
		p.Detail += fmt.Sprintf(" It is the first of %d mistakes.", len(fresh))
	}
	p.Detail += " Nothing was saved."
	return p
}
