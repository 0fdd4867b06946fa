package skin

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fabled.example/fabledc/internal/prose"
)

// A Type says which values a slot takes.
type Type string

// The types. Values are a bool for Boolean, a float64 for Number and Range, and otherwise a string.
const (
	Color   Type = "color"
	Image   Type = "image"
	Audio   Type = "audio"
	Video   Type = "video"
	Boolean Type = "boolean"
	Number  Type = "number"
	Range   Type = "range"
	List    Type = "list"
)

var typeNames = []string{"color", "image", "audio", "video", "boolean", "number", "range", "list"}

// IsAsset reports whether t is Image, Audio or Video.
func (t Type) IsAsset() bool { return t == Image || t == Audio || t == Video }

// A Slot is one thing that presets may set.
type Slot struct {
	Key         string // letters, digits, _ and -
	Type        Type
	Name        string // for people; may be empty
	Description string
	Min, Max    float64  // of a Range
	Step        float64  // of a Range's control, or 0; values need not keep to it
	Values      []string // of a List
}

// Check says why a layer may not give the slot that value, or returns nil.
// A colour or asset that passes holds no double quote, angle bracket or control character.
func (s Slot) Check(value any, layer Layer) error {
	_, err := s.accept(value, layer)
	return err
}

// accept is Check, and also gives the asset that the value names, if it is one.
func (s Slot) accept(value any, layer Layer) (Asset, error) {
	text, isText := value.(string)
	n, isNumber := value.(float64)
	_, isBoolean := value.(bool)
	var err error
	switch {
	case s.Type.IsAsset() && isText:
		return s.Type.asset(text, layer)
	case s.Type.IsAsset():
		err = errors.New("it must be the address of a file, in double quotes")
	case s.Type == Color && !isColor(text):
		err = errors.New(`a colour is hex of 3, 4, 6 or 8 digits, as in "#2f6640", or rgb() or rgba(), as in "rgb(47, 102, 64)"`)
	case s.Type == Boolean && !isBoolean:
		err = errors.New("it must be true or false, without quotes")
	case (s.Type == Number || s.Type == Range) && (!isNumber || math.IsNaN(n) || math.IsInf(n, 0)):
		err = errors.New("it must be a number, without quotes or a unit")
	case s.Type == Range && (n < s.Min || n > s.Max):
		err = fmt.Errorf("it must be from %v to %v", s.Min, s.Max)
	case s.Type == List && (!isText || !slices.Contains(s.Values, text)):
		err = fmt.Errorf("it must be one of %s", prose.Cut(strings.Join(s.Values, ", "), 200))
	}
	return Asset{}, err
}
