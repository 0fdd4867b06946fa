package sandbox

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/ledger"
)

const memoScript = `(function(){"use strict";
function load(self) {
  return element.children(self, "pack").filter((item) => item !== self && element.var(item, "worn"))
    .reduce((sum, item) => sum + table.get("gear", "item1").weight + element.var(item, "inner"), 0);
}
function inner(self) {
  let sum = 0;
  for (let i = dice.roll("1d3"); i > 0; i--) sum += table.roll("gear").weight;
  return element.var(self, "odd").length + sum;
}
function shape(self) {
  const value = element.base(self, "odd");
  return [1 / value, Object.keys(value ?? {}), { value }];
}
function pick(self) { return [element.parent(self), element.children(self, "pack")[0]]; }
function noisy(self) {
  if (element.var(self, "worn")) console.log("worn");
  return element.var(self, "worn") ? secretly(() => element.var(self, "inner")) : refuse("No.");
}
function hit(self) {
  const [first = self] = element.children(self, "pack"), roll = dice.roll("1d3");
  ledger.add(first, "hp", roll);
  if (element.var(first, "worn")) refuse("Not {it}.", { it: first });
  ledger.move(first, self, "bag");
  ledger.attach(self, "pack", "item", roll ? { roll } : undefined);
  report("Hits {them}.", { them: [first, self], roll });
}
return {load, inner, shape, pick, noisy, hit};})()`

// A fickleHost answers at random, from few enough answers that calls often repeat. It notes all that it is asked.
type fickleHost struct {
	*testHost
	vm      *VM
	memo    *Memo // nil to run every call in the engine
	random  *rand.Rand
	heard   strings.Builder
	lookups int
}

func (h *fickleHost) Call(b *binding.Binding, args []Arg) (any, error) {
	if looksIntoTables(b) {
		h.lookups++
		return h.testHost.Call(b, args)
	}
	fmt.Fprintln(&h.heard, b.Name, h.vm.Used())
	for _, arg := range args {
		if _, isFunction := arg.Value.(func() any); !isFunction {
			fmt.Fprintf(&h.heard, "%#v\n", arg)
		}
	}
	if err := h.vm.Charge(h.random.IntN(3)); err != nil {
		return nil, err
	}
	switch name := args[len(args)-1].Text; {
	case name == "inner":
		return h.run("inner", args[0].Element)
	case name == "worn":
		return h.random.IntN(2) == 0, nil
	case name == "odd":
		a, b := ledger.Member{Key: "a", Value: 1.0}, ledger.Member{Key: "b", Value: 1.0}
		odd := []any{nil, 0.0, math.Copysign(0, -1), "0", false, []any{"a", "b"}, []any{"ab"}, []any{[]any{}, "a"},
			ledger.Object{a, b}, ledger.Object{b, a}, strings.Repeat("x", maxKeyBytes)}
		return odd[h.random.IntN(len(odd))], nil
	case name == "pack":
		return []ledger.ID{h.element(), h.element()}[:h.random.IntN(3)], nil
	case b.Name == "element.parent":
		return h.element() - 1, nil
	case b.Name == "dice.roll":
		return float64(h.random.IntN(3)), nil
	case b.Name == "secretly":
		return args[0].Value.(func() any)(), nil
	}
	return h.testHost.Call(b, args)
}

func (h *fickleHost) element() ledger.ID { return ledger.ID(1 + h.random.IntN(3)) }

func (h *fickleHost) run(name string, self ledger.ID) (any, error) {
	f, _ := h.vm.program.Function(name)
	if h.memo == nil {
		return h.vm.Call(f, self)
	}
	return h.vm.Recall(h.memo, f, self)
}

// playFickle tells all that can be seen of one call, and how often that looked into a table.
func playFickle(p *Program, memo *Memo, seed uint64) (string, int) {
	h := &fickleHost{testHost: newHost(), memo: memo, random: rand.New(rand.NewPCG(seed, 0))}
	budget := Budget
	if h.random.IntN(20) == 0 {
		budget = h.random.IntN(300)
	}
	h.vm = p.Acquire(h, budget)
	defer h.vm.Release()
	result, err := h.run(p.keys[h.random.IntN(len(p.keys))], h.element())
	abort, _ := errors.AsType[*Abort](err)
	if abort != nil {
		fmt.Fprintln(&h.heard, abort.Code, abort.Message, abort.Offsets)
	}
	fmt.Fprintf(&h.heard, "%#v in %d steps", result, h.vm.Used())
	return h.heard.String(), h.lookups
}

func TestARecalledCallIsTheSameAsOneThatIsRun(t *testing.T) {
	const players, calls = 3, 1000
	p, memo := mustCompile(t, memoScript, newHost()), &Memo{}
	var playing sync.WaitGroup
	for player := range uint64(players) {
		playing.Go(func() {
			for i := range uint64(calls) {
				seed := player*calls + i
				want, _ := playFickle(p, nil, seed)
				if got, _ := playFickle(p, memo, seed); got != want {
					t.Errorf("seed %d, recalled:\n%s\nrun:\n%s", seed, got, want)
					return
				}
			}
		})
	}
	playing.Wait()
}

func TestAKnownCallNeedsNoEngineOnAnyElement(t *testing.T) {
	h, memo := &fickleHost{testHost: newHost()}, &Memo{}
	p := mustCompile(t, scriptOf(`return table.get("gear", "item2").weight + element.var(self, "hp");`), h.testHost)
	h.memo, h.random, h.vm = memo, rand.New(rand.NewPCG(0, 0)), p.Acquire(h, Budget)
	for self := range ledger.ID(5) {
		if result, err := h.run("act", self+1); result != 10.0 {
			t.Fatal(result, err)
		}
	}
	if h.lookups != 1 {
		t.Errorf("the engine ran the rule %d times", h.lookups)
	}
}

func TestAFullMemoStartsAfresh(t *testing.T) {
	h, memo := newHost(), &Memo{}
	p := mustCompile(t, scriptOf(`return element.var(self, "name").length;`), h)
	for i := range 2 * maxMemoBytes / maxKeyBytes {
		name := fmt.Sprint(strings.Repeat("x", maxKeyBytes-100), i)
		h.fields["name"] = name
		vm := p.Acquire(h, Budget)
		result, _ := vm.Recall(memo, 0, ledger.Root)
		vm.Release()
		if held := memo.current.Load().bytes.Load(); result != float64(len(name)) || held > maxMemoBytes+2*maxKeyBytes {
			t.Fatalf("call %d gave %v, with %d bytes held", i, result, held)
		}
	}
	if memo.current.Load().first[0].Load() == nil {
		t.Error("nothing is remembered any more")
	}
}
