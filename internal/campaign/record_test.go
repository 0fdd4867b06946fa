package campaign

import (
	"testing"

	"github.com/go-json-experiment/json"
)

func TestEntriesStoreASheetsAccessInOneForm(t *testing.T) {
	const wanted = `{"a":{"owners":["ana"],"readers":["*"],"seen":true,"removed":true},"b":{}}`
	then := accesses{
		"a": {Owners: group{"ana"}, Readers: group{everyMember}, Seen: true, Removed: true, discarded: true, veiled: 7},
		"b": {},
	}
	if stored, err := json.Marshal(then, json.Deterministic(true)); string(stored) != wanted {
		t.Errorf("stored as %s (%v), wanted %s", stored, err, wanted)
	}
}
