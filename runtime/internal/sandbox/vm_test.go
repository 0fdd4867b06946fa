package sandbox

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/dop251/goja"
	"github.com/google/go-cmp/cmp"

	"fabled.example/fabledc/ledger"
)

func TestBindings(t *testing.T) {
	h := newHost()
	h.fields["odd"] = ledger.Object{{Key: "__proto__", Value: ledger.Object{{Key: "x", Value: 1.0}}}}
	got, _, abort := act(mustCompile(t, scriptOf(`
		var FIRST = table.get("gear", "item0"), COUNT = table.rows("gear").length; console.log("loading"); @@
		const pack = element.children(self, "pack"), lamp = element.child(self, "lamp"), rows = table.rows("gear");
		element.var(self, "tags").push("lost");
		ledger.detach(ledger.attach(self, "pack", "lamp", { oil: 1, none: undefined }));
		report("hits for {damage}", { damage: 3 });
		const loop = [act]; loop.push(loop);
		console.log(undefined, new Map([[1, self]]), loop);
		const odd = element.base(self, "odd");
		return [
			[element.parent(lamp) === self, element.parent(self), pack.includes(lamp), new Map([[lamp, 1]]).get(pack[0]), element.framework(lamp), lamp],
			[dice.roll("1d6"), dice.faces("2d6"), math.clamp(9, 1, 5), 1 / 0, element.var(self, "tags"), odd, odd.x],
			[COUNT, rows[0] === FIRST, rows.indexOf(table.roll("gear")), table.has("gear", "item2"), table.has("gear", null), Array.isArray(rows), "name" in FIRST],
			[FIRST, { ...rows[2], weight: 9 }, Object.entries(FIRST), rows.toSorted((a, b) => b.weight - a.weight)[0].name, [...rows].length, rows.slice(1).concat(rows).length],
		]`), h), h)
	if abort != nil {
		t.Fatal(abort)
	}
	row := func(name string, weight float64) ledger.Object {
		return ledger.Object{{Key: "name", Value: name}, {Key: "weight", Value: weight}}
	}
	want := []any{
		[]any{true, nil, true, 1.0, "f2", ledger.ID(2)},
		[]any{4.0, []any{6.0, 1.0}, 5.0, math.Inf(1), []any{"a", "b"}, h.fields["odd"], nil},
		[]any{3.0, true, 1.0, true, false, true, true},
		[]any{row("item0", 0), row("item2", 9), []any{[]any{"name", "item0"}, []any{"weight", 0.0}}, "item2", 3.0, 5.0},
	}
	said := []any{
		"loading", "pack", "lamp", ledger.Object{{Key: "oil", Value: 1.0}}, ledger.ID(9),
		"hits for {damage}", ledger.Object{{Key: "damage", Value: 3.0}},
		"undefined", []any{[]any{1.0, ledger.Root}}, []any{"(a function)", "(itself)"},
	}
	if diff := cmp.Diff([]any{want, said}, []any{got, h.said}); diff != "" {
		t.Error(diff)
	}
}

func TestNegativeZeroLeavesAsZero(t *testing.T) {
	h := newHost()
	if got, _, _ := act(mustCompile(t, scriptOf(`return math.round(-0.4)`), h), h); math.Signbit(got.(float64)) {
		t.Error(got)
	}
}

func TestARefusalKeepsTheVMAndLeavesNoTrace(t *testing.T) {
	h := newHost()
	p := mustCompile(t, scriptOf(`for (const x of [1]) [2, 1].sort(() => [0].map(() => element.var(self, "hp") < 0 && refuse("no"))); return 7`), h)
	first := p.pool.kept[0]
	_, before, _ := act(p, h)
	h.fields["hp"] = -1.0
	for range 2 * maxFrames {
		if _, _, abort := act(p, h); !errors.Is(abort, errRefused) {
			t.Fatal(abort)
		}
	}
	h.fields["hp"] = 1.0
	if got, after, abort := act(p, h); got != 7.0 || after != before || abort != nil || p.pool.kept[0] != first || first.stack.calls()+first.stack.slots() != 0 {
		t.Errorf("got %v, %v in %d steps, against %d", got, abort, after, before)
	}
}

// derive makes each unknown field a nested Call of act, with the field's name as a number.
func derive(vm *VM, h *testHost, each func(steps int)) {
	h.derived = func(field string) (any, error) {
		n, _ := strconv.ParseFloat(field, 64)
		before := vm.Used()
		result, err := vm.Call(0, n)
		each(vm.Used() - before)
		return result, err
	}
}

func TestNestedCallsHaveTheirOwnDepthAndSteps(t *testing.T) {
	h := newHost()
	p := mustCompile(t, scriptOf(`function dig(n, then) { return n ? dig(n - 1, then) : then() } @@
		if (self === 0) return dig(850, () => 0);
		return dig(20, () => 1 + element.var(element.var(ROOT(), "me"), String(self - 1)))`+"\n}\nfunction ROOT() { return table.get('gear', 'item0').weight"), h)
	(*h.table)[0][1].Value, h.fields["me"] = ledger.Root, ledger.Root
	vm := p.Acquire(h, Budget)
	var steps []int
	derive(vm, h, func(n int) { steps = append(steps, n) })
	if got, err := vm.Call(0, 200.0); got != 200.0 {
		t.Fatal(got, err)
	}
	if _, err := h.derived("0"); err != nil || steps[len(steps)-1] != steps[0] {
		t.Errorf("%v: %d steps when nested, %d when not", err, steps[0], steps[len(steps)-1])
	}
}

func TestOnlyAFaultInANestedCallDiscardsTheVM(t *testing.T) {
	for ending, kept := range map[string]int{`refuse("No.")`: 1, `throw 1`: 0} {
		h := newHost()
		p := mustCompile(t, scriptOf(`if (self === 0) { `+ending+` } return [1].map(() => element.var(self, "0"))`), h)
		vm := p.Acquire(h, Budget)
		derive(vm, h, func(int) {})
		_, err := vm.Call(0, ledger.Root)
		vm.Release()
		if err == nil || len(p.pool.kept) != kept || vm.stack.calls()+vm.stack.slots()+len(vm.hostArgs) != 0 {
			t.Errorf("%s: %v, and %d VMs are kept", ending, err, len(p.pool.kept))
		}
	}
}

func TestANestedFaultListsItsOwnPlacesFirst(t *testing.T) {
	for _, fault := range []string{"throw 1", "self.a.b"} {
		h, script := newHost(), scriptOf(`if (self === 0) { `+fault+` } return element.var(self, "0")`)
		vm := mustCompile(t, script, h).Acquire(h, Budget)
		derive(vm, h, func(int) {})
		_, err := vm.Call(0, ledger.Root)
		abort, outer := err.(*Abort), strings.Index(script, "element.var") //nolint:errorlint // Call promises this type
		if len(abort.Offsets) != 2 || abort.Offsets[0] >= outer || abort.Offsets[1] != outer || abort.Code == "" || abort.Cause != nil {
			t.Errorf("got %#v", abort)
		}
	}
}

func TestAPanicInTheHostEndsOnlyTheCall(t *testing.T) {
	h := newHost()
	h.derived = func(string) (any, error) { panic(h) }
	p := mustCompile(t, scriptOf(`return element.var(self, "x")`), h)
	if _, _, abort := act(p, h); abort.Code != "sandbox-crash" || strings.Contains(abort.Message, "0x") || len(p.pool.kept) > 0 {
		t.Errorf("got %#v", abort)
	}
}

func TestConcurrentActions(t *testing.T) {
	p := mustCompile(t, scriptOf(`var NAME = "a long name, of more than thirty-two letters" + 1; @@ ledger.add(self, "hp", NAME.length)`), newHost())
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			h := newHost()
			for range 200 {
				if _, _, abort := act(p, h); abort != nil {
					t.Error(abort)
				}
			}
			if h.fields["hp"] != 8.0+200*45 {
				t.Error(h.fields["hp"])
			}
		})
	}
	wg.Wait()
}

// Every member is there, and no other that goja has.
func TestMembersAreAllThatARuleCanReach(t *testing.T) {
	samples := map[string]string{"Array": "[]", "String": `""`, "Number": "(1)", "Boolean": "true", "Object": "({})", "Function": "act", "Map": "new Map()", "Set": "new Set()"}
	h := newHost()
	fresh := &VM{engine: engine{globals: goja.New().GlobalObject()}}
	for owner, members := range allowList().members {
		if owner == "" || members == nil {
			continue
		}
		names, value := slices.Clone(members), owner
		if o := fresh.original(owner); o != nil {
			names = append(names, o.GetOwnPropertyNames()...)
		}
		if global, ok := strings.CutSuffix(owner, ".prototype"); ok {
			value = samples[global]
		}
		for _, name := range names {
			want := slices.Contains(members, name)
			if !want && (name == "length" || name == "name") {
				continue // a function's own
			}
			got, _, abort := act(mustCompile(t, scriptOf(fmt.Sprintf(`const v = %s; return v[%q] !== undefined`, value, name)), h), h)
			if got != want {
				t.Errorf("%s.%s: %v, %v", owner, name, got, abort)
			}
		}
	}
}

func FuzzCompileAndCall(f *testing.F) {
	for _, rule := range lines(f, "testdata/everyday.txt") {
		f.Add(rule)
	}
	f.Fuzz(func(t *testing.T, rule string) {
		p, problems := Compile(scriptOf(rule), newHost(), Options{Wanted: everyKey})
		for _, problem := range problems {
			if problem.Code == CodeCrash || problem.Code == CodeWatchdog {
				t.Fatal(problem)
			}
		}
		if p == nil || len(p.functions) != 1 {
			return
		}
		var outcomes [2]string
		for i := range outcomes {
			vm := p.Acquire(newHost(), 20_000)
			result, err := vm.Call(0, ledger.Root)
			if abort := (*Abort)(nil); errors.As(err, &abort) && (abort.Code == CodeCrash || abort.Code == CodeWatchdog) {
				t.Fatal(abort.Cause)
			}
			outcomes[i] = fmt.Sprint(result, err, vm.Used())
			vm.Release()
		}
		if outcomes[0] != outcomes[1] {
			t.Fatalf("the runs differ: %q", outcomes)
		}
	})
}

func TestAValueMayNestToTheLimit(t *testing.T) {
	h := newHost()
	if _, _, abort := act(mustCompile(t, scriptOf(`let a = []; for (let i = 1; i < 128; i++) a = [a]; return a`), h), h); abort != nil {
		t.Error(abort)
	}
}
