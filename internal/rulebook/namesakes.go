package rulebook

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Namesakes counts the uses of each name in a list.
type Namesakes map[string]int

// asDrawn is a name as a browser shows it.
func asDrawn(name string) string { return strings.Join(strings.Fields(norm.NFC.String(name)), " ") }

// Claim returns the name itself the first time, and after that "name (2)" and so on.
func (n Namesakes) Claim(name string) string {
	drawn := asDrawn(name)
	n[drawn]++
	if n[drawn] == 1 {
		return name
	}
	return n.Claim(fmt.Sprintf("%s (%d)", name, n[drawn]))
}

// TellApart changes the labels of options that read alike. Each gains its value where that
// reads otherwise than the label, and a number where that is still not enough.
func TellApart(options []Option) []Option {
	drawn, uses := make([]string, len(options)), make(Namesakes, len(options))
	for i, option := range options {
		drawn[i] = asDrawn(option.Label)
		uses[drawn[i]]++
	}
	if len(uses) == len(options) {
		return options
	}
	taken := make(Namesakes, len(options))
	for i, option := range options {
		if value := Show(option.Value); uses[drawn[i]] > 1 && asDrawn(value) != drawn[i] {
			option.Label += " (" + value + ")"
		}
		options[i].Label = taken.Claim(option.Label)
	}
	return options
}
