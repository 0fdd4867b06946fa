package skin

import (
	"regexp"
	"strings"
	"sync"

	"github.com/mazznoer/csscolorparser"
)

const maxColorLength = 100

// colorSyntax is narrower than the parser's, which also takes names, other
// functions and forms that browsers refuse.
var colorSyntax = sync.OnceValue(func() *regexp.Regexp {
	const (
		number = `[+-]?(?:\d+(?:\.\d+)?|\.\d+)`
		either = number + `%?`
		comma  = ` *, *`
		commas = `(?:(?:` + number + comma + `){2}` + number + `|(?:` + number + `%` + comma + `){2}` + number + `%)` +
			`(?:` + comma + either + `)?`
		spaces = either + ` +` + either + ` +` + either + `(?: */ *` + either + `)?`
	)
	return regexp.MustCompile(`^(?i:rgba?)\( *(?:` + commas + `|` + spaces + `) *\)$`)
})

func isColor(text string) bool {
	if n := len(text) - 1; n > 0 && text[0] == '#' {
		return (n == 3 || n == 4 || n == 6 || n == 8) && only(text[1:], hexDigits+"ABCDEF")
	}
	return len(text) <= maxColorLength && colorSyntax().MatchString(text)
}

// MinContrast is the least ratio that WCAG 2 level AA allows for body text.
const MinContrast = 4.5

// Contrast is the WCAG 2 ratio, from 1 to 21, of text on a background. A translucent
// background lies on white, or in Dark mode on black. ok is false unless both are colours.
func Contrast(text, background string, mode Mode) (ratio float64, ok bool) {
	page := csscolorparser.Color{R: 1, G: 1, B: 1, A: 1}
	if mode == Dark {
		page = csscolorparser.Color{A: 1}
	}
	back, backOK := paint(background, page)
	front, frontOK := paint(text, back)
	if !backOK || !frontOK {
		return 0, false
	}
	a, b := luminance(front)+0.05, luminance(back)+0.05
	return max(a, b) / min(a, b), true
}

// paint gives the opaque colour that shows where text is painted on an opaque one.
func paint(text string, under csscolorparser.Color) (csscolorparser.Color, bool) {
	if !isColor(text) {
		return under, false
	}
	text = strings.Replace(strings.Join(strings.Fields(text), " "), " )", ")", 1) // the parser refuses a space there
	c, err := csscolorparser.Parse(text)
	c = c.Clamp()
	mix := func(top, bottom float64) float64 { return top*c.A + bottom*(1-c.A) }
	return csscolorparser.Color{R: mix(c.R, under.R), G: mix(c.G, under.G), B: mix(c.B, under.B), A: 1}, err == nil
}

func luminance(c csscolorparser.Color) float64 {
	linear := c.LinearRgb()
	return 0.2126*linear[0] + 0.7152*linear[1] + 0.0722*linear[2]
}
