package sandbox

import (
	"reflect"
	"slices"

	"github.com/dop251/goja"
)

// Rules see tables through read-only views, so a row costs nothing until it is read, and
// keeping the views between actions changes no step count.

// rows is a table as an array.
type rows struct {
	vm      *VM
	table   Table
	columns []string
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
	r.vm.charge(stepsRow)
	if r.objects[i] == nil {
		r.objects[i] = r.vm.rt.NewDynamicObject(&row{view{r.vm}, r, i})
	}
	return r.objects[i]
}

// A row is one row of a table as an object.
type row struct {
	view
	rows  *rows
	index int
}

func (r *row) Keys() []string { return slices.Clone(r.rows.columns) }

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
	r.vm.charge(1 + len(r.rows.columns)/columnsSearched)
	i := slices.Index(r.rows.columns, column)
	if i < 0 {
		return nil, false
	}
	return r.rows.table.Cell(r.index, i), true
}

func isTableData(o *goja.Object) bool {
	t := o.ExportType()
	return t == reflect.TypeFor[*row]() || t == reflect.TypeFor[*rows]()
}

func (vm *VM) rowsOf(table Table) *rows {
	r := vm.tableCache[table]
	if r == nil {
		r = &rows{vm: vm, table: table, columns: table.ColumnNames(), objects: make([]*goja.Object, table.Len())}
		r.array = vm.rt.NewDynamicArray(r)
		vm.tableCache[table] = r
	}
	return r
}
