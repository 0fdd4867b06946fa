package flow

import (
	"testing"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/transpile"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/source"
)

// FuzzCheck wants every diagnostic located, and no panic, for any body of an action and of a ledger function.
func FuzzCheck(f *testing.F) {
	f.Add(`for (const [k, v = 1, ...r] of Object.entries({ ...self, hp: 1, get a() {}, [n]: 2 })) ledger.set(self, k, [v, , r]);`)
	f.Add(`a: for (var i = 0, { x = 1, y: [z] } = n; i < 2; i++) switch (i) { case 0: continue a; default: delete n?.[i]?.(...[]); }`)
	f.Add(`ledger.attach(self, "pack", "sword", { edge: -1 }); report(); refuse(); element.var(); ledger.add(...[self, "name"]); table.get.call(0, "weapons", 2n);`)
	f.Add("enum E { A, B = 'b' } try { class C {} new Set; } catch {} do [n.a, n] = n ?? `${E.A}d`.split('d'); while (!dice.roll(void 0, /a/, n`x`));")
	f.Add(`const p = element.children(self, "pack"), x = p.find((i) => i !== self && element.framework(i) in n); element.var(self, "tags").push(x.a += table.roll("feats").gift); secretly(() => ledger.move(x, ...p));`)
	book := bookOf(f, "")
	f.Fuzz(func(t *testing.T, body string) {
		file := source.NewFile("r.ts", []byte(act(body)+"\nexport const guard = (v, self) => act(self, v);"), new(diag.List))
		if file == nil {
			return
		}
		program, _ := typescript.Load([]*source.File{file}, func(string, diag.Place) (*source.File, *diag.Diagnostic) { return nil, nil })
		if book.Code, _ = transpile.Build(program); book.Code == nil {
			t.Fatal("no code, not even without the file")
		}
		_, diags := check(book)
		for _, d := range diags {
			if d.At.Path != file.Path {
				t.Errorf("%s has no place", d.Message)
			}
		}
	})
}
