package sandbox

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestProbesChangeNoResultAndNoStepCount(t *testing.T) {
	deep := []string{
		`const f = (n) => n ? 1 + f(n - 1) : element.var(self, "hp"); return f(300)`,
		`function f(n) { if (n >= 0) for (const x of [n]) return f(x + 1); } return f(0)`,
		`let n = 0; while (true) n += n > 5 ? 1 : 2;`,
	}
	for _, rule := range append(lines(t, "testdata/everyday.txt"), deep...) {
		probed, problems := Compile(scriptOf(rule), newHost(), Options{Wanted: everyKey, Probes: new(Probes)})
		if problems != nil {
			t.Fatalf("%s\n%+v", rule, problems)
		}
		want, wantSteps, wantAbort := act(mustCompile(t, scriptOf(rule), newHost()), newHost())
		got, steps, abort := act(probed, newHost())
		if diff := cmp.Diff([]any{want, wantSteps, wantAbort}, []any{got, steps, abort}); diff != "" {
			t.Errorf("%s\n%s", rule, diff)
		}
	}
}

func TestProbesCountWhatRuns(t *testing.T) {
	script := scriptOf(`function atLoad() { return 7 } var seven = atLoad(); @@
		let n = 0; for (const x of [1, 2, 3]) if (x > 5) n--; else n += x > 1 ? 10 : 20;
		switch (n) { case 0: throw 1; default: [].map((y) => y * 2) } return n`)
	probes := new(Probes)
	p, _ := Compile(script, newHost(), Options{Wanted: everyKey, Probes: probes})
	held := p.Acquire(newHost(), Budget) // so that a second VM runs the top level
	defer held.Release()
	if _, _, abort := act(p, newHost()); abort != nil {
		t.Fatal(abort)
	}
	got := map[string]int{}
	for i, offset := range probes.Offsets {
		got[strings.TrimSpace(script[offset:offset+8])] = probes.Hits(i)
	}
	want := map[string]int{
		"return 7": 1, "let n =": 1, "for (con": 1, "x > 5) n": 3, "n--; els": 0, "n += x >": 3, "10 : 20;": 2, "20;\n\t\tsw": 1,
		"switch (": 1, "throw 1;": 0, "[].map((": 1, "y * 2) }": 0, "return n": 1,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
