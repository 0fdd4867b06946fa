package scenario

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Encode writes the scenario as a file for an author to keep: one key a line, and one step a line.
func (s *Scenario) Encode() ([]byte, error) {
	whole, err := json.Marshal(s, json.Deterministic(true), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true))
	if err != nil {
		return nil, err
	}
	// The tokens are the ones just written, so reading them cannot fail.
	dec := jsontext.NewDecoder(bytes.NewReader(whole))
	_, _ = dec.ReadToken()
	text := []byte("{")
	for separator := "\n  "; dec.PeekKind() == '"'; separator = ",\n  " {
		key, _ := dec.ReadValue()
		text = fmt.Appendf(text, "%s%s: ", separator, []byte(key))
		if string(key) != `"steps"` {
			value, _ := dec.ReadValue()
			text = append(text, value...)
			continue
		}
		_, _ = dec.ReadToken()
		for separator := "[\n    "; dec.PeekKind() == '{'; separator = ",\n    " {
			step, _ := dec.ReadValue()
			text = fmt.Appendf(text, "%s%s", separator, []byte(step))
		}
		text = append(text, "\n  ]"...)
	}
	return append(text, "\n}\n"...), nil
}
