package campaign

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// A mismatch is a way in which the store is not what its ledger leads to.
type mismatch struct{ error }

func mismatchf(format string, args ...any) error { return mismatch{fmt.Errorf(format, args...)} }

// compare gives a mismatch that names the first place at which two values differ as JSON, or nil.
func compare(stored, replayed any) error {
	was, wasErr := json.Marshal(stored, json.Deterministic(true))
	is, isErr := json.Marshal(replayed, json.Deterministic(true))
	if err := cmp.Or(wasErr, isErr); err != nil {
		return mismatch{err}
	} else if bytes.Equal(was, is) {
		return nil
	}
	var a, b any
	if err := cmp.Or(json.Unmarshal(was, &a), json.Unmarshal(is, &b)); err != nil {
		return mismatch{err}
	}
	return compareAt("", a, b)
}

func compareAt(path string, stored, replayed any) error {
	a, b := membersOf(stored), membersOf(replayed)
	if a == nil && b == nil && stored == replayed {
		return nil
	}
	if a == nil || b == nil {
		was, _ := json.Marshal(stored, json.Deterministic(true))
		is, _ := json.Marshal(replayed, json.Deterministic(true))
		return mismatchf("%s is stored as %.200s, and replays as %.200s", strings.TrimPrefix(path, "."), was, is)
	}
	for _, key := range union(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b))) {
		if err := compareAt(path+"."+key, a[key], b[key]); err != nil {
			return err
		}
	}
	return nil
}

// membersOf gives an object's members or a list's items, and nil for a scalar.
func membersOf(value any) map[string]any {
	found, _ := value.(map[string]any)
	if list, ok := value.([]any); ok {
		found = map[string]any{}
		for i, item := range list {
			found[fmt.Sprint(i)] = item
		}
	}
	return found
}
