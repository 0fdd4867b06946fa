package explain

import (
	"strings"
	"testing"
)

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
