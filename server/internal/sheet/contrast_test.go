package sheet

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"fabled.example/fabledc/skin"
)

func TestPlainColorsAreThoseOfTheStyleSheet(t *testing.T) {
	styles, err := os.ReadFile("../../assets/base.css")
	if err != nil {
		t.Fatal(err)
	}
	for _, slot := range []string{"surface", "text", "primary"} {
		light, dark := plainColor(slot, skin.Light), plainColor(slot, skin.Dark)
		var got []string
		for _, match := range regexp.MustCompile(`--`+slot+`: (#\w+)`).FindAllSubmatch(styles, -1) {
			got = append(got, string(match[1]))
		}
		// Dark is set for the visitor's scheme, and again for an element's own.
		if want := []string{light, dark, dark}; !slices.Equal(got, want) {
			t.Errorf("base.css sets --%s to %v, want %v", slot, got, want)
		}
	}
}
