package sandbox

import (
	"slices"
	"testing"
)

func TestOnlyTheGlobalsBindingsAreCalledDirectly(t *testing.T) {
	h := newHost()
	p := mustCompile(t, scriptOf(`
		const own = (dice) => dice.roll("1d6");
		const read = element.base;
		return element.var(self, "hp") + element?.var(self, "hp") + read(self, "str") + own({ roll: () => 100 });`), h)
	if result, _, abort := act(p, h); result != 130.0 {
		t.Errorf("the rule gave %v, %v", result, abort)
	}
	if want := []string{"element", "element.var"}; !slices.Equal(p.globals, want) {
		t.Errorf("the globals are %v, want %v", p.globals, want)
	}
}
