package scenario

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Encode writes the scenario as a file for an author to keep: a line for each key, each of the cast and each step.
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
		if string(key) == `"cast"` || string(key) == `"steps"` {
			text = appendLines(text, dec)
			continue
		}
		value, _ := dec.ReadValue()
		text = append(text, value...)
	}
	return append(text, "\n}\n"...), nil
}

// appendLines copies the next list or object, which is not empty, with each of its items on a line.
func appendLines(text []byte, dec *jsontext.Decoder) []byte {
	opening, _ := dec.ReadToken()
	isObject := opening.Kind() == '{'
	text = append(text, byte(opening.Kind()))
	for separator := "\n    "; dec.PeekKind() != '}' && dec.PeekKind() != ']'; separator = ",\n    " {
		text = append(text, separator...)
		if isObject {
			name, _ := dec.ReadValue()
			text = fmt.Appendf(text, "%s: ", []byte(name))
		}
		item, _ := dec.ReadValue()
		text = append(text, item...)
	}
	closing, _ := dec.ReadToken()
	return fmt.Appendf(text, "\n  %c", byte(closing.Kind()))
}
