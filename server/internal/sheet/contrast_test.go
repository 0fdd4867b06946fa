package sheet

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"fabled.example/fabledc/skin"
)

func TestPlainColorsAreThoseOfTheStyleSheet(t *testing.T) {
	styles, err := os.ReadFile("../../assets/base.css")
	if err != nil {
		t.Fatal(err)
	}
	for _, slot := range []string{"surface", "text", "primary"} {
		if rule := fmt.Sprintf("--%s: light-dark(%s, %s)", slot, plainColor(slot, skin.Light), plainColor(slot, skin.Dark)); !strings.Contains(string(styles), rule) {
			t.Errorf("base.css lacks %s", rule)
		}
	}
}
