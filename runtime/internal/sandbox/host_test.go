package sandbox

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"fabled.example/fabledc/ledger"
)

type testTable []ledger.Object

func (t *testTable) Len() int                { return len(*t) }
func (t *testTable) Row(i int) ledger.Object { return (*t)[i] }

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

func (h *testHost) Var(id ledger.ID, field string) (any, error) {
	if value, ok := h.fields[field]; ok {
		return value, nil
	} else if h.derived != nil {
		return h.derived(field)
	}
	return nil, fmt.Errorf("no field %q", field)
}

func (h *testHost) Base(id ledger.ID, field string) (any, error) { return h.Var(id, field) }
func (h *testHost) Child(ledger.ID, string) (ledger.ID, error)   { return 2, nil }
func (h *testHost) Parent(id ledger.ID) (ledger.ID, error)       { return min(id-1, 1), nil }
func (h *testHost) Framework(id ledger.ID) (string, error)       { return fmt.Sprint("f", id), nil }
func (h *testHost) Detach(id ledger.ID) error                    { h.said = append(h.said, id); return nil }
func (h *testHost) Roll(string) (float64, error)                 { return 4, nil }
func (h *testHost) Faces(string) ([]any, error)                  { return []any{6.0, 1.0}, nil }
func (h *testHost) TableRoll(string) (int, error)                { return 1, nil }
func (h *testHost) Refuse(string) error                          { return errRefused }
func (h *testHost) Log(values []any)                             { h.said = append(h.said, values...) }

func (h *testHost) Children(ledger.ID, string) (ids []ledger.ID, _ error) {
	for i := range h.pack {
		ids = append(ids, ledger.ID(i+2))
	}
	return ids, nil
}

func (h *testHost) Set(_ ledger.ID, field string, value any) error {
	h.fields[field] = value
	return nil
}

func (h *testHost) Add(_ ledger.ID, field string, amount float64) error {
	current, _ := h.fields[field].(float64)
	h.fields[field] = current + amount
	return nil
}

func (h *testHost) Attach(_ ledger.ID, collection, framework string, params any) (ledger.ID, error) {
	h.said = append(h.said, collection, framework, params)
	return 9, nil
}

func (h *testHost) Report(template string, values ledger.Object) error {
	h.said = append(h.said, template, values)
	return nil
}

func (h *testHost) Table(id string) (Table, error) {
	if id != "gear" {
		return nil, fmt.Errorf("no table %q", id)
	}
	return h.table, nil
}

func (h *testHost) TableFind(_ string, key any) (int, error) {
	for i, row := range *h.table {
		if row[0].Value == key {
			return i, nil
		}
	}
	return -1, nil
}

func (h *testHost) TableGet(id string, key any) (int, error) {
	if i, _ := h.TableFind(id, key); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("no row %v", key)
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
	p, problems := Compile(script, everyKey, h)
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
