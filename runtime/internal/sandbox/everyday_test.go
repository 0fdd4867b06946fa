package sandbox

import (
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/ledger"
)

func lines(t testing.TB, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

// The expected results are Node's: testdata/everyday.mjs writes them.
func TestEverydayCodeGivesNodesResults(t *testing.T) {
	results := lines(t, "testdata/everyday.jsonl")
	for i, rule := range lines(t, "testdata/everyday.txt") {
		var want ordered.Map[any]
		if err := json.Unmarshal([]byte(results[i]), &want); err != nil {
			t.Fatal(err)
		}
		h := newHost()
		p, problems := Compile(scriptOf(rule), h, Options{Wanted: everyKey})
		if problems != nil {
			t.Errorf("line %d: %+v", i+1, problems)
			continue
		}
		got, steps, abort := act(p, h)
		if abort != nil || !ledger.Equal(ledger.Object{{Key: "result", Value: got}}, want) {
			text, _ := json.Marshal(got)
			t.Errorf("line %d: %+v\n got           %s\nwant %s", i+1, abort, text, results[i])
		}
		if _, again, _ := act(p, h); again != steps {
			t.Errorf("line %d: took %d steps, then %d", i+1, steps, again)
		}
	}
}
