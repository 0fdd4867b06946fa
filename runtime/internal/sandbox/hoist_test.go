package sandbox

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWhatIsMadeOnceBehavesAsIfMadeEachTime(t *testing.T) {
	for rule, want := range map[string]any{
		`const times = (n) => [1].map((x) => x * n)[0]; return [times(2), times(3)]`:                           []any{2.0, 3.0},
		`const times = (n) => [[1]].map((xs) => xs.map((x) => x * n)).join(); return times(2) + times(3)`:      "23",
		`function own() { return [1].map(() => this.n)[0] } @@ return own.call({ n: 4 }) + own.call({ n: 5 })`: 9.0,
		`var TWO = 2; function twice(n) { return n * TWO } @@ return [1, 2].map((n) => twice(n))`:              []any{2.0, 4.0},
		`const own = { map: (f) => f }, get = () => own.map(() => 1); return get() === get()`:                  false,
		`const has = (n) => [n, 2].includes(1); return [has(1), has(0), ["a"].includes("a")]`:                  []any{true, false, true},
	} {
		h := newHost()
		if got, _, abort := act(mustCompile(t, scriptOf(rule), h), h); !cmp.Equal(got, want) {
			t.Errorf("%s: got %v, %v", rule, got, abort)
		}
	}
}

func TestAFunctionThatIsMadeOnceKeepsNoState(t *testing.T) {
	h := newHost()
	p := mustCompile(t, scriptOf(`return { ["m" + "ap"]: (f) => f.n = (f.n ?? 0) + 1 }.map(() => 0)`), h)
	for range 2 {
		if got, _, abort := act(p, h); got != 1.0 && abort == nil {
			t.Errorf("kept the count %v", got)
		}
	}
}

func TestKeysLeaveInJavaScriptsOrder(t *testing.T) {
	h := newHost()
	got, _, abort := act(mustCompile(t, scriptOf(`function f() {} @@
		return [{ b: 1, 2: 1, 1: 1 }, { é: 1, aé: 1 }, { constructor: 1 }, Math, f.prototype, (function () {}).prototype, new Error("x")]`), h), h)
	var keys [][]string
	for _, o := range got.([]any) {
		keys = append(keys, append([]string{}, o.(interface{ Keys() []string }).Keys()...))
	}
	if diff := cmp.Diff([][]string{{"1", "2", "b"}, {"é", "aé"}, {"constructor"}, {}, {}, {}, {}}, keys); diff != "" {
		t.Error(diff, abort)
	}
}
