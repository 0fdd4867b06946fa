package explain

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the reference page")

func TestEveryTopicIsWhole(t *testing.T) {
	for _, code := range Codes() {
		topic := Lookup(code)
		if topic.Title == "" || strings.HasSuffix(topic.Title, ".") || topic.Advice == "" {
			t.Errorf("%s needs a title with no full stop, and advice", code)
		}
		if shown := len(topic.Wrong)+len(topic.Right)+len(topic.Both) > 0; shown != (topic.Command != "") {
			t.Errorf("%s needs either example files or the line \"example: none\"", code)
		}
	}
}

func TestPageIsCurrent(t *testing.T) {
	const name = "../../docs/reference/diagnostics.md"
	if *update {
		if err := os.WriteFile(name, []byte(Page()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(page), Page()); diff != "" {
		t.Errorf("run go test ./internal/explain -update\n%s", diff)
	}
}
