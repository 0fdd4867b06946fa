package compiler

import (
	"os"
	"regexp"
	"testing"
)

func TestTheReferencePagesRulebooksCompile(t *testing.T) {
	compilePage(t, "../docs/reference.md", 3)
	compilePage(t, "../docs/reference/together.md", 2)
	compilePage(t, "../docs/reference/choices.md", 1)
}

// compilePage takes a page that names each file of its rulebook just before the block that holds it.
func compilePage(t *testing.T, name string, frameworks int) {
	page, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	files := folder{}
	waiting := []string{"manifest/project.json"}
	parts := regexp.MustCompile("`((?:schemas|rules|layouts|tables)/\\w+\\.\\w+)`|(?s:```(?:json|ts)\n(.*?)```)")
	for _, part := range parts.FindAllStringSubmatch(string(page), -1) {
		if part[1] != "" {
			waiting = append(waiting, part[1])
		} else if len(waiting) > 0 {
			files[waiting[0]], waiting = part[2], waiting[1:]
		}
	}
	if result := files.compile(t); len(result.Diagnostics) > 0 || len(result.Model.Frameworks) != frameworks {
		t.Errorf("%s has %d Frameworks, and the diagnostics\n%s", name, len(result.Model.Frameworks), summary(result.Diagnostics))
	}
}
