package sandbox

import (
	"fmt"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/ledger"
)

const smallAction = `const hp = element.var(self, "hp"), most = element.var(self, "max_hp"), bonus = element.var(self, "str");
	ledger.set(self, "hp", math.min(most, hp + bonus));
	ledger.add(self, "turns", 1);`

func manyFunctions(n int) string {
	var functions, exports strings.Builder
	for i := range n {
		fmt.Fprintf(&functions, "function act%d(self) {\n%s\n}\n", i, smallAction)
		fmt.Fprintf(&exports, "\"rules/act%d.ts#act\": act%[1]d,\n", i)
	}
	return "(function(){\"use strict\";\n" + functions.String() + "return {" + exports.String() + "};})()"
}

func BenchmarkCompile(b *testing.B) {
	for _, n := range []int{5, 2000} {
		script := manyFunctions(n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				mustCompile(b, script, nil)
			}
		})
	}
}

func BenchmarkNewVM(b *testing.B) {
	for _, n := range []int{5, 2000} {
		p := mustCompile(b, manyFunctions(n), nil)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				p.newVM()
			}
		})
	}
}

// An idleHost does no work, so that a benchmark shows the sandbox alone.
type idleHost struct{ testHost }

func (h *idleHost) Call(b *binding.Binding, args []Arg) (any, error) {
	switch b.Name {
	case "element.var":
		return 8.0, nil
	case "ledger.set", "ledger.add":
		return Undefined, nil
	}
	return h.testHost.Call(b, args)
}

func BenchmarkAction(b *testing.B) {
	for name, rule := range map[string]string{
		"small":   smallAction,
		"refusal": `refuse("Not now.")`,
		"loop":    `let turns = 0; for (let i = 0; i < 10000; i++) turns += i % 2; return turns`,
	} {
		p, h := mustCompile(b, scriptOf(rule), nil), &idleHost{}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				vm := p.Acquire(h, Budget)
				if _, err := vm.Call(0, ledger.Root); (err != nil) != (name == "refusal") {
					b.Fatal(err)
				}
				vm.Release()
			}
		})
	}
}
