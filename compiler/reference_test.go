package compiler

import (
	"os"
	"regexp"
	"testing"
)

// The page names each file of its rulebook just before the block that holds it.
func TestTheReferencePagesRulebookCompiles(t *testing.T) {
	page, err := os.ReadFile("../docs/reference.md")
	if err != nil {
		t.Fatal(err)
	}
	files := folder{}
	waiting := []string{"manifest/project.json"}
	parts := regexp.MustCompile("`((?:schemas|rules|layouts)/\\w+\\.\\w+)`|(?s:```(?:json|ts)\n(.*?)```)")
	for _, part := range parts.FindAllStringSubmatch(string(page), -1) {
		if part[1] != "" {
			waiting = append(waiting, part[1])
		} else if len(waiting) > 0 {
			files[waiting[0]], waiting = part[2], waiting[1:]
		}
	}
	if result := files.compile(t); len(result.Diagnostics) > 0 || len(result.Model.Frameworks) != 3 {
		t.Errorf("%d Frameworks, and the diagnostics\n%s", len(result.Model.Frameworks), summary(result.Diagnostics))
	}
}
