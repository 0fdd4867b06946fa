package sandbox

import (
	"errors"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"fabled.example/fabledc/ledger"
)

func TestRunawaysStopAtALineOfTheRule(t *testing.T) {
	for _, rule := range lines(t, "testdata/runaways.txt") {
		h, script := newHost(), scriptOf(rule)
		p := mustCompile(t, script, h)
		vm := p.Acquire(h, Budget/5)
		_, err := vm.Call(0, ledger.Root)
		var abort *Abort
		if !errors.As(err, &abort) || abort.Code != CodeOverBudget || abort.Offsets[0] < strings.Index(script, rule) {
			t.Errorf("%s: got %#v", rule, err)
		}
		if vm.Release(); len(p.pool.kept) > 0 {
			t.Errorf("%s: the VM was kept", rule)
		}
	}
}

// BenchmarkRunaway shows the time to stop each line of runaways.txt, and the most memory that the heap and stacks took.
func BenchmarkRunaway(b *testing.B) {
	for i, rule := range lines(b, "testdata/runaways.txt") {
		b.Run(strconv.Itoa(i+1), func(b *testing.B) {
			h := newHost()
			p := mustCompile(b, scriptOf(rule), h)
			debug.FreeOSMemory()
			for b.Loop() {
				if _, _, abort := act(p, h); abort == nil || abort.Code != CodeOverBudget {
					b.Fatal(abort)
				}
			}
			var m runtime.MemStats
			runtime.ReadMemStats(&m)
			b.ReportMetric(float64(m.HeapSys-m.HeapReleased+m.StackSys)/1e6, "peak-MB")
		})
	}
}

var heavyRules = map[string]string{
	"table": `return table.rows("gear").filter((row) => row.weight > 2 && row.name.startsWith("item")).length`,
	"index": `var BY = Object.fromEntries(table.rows("gear").map((row) => [row.name, row])); @@ return BY.item7.weight`,
	"turns": `const seen = new Map(), log = []; let text = "";
		for (let i = 0; i < 10000; i++) {
			const hit = { turn: i, damage: math.max(0, dice.roll("1d6") + math.floor((element.var(self, "str") - 10) / 2)) };
			seen.set(hit.damage, (seen.get(hit.damage) ?? 0) + 1);
			log.push(` + "`turn ${i}: ${hit.damage}`" + `);
			text += i % 2 ? "x" : "-";
			ledger.add(self, "hp", [1, 2].some((n) => n === hit.damage) ? 1 : -1);
		}
		return text.length + log.length`,
	"inventory": `const items = element.children(self, "pack").map((ref, i) => ({ ref, name: element.var(ref, "name") + i * 37 % 500, tags: element.var(ref, "tags") }));
		items.sort((a, b) => a.name < b.name ? -1 : 1);
		const names = items.map((item) => item.name), distinct = names.filter((name, i) => names.indexOf(name) === i);
		ledger.set(self, "list", items.reduce((all, item) => [...all, { name: item.name }], []));
		return distinct.join(", ").length`,
}

func heavyHost() *testHost {
	h := newHost()
	h.pack, h.table = 500, newTable(50_000)
	return h
}

// The host charges on top of these, so they must leave it room.
func TestHeavyRulesFitTheBudget(t *testing.T) {
	h := heavyHost()
	for name, rule := range heavyRules {
		p := mustCompile(t, scriptOf(rule), h)
		_, cold, abort := act(p, h)
		_, warm, _ := act(p, h)
		t.Log(name, cold)
		if abort != nil || cold > Budget*5/6 || warm != cold {
			t.Errorf("%s: %v after %d steps, then %d", name, abort, cold, warm)
		}
	}
}

func TestLimitsAtTheirEdges(t *testing.T) {
	for _, c := range []struct {
		rule string
		most int
	}{
		{`"x".repeat(N)`, maxText},
		{`"x".repeat(N - 1) + "x"`, maxText},
		{`Array(N)`, maxItems},
		{`Array(N - 1).push(1)`, maxItems},
		{`[][N] = 1`, maxGap},
	} {
		for _, n := range []int{c.most, c.most + 1} {
			h := newHost()
			_, _, abort := act(mustCompile(t, scriptOf(strings.Replace(c.rule, "N", strconv.Itoa(n), 1)), h), h)
			if (abort == nil) != (n == c.most) {
				t.Errorf("%s with %d: %v", c.rule, n, abort)
			}
		}
	}
}

func TestTheBudgetIsExactAndSharedWithTheHost(t *testing.T) {
	h := newHost()
	p := mustCompile(t, scriptOf(`for (let i = 0; i < 9; i++) ledger.add(self, "hp", 1)`), h)
	_, steps, _ := act(p, h)
	for _, hostSteps := range []int{5, 6} {
		vm := p.Acquire(h, steps+5)
		if err := vm.Charge(hostSteps); err != nil {
			t.Fatal(err)
		}
		if _, err := vm.Call(0, ledger.Root); (err == nil) != (hostSteps == 5) || vm.Charge(1) == nil {
			t.Errorf("after %d steps of the host's: %v", hostSteps, err)
		}
		vm.Release()
	}
}

func TestWatchdog(t *testing.T) {
	h := newHost()
	vm := mustCompile(t, scriptOf(`for (;;);`), h).Acquire(h, Budget)
	vm.started = time.Now().Add(-watchdogTime)
	_, err := vm.Call(0)
	if abort := (*Abort)(nil); !errors.As(err, &abort) || abort.Code != "rule-watchdog" {
		t.Errorf("got %#v", err)
	}
}
