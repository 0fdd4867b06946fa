package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/ledger"
)

type testTable []ledger.Object

func (t *testTable) Len() int                 { return len(*t) }
func (t *testTable) ColumnNames() []string    { return (*t)[0].Keys() }
func (t *testTable) Cell(row, column int) any { return (*t)[row][column].Value }

func newTable(n int) *testTable {
	t := make(testTable, n)
	for i := range t {
		t[i] = ledger.Object{{Key: "name", Value: fmt.Sprint("item", i)}, {Key: "weight", Value: float64(i % 7)}}
	}
	return &t
}

var errRefused = errors.New("refused")

// A testHost has a root whose pack holds elements 2 and up. All elements share the fields.
type testHost struct {
	fields  map[string]any
	derived func(field string) (any, error) // for a field that is not stored
	pack    int
	table   *testTable
	said    []any
}

func newHost() *testHost {
	return &testHost{fields: map[string]any{"hp": 8.0, "str": 14.0, "name": "Mira", "tags": []any{"a", "b"}}, pack: 3, table: newTable(3)}
}

func (h *testHost) Call(b *binding.Binding, args []Arg) (any, error) {
	if global, _ := b.Path(); global == "table" {
		return h.callTable(b.Name, args)
	}
	id := args[0].Element
	switch b.Name {
	case "element.var", "element.base":
		return h.field(args[1].Text)
	case "element.child":
		return ledger.ID(2), nil
	case "element.children":
		var ids []ledger.ID
		for i := range h.pack {
			ids = append(ids, ledger.ID(i+2))
		}
		return ids, nil
	case "element.parent":
		return min(id-1, 1), nil
	case "element.framework":
		return fmt.Sprint("f", id), nil
	case "dice.roll":
		return 4.0, nil
	case "dice.faces":
		return []any{6.0, 1.0}, nil
	case "refuse":
		return nil, Refusal(errRefused)
	case "ledger.attach":
		h.said = append(h.said, args[1].Text, args[2].Text, args[3].Value)
		return ledger.ID(9), nil
	case "ledger.set":
		h.fields[args[1].Text] = args[2].Value
	case "ledger.add":
		current, _ := h.fields[args[1].Text].(float64)
		h.fields[args[1].Text] = current + args[2].Value.(float64)
	case "ledger.detach":
		h.said = append(h.said, id)
	case "report":
		values, _ := args[1].Value.(ledger.Object)
		h.said = append(h.said, args[0].Text, values)
	case "console.log":
		h.said = append(h.said, args[0].Value.([]any)...)
	}
	return Undefined, nil
}

func (h *testHost) Language() string { return "en" }

func (h *testHost) field(name string) (any, error) {
	if value, ok := h.fields[name]; ok {
		return value, nil
	}
	if h.derived != nil {
		return h.derived(name)
	}
	return nil, fmt.Errorf("no field %q", name)
}

func (h *testHost) callTable(name string, args []Arg) (any, error) {
	switch {
	case args[0].Text != "gear":
		return nil, fmt.Errorf("no table %q", args[0].Text)
	case name == "table.rows":
		return h.table, nil
	case name == "table.roll":
		return Row{h.table, 1}, nil
	}
	i := slices.IndexFunc(*h.table, func(row ledger.Object) bool { return row[0].Value == args[1].Value })
	if name == "table.has" {
		return i >= 0, nil
	}
	if i < 0 {
		return nil, fmt.Errorf("no row %v", args[1].Value)
	}
	return Row{h.table, i}, nil
}

// scriptOf wraps a rule. Code before "@@" goes at the top level, and the rest is the body of act(self).
func scriptOf(rule string) string {
	top, body, found := strings.Cut(rule, "@@")
	if !found {
		top, body = "", rule
	}
	return "(function(){\"use strict\";\n" + top + "\nfunction act(self) {\n" + body + "\n}\nreturn {\"act\": act};})()"
}

func mustCompile(t testing.TB, script string, h *testHost) *Program {
	t.Helper()
	p, problems := Compile(script, h, Options{Wanted: everyKey})
	if problems != nil {
		t.Fatalf("%s\nhas problems: %+v", script, problems)
	}
	return p
}

// act runs one action, and returns its result and its steps.
func act(p *Program, h *testHost) (any, int, *Abort) {
	vm := p.Acquire(h, Budget)
	defer vm.Release()
	f, _ := p.Function("act")
	result, err := vm.Call(f, ledger.Root)
	var abort *Abort
	errors.As(err, &abort)
	return result, vm.Used(), abort
}

func everyKey(string) bool { return true }
