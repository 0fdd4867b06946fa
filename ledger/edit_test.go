package ledger_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"fabled.example/fabledc/internal/testkit/seeded"
	"fabled.example/fabledc/ledger"
)

// stored takes a change through JSON, and gives the bytes that it took there.
func stored(t interface{ Fatal(...any) }, from, to any) (change ledger.Change, size int) {
	data, err := json.Marshal(ledger.Change{Op: ledger.Set, Old: ledger.Value{Any: from}, New: ledger.Value{Any: to}})
	if err == nil {
		err = json.Unmarshal(data, &change)
	}
	if err != nil {
		t.Fatal(err)
	}
	return change, len(data)
}

func notes(first, last int) (list []any) {
	for i := first; i <= last; i++ {
		list = append(list, fmt.Sprintf("%095d", i))
	}
	return list
}

func TestASmallChangeToALongValueIsStoredSmall(t *testing.T) {
	text := strings.Repeat("é", 50_000)
	var tally ledger.Object
	for _, note := range notes(1, 2000) {
		tally = append(tally, ledger.Member{Key: note.(string), Value: 1.0})
	}
	books := func(n int) any {
		return ledger.Object{{Key: "diary", Value: notes(1, n)}, {Key: "debts", Value: []any{notes(1, n)}}}
	}
	for name, values := range map[string][2]any{
		"append":         {notes(1, 1999), notes(1, 2000)},
		"prepend":        {notes(2, 2000), notes(1, 2000)},
		"keep the last":  {notes(1, 2000), notes(2, 2001)},
		"two apart":      {notes(1, 2000), slices.Concat(notes(1, 9), notes(11, 1500), notes(1502, 2000))},
		"text":           {text + "é" + text, text + "è" + text},
		"one more key":   {tally[:1999], tally},
		"lists in lists": {books(1999), books(2000)},
	} {
		if _, size := stored(t, values[0], values[1]); size > 512 {
			t.Errorf("%s takes %d bytes", name, size)
		}
	}
}

func TestEditsFitOnlyTheValueThatTheyCameFrom(t *testing.T) {
	change, _ := stored(t, notes(1, 50), notes(1, 49))
	for _, other := range []any{notes(2, 51), notes(1, 3), "text", ledger.Object{}, nil} {
		if _, ok := change.Result(other); ok {
			t.Errorf("they fit %.20v", other)
		}
	}
}

func randomValue(t *rapid.T, depth int) any {
	switch rapid.IntRange(0, 1+2*min(depth, 1)).Draw(t, "kind") {
	case 0:
		return float64(rapid.IntRange(0, 2).Draw(t, "number"))
	case 1:
		return strings.Repeat(rapid.StringOfN(rapid.RuneFrom([]rune("aéè𝄞")), 0, 4, -1).Draw(t, "text"), 100)
	case 2:
		list := []any{}
		for range rapid.IntRange(0, 8).Draw(t, "items") {
			list = append(list, randomValue(t, depth-1))
		}
		return list
	}
	object := ledger.Object{}
	for range rapid.IntRange(0, 8).Draw(t, "members") {
		object.Set(rapid.SampledFrom([]string{"a", "b", "c", "0"}).Draw(t, "key"), randomValue(t, depth-1))
	}
	return object
}

// altered is a value with a few parts changed, put in or taken out.
func altered(t *rapid.T, value any) any {
	switch value := value.(type) {
	case string:
		runes := []rune(value)
		at := rapid.IntRange(0, len(runes)).Draw(t, "at")
		return string(runes[:at]) + rapid.SampledFrom([]string{"", "è", "𝄟"}).Draw(t, "typed") + string(runes[min(at+1, len(runes)):])
	case []any:
		list := []any{}
		for _, item := range value {
			choices := [][]any{{item}, {item}, {altered(t, item)}, {}, {item, 7.0}}
			list = append(list, rapid.SampledFrom(choices).Draw(t, "item")...)
		}
		return list
	case ledger.Object:
		object := ledger.Object{}
		for key, member := range value.All() {
			if rapid.IntRange(0, 5).Draw(t, "kept") < 5 {
				object.Set(key, altered(t, member))
			}
		}
		return object
	}
	return value
}

func TestAnyStoredChangeReplaysAndReverts(t *testing.T) {
	shortened := 0
	seeded.Check(t, func(t *rapid.T) {
		from := []any{randomValue(t, 2), randomValue(t, 2), randomValue(t, 2)}
		to := altered(t, from)
		change, _ := stored(t, from, to)
		shortened += min(len(change.Edits), 1)
		if got, ok := change.Result(from); !ok || !ledger.Equal(got, to) {
			t.Fatalf("%+v gives %v, not %v", change, got, to)
		}
		if got, ok := ledger.Revert([]ledger.Change{change})[0].Result(to); !ok || !ledger.Equal(got, from) {
			t.Fatalf("%+v reverts to %v, not %v", change, got, from)
		}
	})
	if shortened < 5 {
		t.Errorf("only %d changes had edits", shortened)
	}
}
