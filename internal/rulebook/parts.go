package rulebook

import (
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/ledger"
)

// A Part is a stretch of a filled template. A page that is given the parts can write each number
// in its reader's way, and keep each value from reordering the words around it.
type Part struct {
	Text string `json:"text"`
	Kind string `json:"kind,omitempty" enum:"value,number" doc:"Missing for the template's own words."`

	Secret ledger.Secrecy `json:"secret,omitzero" enum:"owner,gm" doc:"That of its sentence."`
}

// Parts is [Fill] in parts. show gives a placeholder's value, and its text.
func Parts(template string, show func(name string) (value any, text string)) []Part {
	var parts []Part
	for template != "" {
		before, name, rest, found := cutPlaceholder(template)
		if before != "" {
			parts = append(parts, Part{Text: before})
		}
		if found {
			value, text := show(name)
			part := Part{Text: text, Kind: "value"}
			if _, isNumber := value.(float64); isNumber {
				part.Kind = "number"
			}
			parts = append(parts, part)
		}
		template = rest
	}
	return parts
}

// LineParts is [LineText] in parts.
func LineParts(line ledger.Line) []Part {
	var parts []Part
	for i, sentence := range line {
		first := len(parts)
		if i > 0 {
			parts = append(parts, Part{Text: " "})
		}
		parts = append(parts, Parts(sentence.Template, func(name string) (any, string) {
			value, _ := sentence.Values.Get(name)
			return value, diag.Printable(showInSentence(value))
		})...)
		for j := first; j < len(parts); j++ {
			parts[j].Secret = sentence.Secret
		}
	}
	return parts
}

// Join gives the text that parts make up.
func Join(parts []Part) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text)
	}
	return text.String()
}

// IfDecimal returns the parts if a number among them has decimals, and otherwise nil: their text then suits every reader.
func IfDecimal(parts []Part) []Part {
	for _, part := range parts {
		if part.Kind == "number" && strings.Contains(part.Text, ".") {
			return parts
		}
	}
	return nil
}

// cutPlaceholder splits a template at its first placeholder. Where there is none, before is all of it.
func cutPlaceholder(template string) (before, name, rest string, found bool) {
	before, after, _ := strings.Cut(template, "{")
	name, rest, closed := strings.Cut(after, "}")
	if !closed || strings.Contains(name, "{") {
		return template, "", "", false
	}
	return before, name, rest, true
}
