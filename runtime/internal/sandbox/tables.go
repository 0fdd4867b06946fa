package sandbox

import (
	"reflect"

	"github.com/dop251/goja"
)

// Rules see tables through read-only views, so a row costs nothing until it is read, and
// keeping the views between actions changes no step count.

// rows is a table as an array.
type rows struct {
	vm      *VM
	table   Table
	array   *goja.Object
	objects []*goja.Object // each made on first use
}

func (r *rows) Len() int                 { return len(r.objects) }
func (r *rows) Set(int, goja.Value) bool { r.vm.refuseChange(); return false }
func (r *rows) SetLen(int) bool          { r.vm.refuseChange(); return false }

func (r *rows) Get(i int) goja.Value {
	if i < 0 || i >= len(r.objects) {
		return nil
	}
	r.vm.charge(2)
	if r.objects[i] == nil {
		r.objects[i] = r.vm.rt.NewDynamicObject(&row{view{r.vm}, r.table, i})
	}
	return r.objects[i]
}

// A row is one row of a table as an object.
type row struct {
	view
	table Table
	index int
}

func (r *row) Keys() []string { return r.table.Row(r.index).Keys() }

func (r *row) Has(column string) bool {
	_, ok := r.cell(column)
	return ok
}

func (r *row) Get(column string) goja.Value {
	if value, ok := r.cell(column); ok {
		return r.vm.copyIn(value)
	}
	return nil
}

func (r *row) cell(column string) (any, bool) {
	cells := r.table.Row(r.index)
	r.vm.charge(1 + len(cells)/16)
	return cells.Get(column)
}

func isTableData(o *goja.Object) bool {
	t := o.ExportType()
	return t == reflect.TypeFor[*row]() || t == reflect.TypeFor[*rows]()
}

func (r request) tableID() string {
	id := r.text(0, "the id of a table")
	if r.vm.tables == nil {
		r.vm.fault(codeBadValue, "The rulebook has no tables.", "Add one in the tables folder.")
	}
	return id
}

func (r request) tableKey() any {
	if key := r.argument(1); isAbsent(key) || isObject(r.vm, key) {
		r.mismatch(1, "the key of a row")
	}
	return r.vm.copyOut(r.argument(1), "")
}

func (vm *VM) rowsOf(id string) *rows {
	table, err := vm.tables.Table(id)
	vm.answered(err)
	r := vm.tableCache[table]
	if r == nil {
		r = &rows{vm: vm, table: table, objects: make([]*goja.Object, table.Len())}
		r.array = vm.rt.NewDynamicArray(r)
		vm.tableCache[table] = r
	}
	return r
}

func (r request) tableRows() goja.Value { return r.vm.rowsOf(r.tableID()).array }

func (r request) tableGet() goja.Value {
	id := r.tableID()
	i, err := r.vm.tables.TableGet(id, r.tableKey())
	r.vm.answered(err)
	return r.vm.rowsOf(id).Get(i)
}

func (r request) tableHas() goja.Value {
	id := r.tableID()
	if isAbsent(r.argument(1)) {
		r.vm.rowsOf(id)
		return r.vm.rt.ToValue(false)
	}
	i, err := r.vm.tables.TableFind(id, r.tableKey())
	return r.value(i >= 0, err)
}

func (r request) tableRoll() goja.Value {
	id := r.tableID()
	i, err := r.vm.host.TableRoll(id)
	r.vm.answered(err)
	return r.vm.rowsOf(id).Get(i)
}
