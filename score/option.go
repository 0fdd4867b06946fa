package score

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// Settings are the values of a game's options by id: a bool, a float64 or a choice's value.
// An option that is not among them has its default.
type Settings map[string]any

func (o Option) valueIn(settings Settings) any {
	if value, ok := o.accept(settings[o.ID]); ok {
		return value
	}
	return o.Default
}

// accept returns a value as the option keeps it. The choice "20" may be given as 20, and 20 as "20".
func (o Option) accept(value any) (any, bool) {
	switch o.Type {
	case "boolean":
		_, ok := value.(bool)
		return value, ok
	case "number":
		n, ok := value.(float64)
		return value, ok && !math.IsNaN(n) && !math.IsInf(n, 0)
	}
	i := slices.IndexFunc(o.Choices, func(c Choice) bool { return isScalar(value) && Text(c.Value) == Text(value) })
	if i < 0 {
		return nil, false
	}
	return o.Choices[i].Value, true
}

func (o Option) wanted() string {
	switch o.Type {
	case "boolean":
		return "true or false"
	case "number":
		return "a number"
	}
	values := make([]string, len(o.Choices))
	for i, choice := range o.Choices {
		values[i] = quote(choice.Value)
	}
	return "one of " + strings.Join(values, ", ")
}

// ParseOption reads an option's value as a person types it, or as [Text] writes it.
func (d *Definition) ParseOption(id, text string) (any, error) {
	var value any = text
	if i := d.optionIndex(id); i >= 0 {
		text = strings.TrimSpace(text)
		switch d.Options[i].Type {
		case "boolean":
			if on, ok := source.Boolean(text); ok {
				value = on
			}
		case "number":
			if n, err := strconv.ParseFloat(typedNumber(text), 64); err == nil {
				value = n
			}
		}
	}
	return d.setting(id, value)
}

func (d *Definition) setting(id string, value any) (any, error) {
	i := d.optionIndex(id)
	if i < 0 {
		if near := diag.Nearest(id, d.optionIDs()); near != "" {
			return nil, fmt.Errorf("%s has no option %q. Did you mean %q?", d.Name, id, near)
		} else if len(d.Options) > 0 {
			return nil, fmt.Errorf("%s has no option %q. Its options are %s.", d.Name, id, strings.Join(d.optionIDs(), ", "))
		}
		return nil, fmt.Errorf("%s has no option %q, nor any other.", d.Name, id)
	}
	kept, ok := d.Options[i].accept(value)
	if !ok {
		return nil, fmt.Errorf("The option %q must be %s, not %s.", id, d.Options[i].wanted(), quote(value))
	}
	return kept, nil
}

func (d *Definition) optionIndex(id string) int {
	return slices.IndexFunc(d.Options, func(o Option) bool { return o.ID == id })
}

func (d *Definition) optionIDs() []string {
	ids := make([]string, len(d.Options))
	for i, option := range d.Options {
		ids[i] = option.ID
	}
	return ids
}

func (d *Definition) value(id string, settings Settings) any {
	if i := d.optionIndex(id); i >= 0 {
		return d.Options[i].valueIn(settings)
	}
	return nil
}

// ActiveCategories lists the categories that are shown and counted under those settings.
// Where there is none, a round's score is one number.
func (d *Definition) ActiveCategories(settings Settings) []Category {
	return slices.DeleteFunc(slices.Clone(d.Categories), func(c Category) bool {
		return c.RequiresOption != "" && d.value(c.RequiresOption, settings) != true
	})
}

func isScalar(value any) bool {
	switch value.(type) {
	case string, float64, bool:
		return true
	}
	return false
}

// Text writes an option's value for a form or a command line.
func Text(value any) string {
	if n, ok := value.(float64); ok {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// quote writes a value for a message.
func quote(value any) string {
	switch value.(type) {
	case string:
		return fmt.Sprintf("%.60q", value)
	case nil:
		return "null"
	case float64, bool:
		return Text(value)
	}
	return "a list or an object"
}
